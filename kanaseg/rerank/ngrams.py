"""Scores paths by the short runs of characters and of words around each of their steps.

The weights were learned by choosing among real N-best paths. They settle most doubts in a fraction of the LSTMs'
time, and know particular phrases that the LSTMs blur.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from kanaseg.errors import ModelError
from kanaseg.model import files
from kanaseg.model.lexicon import KNOWN, NEXT
from kanaseg.model.model import Model
from kanaseg.search.paths import Chunk, Step

BITS = 23  # an n-gram's hash has this many, and is its place among the weights
UNIT = 1 / 32  # nats: the weights are stored as bytes
_REACH = 4  # characters on each side of where a step starts
_COMMON = 3000  # the lowest symbols are the classes and the commonest words
_EDGE = Step("", "\0" * _REACH, 0, 0, 0, -1, KNOWN, 0, 0.0, 1.0, 0, "")
_AROUND = np.arange(-_REACH, _REACH)[:, None]

# What a template may use of a step: the characters around its start, and four columns for it and the two before it.
_FIELDS = [
    *(f"character {at}" for at in range(-_REACH, _REACH)),
    *(f"{name} {at}" for at in (-2, -1, 0) for name in ("symbol", "class", "symbol if common", "inside a word")),
]


def laid_out(chunks: Iterable[Chunk]) -> tuple[list[Step], list[int]]:
    """Every path in one row, each after the word before it, and where each starts among all steps but the first two."""
    edges, starts = [_EDGE, _EDGE], []  # so that no n-gram spans two paths
    steps = edges[:]
    for chunk in chunks:
        before = chunk.before or _EDGE
        for path in chunk.paths:
            starts.append(len(steps) - 2)
            steps.append(before)
            steps += path.steps
            steps += edges
    return steps, starts


def added_up(weights: np.ndarray, places: np.ndarray, starts: list[int]) -> np.ndarray:
    """Each path's score, from a column of places among the weights for each step."""
    return np.add.reduceat(weights.take(places).sum(0, np.float32), starts)


class Ngrams:
    """A model's templates and weights. If it has no weights yet, they are zeros."""

    def __init__(self, model: Model) -> None:
        symbols, _, classes = model.lexicon.columns["symbols"].T
        inside = model.lexicon.columns["kind"] == NEXT
        columns = symbols, classes, np.where(symbols < _COMMON, symbols, classes), inside
        self._by_entry = np.zeros((len(symbols) + 1, len(columns)), np.uint16)  # the last is `_EDGE`'s
        self._by_entry[:-1] = np.stack(columns, axis=1)
        self._factors = _factors(model.settings.templates)
        stored: Any = model.folder.read(files.TRAINED["ngrams"]) if "ngrams" in model.trained else None
        self.weights = np.load(stored) if stored else np.zeros(1 << BITS, np.int8)

    def scores(self, chunks: Iterable[Chunk]) -> np.ndarray:
        """For each path of each chunk, in nats."""
        steps, starts = laid_out(chunks)
        return UNIT * added_up(self.weights, self.hashes(steps), starts)

    def hashes(self, steps: list[Step]) -> np.ndarray:
        """A column for each step but the first two."""
        texts = [step.text for step in steps]
        characters = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4")
        places = np.fromiter(map(len, texts), np.intp, len(texts)).cumsum()[1:-1]
        words = self._by_entry.take([step.entry for step in steps], 0).T
        fields = np.concatenate([characters.take(places + _AROUND), words[:, :-2], words[:, 1:-1], words[:, 2:]])
        return np.einsum("tf,fs->ts", self._factors, fields) >> (32 - BITS)


def _factors(templates: list[str]) -> np.ndarray:
    """An n-gram's hash is the top bits of a sum of its fields, each times a fixed random number."""
    parts = [template.split(", ") for template in templates]
    if unknown := {field for fields in parts for field in fields}.difference(_FIELDS):
        raise ModelError(f"the model's n-grams use the unknown field {min(unknown)!r}; upgrade kanaseg")
    used = np.array([[field in fields for field in _FIELDS] for fields in parts])
    return used * np.frombuffer(hashlib.shake_128(b"kanaseg").digest(4 * used.size), "<u4").reshape(used.shape)
