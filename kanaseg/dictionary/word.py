"""What `lookup` returns."""

from typing import NamedTuple

from kanaseg.tokens import Token

LEVELS = ("N5", "N4", "N3", "N2", "N1")  # of the JLPT, easiest first


class Word(NamedTuple):
    """One dictionary word with its endings. `text[start:end] == surface`."""

    surface: str
    start: int
    end: int
    lemma: str  # the dictionary's headword, in its usual spelling: 飲む for のめなかった
    lemma_reading: str  # the headword in hiragana
    reading: str  # this form in hiragana
    glosses: tuple[str, ...]  # the English senses, the likeliest first
    entry: int | None  # the JMdict number, which all spellings of the word share
    level: str | None  # one of LEVELS
    forms: tuple[str, ...]  # the inflection: potential, negative, past
    tokens: tuple[Token, ...]

    def __repr__(self) -> str:
        notes = self.lemma * (self.lemma != self.surface), self.level, " ".join(self.forms), *self.glosses[:1]
        return f"<Word {' | '.join([self.surface, *filter(None, notes)])}>"
