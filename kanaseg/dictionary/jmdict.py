"""JMdict's words and senses, as a model holds them."""

from collections.abc import Mapping
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from kanaseg.dictionary.sorted_text import SortedText
from kanaseg.memo import Memo


class Kind(IntFlag):
    """JMdict's parts of speech, coarsely."""

    NOUN = auto()
    SUFFIX = auto()
    EXPRESSION = auto()
    SURU_NOUN = auto()
    NA_ADJECTIVE = auto()
    ADVERB = auto()
    GODAN = auto()
    ICHIDAN = auto()
    OTHER_VERB = auto()
    ADJECTIVE = auto()
    PRONOUN = auto()
    PRENOMINAL = auto()
    CONJUNCTION = auto()
    INTERJECTION = auto()
    PARTICLE = auto()
    AUXILIARY = auto()
    PREFIX = auto()
    COUNTER = auto()
    NUMBER = auto()


COMMON = 2  # the least rank of a word that JMdict marks as common


class Row(NamedTuple):
    """One way to write and read an entry."""

    spelling: str
    reading: str  # in hiragana
    entry: int
    rank: int  # how common it is, from 0 to 9
    in_kana: bool  # whether the word is usually written so
    meant: bool  # whether it is the word that a writer of its reading most often means
    kinds: int  # the Kinds of its senses; a plain int is far quicker to test
    lemma: str  # the spelling to show, which is this one unless that is rare
    lemma_reading: str


class Sense(NamedTuple):
    kinds: int
    only_for: list[str]  # the spellings and readings that have it, unless all do
    gloss: str


class JMdict:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._rows, self._senses = SortedText(arrays["rows"]), SortedText(arrays["senses"])
        self.starts_word = self._rows.has_prefix
        self.read = Memo(self._read).__getitem__
        self.grades: dict[str, int] = dict(zip(arrays["kanji"].tolist(), arrays["grades"].tolist(), strict=True))

    def _read(self, reading: str) -> tuple[Row, ...]:
        """The words that are read so, the commonest first."""
        rows = []
        for spelling, entry, marks, kinds, lemma, lemma_reading in self._rows.rows(reading):
            spelling, in_kana = spelling or reading, "k" in marks
            shown = lemma or (reading if in_kana else spelling), lemma_reading or reading
            rows.append(Row(spelling, reading, int(entry), int(marks[0]), in_kana, "m" in marks, int(kinds), *shown))
        return tuple(rows)

    def senses(self, entry: int) -> list[Sense]:
        """In JMdict's order, which has the commonest first, but with the old and obscure ones last."""
        (fields,) = self._senses.rows(str(entry))
        parts = (sense.split("|", 2) for sense in fields)
        return [Sense(int(kinds), only_for.split(), gloss) for kinds, only_for, gloss in parts]
