"""Scores paths by the short runs of characters and of words around each of their steps.

The weights were learned by choosing among real N-best paths. They settle most doubts in a fraction of the LSTMs'
time, and know particular phrases that the LSTMs blur.
"""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np

from kanaseg.lattice import Node
from kanaseg.lexicon import KNOWN, NEXT, Lexicon
from kanaseg.search import Stretch

FILE = "ngrams.npy"
BITS = 23  # an n-gram's hash has this many, and is its place among the weights
UNIT = 1 / 32  # nats: the weights are stored as bytes
_REACH = 4  # characters on each side of where a step starts
_COMMON = 3000  # the lowest symbols are the classes and the commonest words
_EDGE = Node("", "\0" * _REACH, 0, 0, 0, -1, KNOWN, 0, 0.0, 1.0, 0, "")

# What is known of a step: the characters around its start, and four columns for it and each of the two before it.
_FIELDS = [
    *(("character", at) for at in range(-_REACH, _REACH)),
    *((name, at) for at in (-2, -1, 0) for name in ("symbol", "class", "symbol if common", "inside a word")),
]
_TEMPLATES = [
    *(
        [("inside a word", 0), *(("character", at) for at in range(start, start + size))]
        for size in range(1, _REACH + 1)
        for start in range(-size, 1)
    ),
    [("symbol", -1), ("symbol", 0)],
    [("symbol", -1), ("class", 0)],
    [("class", -1), ("symbol", 0)],
    [("class", at) for at in (-2, -1, 0)],
    [("symbol if common", at) for at in (-2, -1, 0)],
]
# An n-gram's hash is the top bits of a sum of its fields, each times a fixed random number.
_USED = np.array([[field in template for field in _FIELDS] for template in _TEMPLATES])
_FACTORS = _USED * np.frombuffer(hashlib.shake_128(b"kanaseg").digest(4 * _USED.size), "<u4").reshape(_USED.shape)
_AROUND = np.arange(-_REACH, _REACH)[:, None]

Doubt = tuple[Sequence[Stretch], int]  # a sentence's stretches, and the place of one that has several paths


def laid_out(doubts: Iterable[Doubt]) -> tuple[list[Node], list[int]]:
    """Every path in one row, each after the word before it, and where each starts among all steps but the first two."""
    edges, starts = [_EDGE, _EDGE], []  # so that no n-gram spans two paths
    steps = edges[:]
    for stretches, at in doubts:
        before = stretches[at - 1][0][1][-1] if at else _EDGE
        for _, nodes in stretches[at]:
            starts.append(len(steps) - 2)
            steps.append(before)
            steps += nodes
            steps += edges
    return steps, starts


def added_up(weights: np.ndarray, places: np.ndarray, starts: list[int]) -> np.ndarray:
    """Each path's score, from a column of places among the weights for each step."""
    return np.add.reduceat(weights.take(places).sum(0, np.float32), starts)


class Ngrams:
    def __init__(self, lexicon: Lexicon, weights: np.ndarray | None) -> None:
        symbols, _, classes = lexicon.columns["symbols"].T
        columns = symbols, classes, np.where(symbols < _COMMON, symbols, classes), lexicon.columns["kind"] == NEXT
        self._by_entry = np.zeros((len(symbols) + 1, len(columns)), np.uint16)  # the last is `_EDGE`'s
        self._by_entry[:-1] = np.stack(columns, axis=1)
        self.weights = np.zeros(1 << BITS, np.int8) if weights is None else weights

    def scores(self, doubts: Iterable[Doubt]) -> np.ndarray:
        """For each path of each doubt, in nats."""
        steps, starts = laid_out(doubts)
        return UNIT * added_up(self.weights, self.hashes(steps), starts)

    def hashes(self, steps: list[Node]) -> np.ndarray:
        """A column for each step but the first two."""
        texts = [node.text for node in steps]
        characters = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4")
        places = np.fromiter(map(len, texts), np.intp, len(texts)).cumsum()[1:-1]
        words = self._by_entry.take([node.entry for node in steps], 0).T
        fields = np.concatenate([characters.take(places + _AROUND), words[:, :-2], words[:, 1:-1], words[:, 2:]])
        return np.einsum("tf,fs->ts", _FACTORS, fields) >> (32 - BITS)
