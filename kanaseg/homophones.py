"""Chooses which word each step of a path means: きのう as 昨日 or 機能, で as a particle or a copula."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from kanaseg.confidence import risk
from kanaseg.lattice import Node
from kanaseg.lexicon import Lexicon, Word, spelt
from kanaseg.memo import Memo
from kanaseg.network import Network

MOST = 16  # homophones that are weighed
_RAREST = 0.001  # beside the commonest
_LIKELY = math.log(0.002)  # beside the likeliest: another headword is offered if it is at least this likely


class Choice(NamedTuple):
    word: Word
    alternatives: tuple[str, ...]
    risk: float


class _Options(NamedTuple):
    choices: list[Choice]  # each word with no alternatives
    priors: list[float]  # empty if there is only one word
    vectors: bytes  # each word's headword and class, as int32


def candidates(words: Sequence[Word]) -> list[Word]:
    return [word for word in words[:MOST] if word.weight >= _RAREST * words[0].weight]


class Homophones:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._options = Memo(self._look_up)

    def choose(self, paths: Sequence[list[Node]], network: Network | None) -> Iterator[list[Choice]]:
        """A word for each step of each path: by both LSTMs' view of its context or, with none, the commonest."""
        options = [[self._options[node] for node in nodes] for nodes in paths]
        fits = _fits(paths, options, network) if network else None
        for number, steps in enumerate(options):
            scores = fits[number].tolist() if fits else None
            chosen, at = [], 0
            for choices, priors, _ in steps:
                if not priors:
                    chosen.append(choices[0])
                    continue
                likely = list(map(float.__add__, priors, scores[at : (at := at + len(priors))])) if scores else priors
                *_, second, best = sorted(likely)
                choice = choices[likely.index(best)]
                chosen.append(choice if second < best + _LIKELY else _with_alternatives(choices, likely))
            yield chosen

    def _look_up(self, node: Node) -> _Options:
        words = candidates(spelt(self._lexicon.words(node.entry), node.text.lstrip()))
        own_risk = risk(node, sum(word.weight for word in words))
        asked = words if len(words) > 1 else []
        vectors = np.array([(word.headword, word.word_class) for word in asked], np.int32).tobytes()
        return _Options(
            [Choice(word, (), own_risk) for word in words], [math.log(word.weight) for word in asked], vectors
        )


def _fits(paths: Sequence[list[Node]], options: list[list[_Options]], network: Network) -> list[np.ndarray]:
    sizes = [len(step.priors) for step in chain.from_iterable(options)]
    places = np.array([place for steps in options for place in range(1, len(steps) + 1)], np.int32).repeat(sizes)
    vectors = np.frombuffer(b"".join([step.vectors for step in chain.from_iterable(options)]), np.int32)
    table, asked, step, at = np.column_stack([places, vectors.reshape(-1, 2)]), [], 0, 0
    for steps in options:
        asked.append(table[at : (at := at + sum(sizes[step : (step := step + len(steps))]))])
    return network.choices([[0, *[node.symbol for node in nodes], 0] for nodes in paths], asked)


def _with_alternatives(choices: list[Choice], scores: list[float]) -> Choice:
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    least = scores[order[0]] + _LIKELY
    lemmas = {choices[number].word.lemma: None for number in order if scores[number] >= least}
    return Choice(choices[order[0]].word, tuple(lemmas)[1:], choices[0].risk)
