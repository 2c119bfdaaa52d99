"""A small network that says which particles, if any, fill the gap between two words.

The LSTMs see only readings. This sees the headwords of the noun and of the predicate that governs it, the
predicate's voice, and the clause's other particles. The trainer and `check` describe a gap by the same code.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kanaseg.grammar import tags

# What can fill a gap, alone or in a row. The copula counts, since UniDic cannot tell its で and に from the particles.
FILLERS = "が を に で へ と の は も から まで より や な だ か ん".split()
NONE, OTHER = 0, 1  # the first two fillings: an empty gap, and any filling that is too rare to be listed
# A word's role. A gap can follow any from ENDING to LIGHT, and come before any from CONTENT to OPENER.
ENDING, CONTENT, ACTION, PREDICATE, LIGHT, COPULA, OPENER, FILLER, BOUND, EDGE = range(10)
_NEIGHBOURS = 7  # the other gaps that a gap knows of
_FARTHEST = 8  # words to the predicate
GROUPS = 11  # a gap is described by this many pairs of vectors, and each pair is added up
_BASE = len(FILLERS) + 1


class Gaps(NamedTuple):
    left: np.ndarray  # the place of the word before each gap
    right: np.ndarray  # and of the word after it
    predicate: np.ndarray
    fillings: np.ndarray  # as written
    inputs: np.ndarray  # rows of the network's vectors


def describe(lemma: str, reading: str, tag: str, inflection: str) -> tuple[str, str, int, int]:
    """A word's name, its shape, its role, and its number among FILLERS (from 1)."""
    # Whether a dictionary form is tagged as ending its clause would only give away what follows it.
    shape = f"{tag};{inflection.partition(';')[2].replace('連体形', '終止形')}"
    is_te = reading == "で" and tag == tags.LINKING_PARTICLE
    if reading in FILLERS and (tag.startswith(tags.PARTICLE) or inflection.startswith("助動詞-ダ")) and not is_te:
        return reading, shape, FILLER, FILLERS.index(reading) + 1
    if not tag or tag == tags.FULL_STOP:
        return "", "", EDGE, 0
    if inflection.startswith(("助動詞-デス", "助動詞-ダ")):
        role = COPULA
    elif tag == tags.COMMA or tag.startswith((tags.PREFIX, tags.OPENING_BRACKET)):
        role = OPENER
    elif tag.startswith(tags.VERB) and lemma in ("する", "できる", "出来る"):
        role = LIGHT
    elif tag in tags.TAKES_SURU:
        role = ACTION
    elif tag.startswith((tags.SUFFIX, tags.AUXILIARY, tags.PARTICLE, tags.CLOSING_BRACKET)):
        role = ENDING
    elif tag.startswith((tags.PUNCTUATION, tags.SYMBOL)):
        role = BOUND
    else:
        role = PREDICATE if tag.startswith((*tags.PREDICATES, tags.MAIN_NA_ADJECTIVE)) else CONTENT
    return f"{lemma};{tag[:2]}", shape, role, 0


def spell(codes: int) -> str:
    return spell(codes // _BASE) + FILLERS[codes % _BASE - 1] if codes else ""


def filling_codes(roles: np.ndarray, fillers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of the words that are no fillers, and a number that spells the first three fillers after each."""
    words = (roles != FILLER).nonzero()[0]
    sizes, codes = np.diff(words, append=len(roles)) - 1, np.zeros(len(words), np.int64)
    for step in 1, 2, 3:
        codes = np.where(sizes >= step, codes * _BASE + fillers.take(words + step, mode="clip"), codes)
    return words, codes


class GapModel:
    def __init__(self, names: Sequence[str], fillings: Sequence[str], weights: Mapping[str, np.ndarray]) -> None:
        """`names` are the words and shapes that have vectors, after the first, which is for any other."""
        self.numbers = {name: number for number, name in enumerate(names)}
        self.fillings, self.weights = fillings, weights
        listed = {filling: number for number, filling in enumerate(fillings)}
        self._filling = np.array([listed.get(spell(code), OTHER) for code in range(_BASE**3)])
        self.size = len(names) + _NEIGHBOURS * len(fillings) + _FARTHEST + 1

    def row(self, lemma: str, reading: str, tag: str, inflection: str) -> tuple[int, int, int, int]:
        name, shape, role, filler = describe(lemma, reading, tag, inflection)
        return self.numbers.get(name, 0), self.numbers.get(shape, 0), role, filler

    def gaps(self, rows: np.ndarray) -> Gaps:
        """`rows` has a `row` for each word of some sentences, with an edge before and after each sentence."""
        places, codes = filling_codes(rows[:, 2], rows[:, 3])
        (word, shape, role, _), filling, last = rows[places].T, self._filling[codes], len(places) - 1
        order = np.arange(len(places))

        def following(marked: np.ndarray) -> np.ndarray:
            return np.append(np.minimum.accumulate(np.where(marked, order, last)[::-1])[-2::-1], last)

        def preceding(marked: np.ndarray) -> np.ndarray:
            return np.append(0, np.maximum.accumulate(np.where(marked, order, 0))[:-1])

        edge = role == EDGE
        governs, filled = edge | ((role >= PREDICATE) & (role <= COPULA)), filling != NONE
        at = ((role[:-1] <= LIGHT) & (role[1:] >= CONTENT) & (role[1:] <= OPENER)).nonzero()[0]
        next_predicate, next_filled, last_filled = following(governs), following(filled), preceding(filled | governs)
        predicate, end = next_predicate[at], following(edge)[at]
        beyond, one, two = (np.minimum(n, end) for n in (next_predicate[predicate], predicate + 1, predicate + 2))
        before_predicate, after = np.where(predicate > at + 1, predicate - 1, 0), np.minimum(at + 2, end)
        # The noun of べんきょうする or がくせいです says more than its verb, so the two change places.
        empty = (role[predicate] == COPULA) | ((role[predicate] == LIGHT) & (role[before_predicate] == ACTION))
        swapped = empty & (before_predicate > 0)
        head, beside = np.where(swapped, before_predicate, predicate), np.where(swapped, predicate, before_predicate)
        first, back = next_filled[at], last_filled[at]
        second = next_filled[first]
        others = np.array(
            [
                filling[at - 1],
                filling[back],
                filling[last_filled[back]] * ~governs[back],
                filling[first] * (first < predicate),
                filling[second] * (second < predicate),
                filling[predicate] * (predicate < end),
                filling[at + 1],
            ]
        )
        others += len(self.numbers) + len(self.fillings) * np.arange(_NEIGHBOURS)[:, None]
        distance = self.size - np.minimum(predicate - at, _FARTHEST)
        inputs = [
            *(word[at], shape[at], word[at + 1], shape[at + 1], word[head], shape[predicate]),
            *(word[at - 1], others[0], word[after], others[6], word[one], others[5], word[two], shape[two]),
            *(word[beside], distance, word[beyond], shape[beyond], *others[1:5]),
        ]
        return Gaps(places[at], places[at + 1], places[predicate], filling[at], np.array(inputs).T)

    def layers(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The input layer, the hidden one, and each filling's log probability."""
        w = self.weights
        joined = (w["vectors"][inputs[:, ::2]] + w["vectors"][inputs[:, 1::2]]).reshape(len(inputs), len(w["hidden"]))
        hidden = np.maximum(joined @ w["hidden"] + w["hidden_bias"], 0)
        scores = hidden @ w["output"] + w["output_bias"]
        scores -= scores.max(1, keepdims=True)
        return joined, hidden, scores - np.log(np.exp(scores).sum(1, keepdims=True))
