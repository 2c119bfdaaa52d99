"""Chooses which word each step of a path means: きのう as 昨日 or 機能, で as a particle or a copula."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from kanaseg.lattice import Node
from kanaseg.lexicon import Lexicon, Word, spelt
from kanaseg.memo import Memo
from kanaseg.network import Network, Reading

MOST = 16  # homophones that are weighed
_RAREST = 0.001  # beside the commonest
_USUAL_SURPRISE = 4.0
_LIKELY = math.log(0.002)  # beside the likeliest: another headword is offered if it is at least this likely


class Choice(NamedTuple):
    word: Word
    alternatives: tuple[str, ...]


class _Options(NamedTuple):
    choices: list[Choice]  # each word with no alternatives
    size: int  # how many are to be weighed: none, if there is only one
    one_headword: bool
    table: bytes  # each one's headword, class and log weight, as float32


def candidates(words: Sequence[Word]) -> list[Word]:
    return [word for word in words[:MOST] if word.weight >= _RAREST * words[0].weight]


class Homophones:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._options = Memo(self._look_up)

    def choose(
        self, paths: Sequence[list[Node]], network: Network | None
    ) -> Iterator[tuple[list[Choice], list[float]]]:
        """A word for each step of each path: by both LSTMs' view of its context or, with none, the commonest.

        With a path's words comes how surprising the LSTMs found each step's symbol.
        """
        options = [[self._options[node] for node in nodes] for nodes in paths]
        for steps, (scores, surprises) in zip(options, _scores(paths, options, network), strict=True):
            chosen, at = [], 0
            for choices, size, one_headword, _ in steps:
                if not size:
                    chosen.append(choices[0])
                    continue
                likely = scores[at : (at := at + size)]
                best = max(likely)
                sure = one_headword or sorted(likely)[-2] < best + _LIKELY
                chosen.append(choices[likely.index(best)] if sure else _with_alternatives(choices, likely))
            yield chosen, surprises

    def _look_up(self, node: Node) -> _Options:
        words = candidates(spelt(self._lexicon.words(node.entry), node.text.lstrip()))
        asked = words if len(words) > 1 else []
        table = np.array([(word.headword, word.word_class, math.log(word.weight)) for word in asked], np.float32)
        choices = [Choice(word, ()) for word in words]
        return _Options(choices, len(asked), len({word.lemma for word in words}) == 1, table.tobytes())


def _scores(
    paths: Sequence[list[Node]], options: list[list[_Options]], network: Network | None
) -> Iterator[tuple[list[float], list[float]]]:
    """For each path, the log odds of all its steps' words, and how surprising each step's symbol is."""
    steps = list(chain.from_iterable(options))
    table = np.frombuffer(b"".join([step.table for step in steps]), np.float32).reshape(-1, 3)
    parts = [slice(*ends) for ends in pairwise(accumulate([sum([s.size for s in own]) for own in options], initial=0))]
    if network:
        places = np.array([place for own in options for place in range(1, len(own) + 1)], np.int32)
        asked = np.column_stack([places.repeat([step.size for step in steps]), table[:, :2].astype(np.int32)])
        read = network.read([[0, *[node.symbol for node in nodes], 0] for nodes in paths], [asked[p] for p in parts])
    else:
        read = [Reading(np.zeros(1), [_USUAL_SURPRISE] * len(nodes)) for nodes in paths]
    return (((fits + table[part, 2]).tolist(), surprises) for (fits, surprises), part in zip(read, parts, strict=True))


def _with_alternatives(choices: list[Choice], scores: list[float]) -> Choice:
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    least = scores[order[0]] + _LIKELY
    lemmas = {choices[number].word.lemma: None for number in order if scores[number] >= least}
    return Choice(choices[order[0]].word, tuple(lemmas)[1:])
