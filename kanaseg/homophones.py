"""Chooses which word each step of a path means: きのう as 昨日 or 機能, で as a particle or a copula."""

import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kanaseg.lattice import Node
from kanaseg.lexicon import Lexicon, Word, spelt
from kanaseg.memo import Memo
from kanaseg.network import Network
from kanaseg.pos import provisional_pos
from kanaseg.tokens import Description

MOST = 16  # homophones that are weighed
_LEMMA = Word._fields.index("lemma")
_RAREST = 0.001  # beside the commonest
_USUAL_SURPRISE = 4.0
_LIKELY = math.log(0.002)  # beside the likeliest: another headword is offered if it is at least this likely
# A candidate's rank among its step's, the first rank with the same lemma, its headword, its class and its log weight.
_pack, _ROW = struct.Struct("=iiiif").pack, np.dtype("i4,i4,i4,i4,f4")


class Choices(NamedTuple):
    """A value for each step of some paths, one path after another."""

    words: list[Description]
    alternatives: list[tuple[str, ...]]
    surprises: np.ndarray  # -log P of the step's symbol in its context


def candidates(words: Sequence[Word]) -> list[Word]:
    return [word for word in words[:MOST] if word.weight >= _RAREST * words[0].weight]


def described(word: Word, unknown: bool = False) -> Description:
    return *word[:7], provisional_pos(word.tag), unknown


class Homophones:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._options = Memo(self._look_up).__getitem__

    def choose(self, paths: Sequence[list[Node]], network: Network | None) -> Choices:
        """By both LSTMs' view of each step's context or, with no network, the commonest words."""
        options = [self._options(node) for nodes in paths for node in nodes]
        table = np.frombuffer(b"".join([rows for _, rows in options]), _ROW)
        ranks, lemmas, headwords, classes, scores = (table[name] for name in _ROW.names or ())
        steps = (first := ranks == 0).cumsum() - 1
        if network:
            rows = [[0, *[node.symbol for node in nodes], 0] for nodes in paths]
            fits, surprises = network.read(rows, steps, headwords, classes)
            scores = scores + fits
        else:
            surprises = np.full(len(options), _USUAL_SURPRISE)

        behind = np.maximum.reduceat(scores, first.nonzero()[0])[steps] - scores
        likely = (behind <= -_LIKELY).nonzero()[0]
        likely = likely[np.lexsort((behind[likely], steps[likely]))]
        best = likely[steps[likely].searchsorted(np.arange(len(options)))]
        words = [own[rank] for (own, _), rank in zip(options, ranks[best].tolist(), strict=True)]

        others = likely[lemmas[likely] != lemmas[best][steps[likely]]]
        alternatives: list[tuple[str, ...]] = [()] * len(options)
        for step, rank in zip(steps[others].tolist(), ranks[others].tolist(), strict=True):
            if (lemma := options[step][0][rank][_LEMMA]) not in alternatives[step]:
                alternatives[step] += (lemma,)
        return Choices(words, alternatives, surprises)

    def _look_up(self, node: Node) -> tuple[tuple[Description, ...], bytes]:
        words = candidates(spelt(self._lexicon.words(node.entry), node.text.lstrip()))
        lemmas = [word.lemma for word in words]
        rows = [
            _pack(rank, lemmas.index(w.lemma), w.headword, w.word_class, math.log(w.weight or 1))
            for rank, w in enumerate(words)
        ]
        return tuple([described(word) for word in words]), b"".join(rows)
