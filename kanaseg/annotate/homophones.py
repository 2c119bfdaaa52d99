"""Chooses which word each step of a path means: きのう as 昨日 or 機能, で as a particle or a copula."""

import math
import struct
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from kanaseg.annotate import collocations
from kanaseg.grammar.pos import provisional_pos
from kanaseg.memo import Memo
from kanaseg.model.lexicon import Homophone, spelt
from kanaseg.model.model import Model
from kanaseg.model.network import Network
from kanaseg.search.paths import Step
from kanaseg.tokens import Description

MOST = 16  # homophones that are weighed
_LEMMA: Final = 5  # its place in a Description
RAREST = 0.001  # beside the commonest
_USUAL_SURPRISE = 4.0
_FAR = -math.log(0.002)  # behind the likeliest: another headword is offered if it is no further
HOPELESS = 7.0  # behind the likeliest by the LSTMs: collocations are not asked
# A candidate: its rank among its step's, its vectors in the network, its log weight, and its keys to collocations.
_pack = struct.Struct("=iiifQII").pack
CANDIDATE = np.dtype(
    {
        "names": ["rank", "headword", "word_class", "prior", "name", "reading", "topic"],
        "formats": ["i4", "i4", "i4", "f4", "u8", "u4", "u4"],
    }
)
_Options = tuple[tuple[Description, ...], bytes]  # a step's words, and the same as candidates


class Choices(NamedTuple):
    """A value for each step of some paths, one path after another."""

    words: list[Description]
    alternatives: list[tuple[str, ...]]
    surprises: np.ndarray  # -log P of the step's symbol in its context


def candidates(words: Sequence[Homophone]) -> list[Homophone]:
    return [word for word in words[:MOST] if word.weight >= RAREST * words[0].weight]


def packed(words: Sequence[Homophone]) -> bytes:
    """The words as rows of CANDIDATE."""
    rows = [(w.headword, w.word_class, math.log(w.weight or 1), *collocations.keys(w)) for w in words]
    return b"".join([_pack(rank, *row) for rank, row in enumerate(rows)])


def reader(model: Model) -> Network | None:
    """The network that tells homophones apart. The word model can, but takes twice as long."""
    return next((model.network(unit) for unit in ("headword", "word") if unit in model.trained), None)


def described(word: Homophone, unknown: bool = False) -> Description:
    return *word[:7], provisional_pos(word.tag), unknown


class Homophones:
    def __init__(self, model: Model) -> None:
        self._lexicon, self._network, self._collocations = model.lexicon, reader(model), collocations.load(model)
        self._options = Memo(self._look_up).__getitem__

    def choose(self, paths: Sequence[list[Step]], brief: bool = False) -> Choices:
        """By each word's frequency, both LSTMs' view of its context, and its collocations: whichever the model has."""
        options = [self._options(step) for steps in paths for step in steps]
        table = np.frombuffer(b"".join([rows for _, rows in options]), CANDIDATE)
        is_first = table["rank"] == 0
        firsts, owners = is_first.nonzero()[0], is_first.cumsum() - 1  # each candidate's step
        scores, surprises = self._scores(paths, table, owners)
        behind = np.maximum.reduceat(scores, firsts)[owners] - scores
        if self._collocations:
            asked, support = _support(self._collocations, paths, table, owners, behind)
            scores = np.where(behind < HOPELESS, scores, -np.inf)
            scores[asked] += support
            behind = np.maximum.reduceat(scores, firsts)[owners] - scores
        likely = (behind <= (0 if brief else _FAR)).nonzero()[0]
        likely = likely[np.lexsort((behind[likely], owners[likely]))]
        return Choices(*_listed(options, owners[likely].tolist(), table["rank"][likely].tolist()), surprises)

    def _scores(
        self, paths: Sequence[list[Step]], table: np.ndarray, owners: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's score, and each step's surprise."""
        if not self._network:
            return table["prior"], np.full(owners[-1] + 1, _USUAL_SURPRISE)
        rows = [[0, *[step.symbol for step in steps], 0] for steps in paths]
        fits, surprises = self._network.read(rows, owners, table["headword"], table["word_class"])
        return table["prior"] + fits, surprises

    def _look_up(self, step: Step) -> _Options:
        words = candidates(spelt(self._lexicon.words(step.entry), step.text.lstrip()))
        return tuple([described(word) for word in words]), packed(words)


def _support(
    known: collocations.Collocations,
    paths: Sequence[list[Step]],
    table: np.ndarray,
    owners: np.ndarray,
    behind: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The candidates of the steps in doubt, and what each gains from the words that have been chosen so far."""
    gap = collocations.REACH
    places = np.arange(gap, gap * len(paths) + 1, gap).repeat([*map(len, paths)])
    places += np.arange(len(places))
    best, close = (behind == 0).nonzero()[0], (behind < HOPELESS).nonzero()[0]
    chosen = np.zeros(places[-1] + gap + 1, CANDIDATE)
    chosen.put(places[owners[best]], table.take(best))
    at, names = places[owners[close]], table["name"][close]
    doubted = np.zeros(len(chosen), bool)
    doubted[at[names != chosen["name"][at]]] = True
    asked = doubted[at].nonzero()[0]
    features = collocations.contexts(chosen, at[asked]) * names[asked, None]
    return close[asked], known.weights(features).sum(1)


def _listed(
    options: list[_Options], owners: list[int], ranks: list[int]
) -> tuple[list[Description], list[tuple[str, ...]]]:
    """Each step's word and its other headwords, from the likely candidates by step, the likeliest first."""
    words: list[Description] = []
    alternatives: list[tuple[str, ...]] = [()] * len(options)
    for owner, rank in zip(owners, ranks, strict=True):
        word = options[owner][0][rank]
        if owner == len(words):
            words.append(word)
        elif (lemma := word[_LEMMA]) != words[owner][_LEMMA] and lemma not in alternatives[owner]:
            alternatives[owner] += (lemma,)
    return words, alternatives
