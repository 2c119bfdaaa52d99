"""Cuts Japanese written in kana into words, checks it, looks its words up, converts it and parses it."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from kanaseg.checker.mistake import KINDS, Mistake
from kanaseg.dictionary.word import Word
from kanaseg.errors import KanasegError, ModelError
from kanaseg.grammar.phrases import Span
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Cut, Token, UserWord
from kanaseg.ud import load_spacy

__version__ = "0.2.0"
__all__ = [
    "KINDS",
    "Cut",
    "KanasegError",
    "Mistake",
    "ModelError",
    "Segmenter",
    "Span",
    "Token",
    "UserWord",
    "Word",
    "analyze",
    "analyze_many",
    "check",
    "correct",
    "furigana",
    "inflected",
    "load_spacy",
    "lookup",
    "many",
    "nbest",
    "parse",
    "phrase_spans",
    "phrases",
    "segment",
    "segment_many",
    "sentences",
    "sentences_many",
    "to_kana",
    "to_kanji",
    "to_romaji",
]

_Options = ParamSpec("_Options")
_Result = TypeVar("_Result")
_default = cache(Segmenter)


def _shipped(method: Callable[Concatenate[Segmenter, _Options], _Result]) -> Callable[_Options, _Result]:
    """A method as a function that uses the shipped model."""

    @wraps(method, ("__name__", "__doc__"))
    def function(*arguments: _Options.args, **options: _Options.kwargs) -> _Result:
        return method(_default(), *arguments, **options)

    signature = inspect.signature(method)
    function.__signature__ = signature.replace(parameters=[*signature.parameters.values()][1:])  # type: ignore[attr-defined]
    function.__qualname__ = method.__name__  # so that it pickles by name
    return function


segment = _shipped(Segmenter.segment)
analyze = _shipped(Segmenter.analyze)
sentences = _shipped(Segmenter.sentences)
segment_many = _shipped(Segmenter.segment_many)
analyze_many = _shipped(Segmenter.analyze_many)
sentences_many = _shipped(Segmenter.sentences_many)
nbest = _shipped(Segmenter.nbest)
phrases = _shipped(Segmenter.phrases)
phrase_spans = _shipped(Segmenter.phrase_spans)
inflected = _shipped(Segmenter.inflected)
lookup = _shipped(Segmenter.lookup)
check = _shipped(Segmenter.check)
correct = _shipped(Segmenter.correct)
to_kanji = _shipped(Segmenter.to_kanji)
to_kana = _shipped(Segmenter.to_kana)
to_romaji = _shipped(Segmenter.to_romaji)
furigana = _shipped(Segmenter.furigana)
parse = _shipped(Segmenter.parse)


def many(call: Callable[..., _Result], texts: Iterable[str], **options: Any) -> Iterator[_Result]:
    """`call(text, **options)` for each text: lazy, in order, and faster.

    `call` is one of kanaseg's, such as `kanaseg.lookup` or `segmenter.lookup`.
    """
    name = getattr(call, "__name__", "")
    segmenter = _default() if globals().get(name) is call else getattr(call, "__self__", None)
    if not (isinstance(segmenter, Segmenter) and hasattr(Segmenter, name)):
        raise TypeError(f"give one of kanaseg's calls, such as kanaseg.lookup or segmenter.lookup, not {call!r}")
    return segmenter._many(name, texts, **options)
