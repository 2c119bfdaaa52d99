"""Weighs a headword by the words around it: 保険 before しょう, 漢字 before を and かく.

The LSTMs blur particular pairs of words, and know only their training text. These weights were learned from the LSTMs'
mistakes, and from dictionaries' compounds and idioms.
"""

import hashlib
from zlib import crc32

import numpy as np

from kanaseg.grammar import tags
from kanaseg.model import files
from kanaseg.model.lexicon import Homophone
from kanaseg.model.model import Model

REACH = 5  # content words on each side. This many empty steps lie before, between and after sentences.
UNIT, _LEVELS = 1 / 6, 64  # a weight is a whole number of UNITs, and has this many values
_CHECKED = np.uint16(-_LEVELS % 2**16)  # a cell's other bits
_NO_TOPIC = 1  # a particle's, an auxiliary's or a punctuation mark's

# What is known of a step: the readings around it, the headwords of the content words beside it, and the topics of
# those around it. A topic is a dictionary form's reading, which holds even where the first choice was wrong.
_READINGS, _TOPICS = np.arange(-2, 3), np.array([*range(-REACH, 0), *range(1, REACH + 1)])
_FIELDS = [*(("reading", at) for at in _READINGS.tolist()), ("headword", -1), ("headword", 1)]
_FIELDS += [("topic", at) for at in _TOPICS.tolist()]
_NEAR = [
    [("reading", 0)],
    *([(field, side), ("reading", side)] for field in ("topic", "headword") for side in (-1, 1)),
    *([("reading", at) for at in places] for places in [(-1,), (1,), (-2, -1), (1, 2), (-1, 1)]),
]
OWN, PAIRS, FAR = 0, slice(1, 5), len(_NEAR)  # each context from FAR on is one topic, whose distance does not count
_USED = np.array([[field in template for template in _NEAR] for field in _FIELDS])
_FACTORS = np.hstack(
    [
        _USED * (np.frombuffer(hashlib.shake_128(b"near").digest(4 * _USED.size), "<u4").reshape(_USED.shape) | 1),
        np.eye(len(_FIELDS), dtype=np.uint32)[:, -len(_TOPICS) :],
    ]
)
# Where a step's topics are, from the count of those up to it: first if it has none itself, and then if it has.
_TOPIC_OFFSETS = np.array([_TOPICS - (_TOPICS > 0), _TOPICS - 1])
_WEIGHTS = UNIT * np.array([*range(_LEVELS // 2), *range(-_LEVELS // 2, 0), 0], np.float32)


def keys(word: Homophone) -> tuple[int, int, int]:
    """Hashes of a word as a candidate, of its reading, and of it as a topic. They hold in any model."""
    name = int.from_bytes(hashlib.blake2s(word.lemma.encode(), digest_size=8).digest(), "little") | 1
    empty = word.tag.startswith((tags.FUNCTION_WORD, tags.PUNCTUATION))
    return name, crc32(word.reading.encode()), _NO_TOPIC if empty else crc32(word.lemma_reading.encode())


def contexts(words: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Hashes for some places in a row of words with `keys`. Times a candidate's name, they are its features."""
    content = words["topic"] != _NO_TOPIC
    nearest = content.cumsum().take(places)[:, None] + _TOPIC_OFFSETS.take(content.take(places), 0)
    around = content.nonzero()[0].take(nearest)
    headwords = words["name"][around[:, REACH - 1 : REACH + 1]]
    fields = words["reading"][places[:, None] + _READINGS], headwords, words["topic"][around]
    return np.concatenate(fields, axis=1, dtype=np.uint32) @ _FACTORS


class Collocations:
    """A feature's top bits are its cell. The cell holds its weight and other bits of it, to tell it by."""

    def __init__(self, cells: np.ndarray) -> None:
        self.cells, self._shift = cells, np.uint64(65 - len(cells).bit_length())

    def weights(self, features: np.ndarray) -> np.ndarray:
        levels = self.cells.take((features >> self._shift).view(np.int64)) ^ _check(features)
        return _WEIGHTS.take(levels, mode="clip")

    def put(self, features: np.ndarray, weights: np.ndarray) -> None:
        """Of two features with one cell, the later stays."""
        levels = np.clip(np.rint(weights / UNIT), -_LEVELS // 2, _LEVELS // 2 - 1) % _LEVELS
        self.cells[features >> self._shift] = levels.astype(np.uint16) | _check(features)
        self.cells[0] = 0  # a topic beyond the sentence's ends is 0, and must weigh nothing


def _check(features: np.ndarray) -> np.ndarray:
    return features.view(np.uint16)[..., 1::4] & _CHECKED


def load(model: Model) -> Collocations | None:
    if files.COLLOCATIONS not in model.folder:
        return None
    data = model.folder.read(files.COLLOCATIONS)
    np.lib.format.read_magic(data)
    np.lib.format.read_array_header_1_0(data)
    return Collocations(np.frombuffer(data, "<u2", offset=data.tell()))
