"""A word's JLPT level, by a model's table of the easiest level of each spelling and of each reading."""

import json

from kanaseg.dictionary.jmdict import JMdict, Row
from kanaseg.dictionary.word import LEVELS
from kanaseg.text.script import katakana

_UNLISTED = len(LEVELS)


class Levels:
    def __init__(self, table: bytes, jmdict: JMdict) -> None:
        self._jmdict, stored = jmdict, json.loads(table)
        self._spellings, self._readings = (
            {word: LEVELS.index(level) for level, words in stored[part].items() for word in words.split()}
            for part in ("spellings", "readings")
        )

    def of_row(self, row: Row) -> str | None:
        """The easiest level of any spelling of the row's entry."""
        found = _UNLISTED
        for reading in {row.reading, row.lemma_reading}:
            rows = self._jmdict.read(reading)
            # A word listed in kana is one that is usually written so or, failing that, the commonest.
            usual = [other for other in rows if other.meant or (other.in_kana and other.rank)] or rows[:1]
            spellings = [other.spelling for other in rows if other.entry == row.entry and other.spelling != reading]
            if any(other.entry == row.entry for other in usual):
                spellings += reading, katakana(reading), row.lemma
            found = min(found, *(self._level(spelling, reading) for spelling in [*spellings, ""]))
        return LEVELS[found] if found < _UNLISTED else None

    def of_word(self, spelling: str, reading: str) -> str | None:
        """For a word that JMdict lacks."""
        return LEVELS[found] if (found := self._level(spelling, reading)) < _UNLISTED else None

    def _level(self, spelling: str, reading: str) -> int:
        """The reading must be listed too, or 上 read かみ would be as easy as うえ."""
        return max(self._spellings.get(spelling, _UNLISTED), self._readings.get(reading, _UNLISTED))
