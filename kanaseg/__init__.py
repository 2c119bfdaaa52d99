"""Cuts Japanese written in kana into words, and parses it."""

from collections.abc import Iterable, Iterator
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from kanaseg.errors import KanasegError, ModelError
from kanaseg.phrasing import Span
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Cut, Token, UserWord

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

__version__ = "0.1.0"
__all__ = [
    "Cut",
    "KanasegError",
    "ModelError",
    "Segmenter",
    "Span",
    "Token",
    "UserWord",
    "analyze",
    "analyze_many",
    "inflected",
    "load_spacy",
    "nbest",
    "parse",
    "phrase_spans",
    "phrases",
    "segment",
    "segment_many",
    "sentences",
    "sentences_many",
]

_default = cache(Segmenter)


def segment(text: str) -> list[str]:
    """The words, as the user wrote them."""
    return _default().segment(text)


def analyze(text: str) -> list[Token]:
    """The words, with all that is known about each."""
    return _default().analyze(text)


def segment_many(texts: Iterable[str]) -> Iterator[list[str]]:
    """`segment` for each text: lazy, in order, and faster."""
    return _default().segment_many(texts)


def analyze_many(texts: Iterable[str]) -> Iterator[list[Token]]:
    """`analyze` for each text: lazy, in order, and faster."""
    return _default().analyze_many(texts)


def sentences(text: str) -> Iterator[list[Token]]:
    """`analyze`, a sentence at a time."""
    return _default().sentences(text)


def sentences_many(texts: Iterable[str]) -> Iterator[list[list[Token]]]:
    """`sentences` for each text, as a list: lazy, in order, and faster."""
    return _default().sentences_many(texts)


def nbest(text: str, n: int) -> list[Cut]:
    """Up to n different cuts, the likeliest first."""
    return _default().nbest(text, n)


def phrases(text: str) -> list[str]:
    """The phrases (bunsetsu) that a children's book would put spaces between."""
    return _default().phrases(text)


def phrase_spans(text: str) -> list[Span]:
    """The phrases, with their places, headwords and tokens."""
    return _default().phrase_spans(text)


def inflected(text: str) -> list[Span]:
    """The words, with each inflected one joined to its endings."""
    return _default().inflected(text)


def parse(text: str) -> "Doc":
    """The text's Universal Dependencies parse. Needs kanaseg[ud]."""
    from kanaseg import ud

    return ud.parse(text)


def load_spacy(model: str | PathLike[str] | None = None, **settings: Any) -> "Language":
    """The spaCy pipeline that `parse` uses, with the settings of `kanaseg.ud.load_spacy`. Needs kanaseg[ud]."""
    from kanaseg import ud

    return ud.load_spacy(model, **settings)
