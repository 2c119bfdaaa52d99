"""What the segmenter returns."""

from typing import NamedTuple

from kanaseg.grammar.tags import NAME


class Token(NamedTuple):
    """One UniDic short-unit word. `text[start:end] == surface`."""

    surface: str
    start: int
    end: int
    tag: str  # UniDic part of speech, hyphen-joined
    inflection: str  # "type;form", as 五段-ラ行;連用形-促音便, or ""
    reading: str  # this form in hiragana
    pronunciation: str  # in katakana, as spoken: は is ワ
    kanji: str  # this form in its usual spelling
    lemma: str  # the dictionary form in its usual spelling
    lemma_reading: str  # the dictionary form in hiragana
    pos: str  # Universal Dependencies part of speech
    unknown: bool = False  # neither in the dictionary nor a user word
    confidence: float = 1.0  # the probability that the span is right
    alternatives: tuple[str, ...] = ()  # other likely headwords, likeliest first
    suggestion: str | None = None  # the right spelling of a misspelt word
    mistake: str | None = None  # the kind of misspelling


# A token's fields from `tag` to `unknown`. The garbage collector leaves a plain tuple alone, and many are cached.
Description = tuple[str, str, str, str, str, str, str, str, bool]


class Cut(NamedTuple):
    """One way to cut a text."""

    tokens: tuple[Token, ...]
    probability: float

    @property
    def words(self) -> list[str]:
        return [token.surface for token in self.tokens]


class UserWord(NamedTuple):
    """A word that the user adds."""

    spelling: str
    tag: str = NAME
    kanji: str = ""  # its usual spelling, if that differs
