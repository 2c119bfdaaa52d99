"""Text in kana, and text with kana over its kanji."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from kanaseg.annotate.analyser import Analyser
from kanaseg.conversion import furigana as word
from kanaseg.tokens import Token

Pair = tuple[str, str]  # a piece of text, and its reading unless it reads as it is written


def to_kana(analyser: Analyser, texts: Iterable[str]) -> Iterator[str]:
    return ("".join([reading or piece for piece, reading in pairs]) for pairs in furigana(analyser, texts))


def furigana(analyser: Analyser, texts: Iterable[str]) -> Iterator[list[Pair]]:
    ours, theirs = tee(texts)
    for sentences, text in zip(analyser.sentences_many(theirs, brief=True), ours, strict=True):
        yield pairs(text, [token for tokens in sentences for token in tokens])


def pairs(text: str, tokens: Sequence[Token], start: int = 0) -> list[Pair]:
    """The text from `start` on, with the readings that these tokens give it."""
    found: list[Pair] = []
    for token in tokens:
        if token.surface == token.reading:
            continue
        if not token.reading and found and start == token.start:  # the later digits of 1,000
            found[-1], start = (found[-1][0] + token.surface, found[-1][1]), token.end
            continue
        at = token.start
        for piece, reading in word.furigana(token.surface, token.reading):
            if reading:
                found += [(text[start:at], ""), (piece, reading)][start == at :]
                start = at + len(piece)
            at += len(piece)
    return found + [(text[start:], "")] * (start < len(text))


def in_kana(token: Token) -> str:
    """The token with its kanji and digits read. The writer's kana stay, whether katakana, drawn out or misspelt."""
    pieces = word.furigana(token.surface, token.reading)
    return "".join([reading or piece for piece, reading in pieces]) if token.reading else ""
