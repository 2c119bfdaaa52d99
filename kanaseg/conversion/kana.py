"""Text in kana, and text with kana over its kanji."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from kanaseg.annotate.analyser import Analyser
from kanaseg.annotate.quick import quick
from kanaseg.conversion import furigana as word
from kanaseg.dictionary.readings import Readings
from kanaseg.text.script import HIRAGANA, KATAKANA
from kanaseg.tokens import Token

Pair = tuple[str, str]  # a piece of text, and its reading unless it reads as it is written
_is_all_kana = re.compile(rf"[{HIRAGANA}{KATAKANA}ー〜・、。，．「」『』（）()！？!?…\s]*").fullmatch


def to_kana(analyser: Analyser, texts: Iterable[str]) -> Iterator[str]:
    return ("".join([reading or piece for piece, reading in pairs]) for pairs in furigana(analyser, texts))


def furigana(analyser: Analyser, texts: Iterable[str]) -> Iterator[list[Pair]]:
    mend, (ours, theirs) = analyser.model.part(Readings).mend, tee(texts)
    analysed = quick(analyser).sentences_many("" if _is_all_kana(text) else text for text in theirs)
    for sentences, text in zip(analysed, ours, strict=True):
        yield pairs(text, [token for tokens in sentences for token in mend(tokens)])


def pairs(text: str, tokens: Sequence[Token]) -> list[Pair]:
    """The text, with the readings that these tokens give it. Ruby that it has in brackets becomes a reading."""
    found: list[Pair] = []
    unread, done = "", 0  # what comes after the last reading, as far as `done`
    for token in tokens:
        if token.surface == token.reading:
            continue
        unread, done = unread + text[done : token.start], token.end
        if not token.reading and found and not unread:  # the later digits of 1,000
            found[-1] = found[-1][0] + token.surface, found[-1][1]
            continue
        for piece, reading in _pieces(token):
            if reading:
                found += [(unread, ""), (piece, reading)][not unread :]
            unread = "" if reading else unread + piece
    unread += text[done:]
    return [*found, (unread, "")] if unread else found


def in_kana(token: Token) -> str:
    """The token with its kanji and digits read. The writer's kana stay, whether katakana, drawn out or misspelt."""
    if token.surface == token.reading or not token.reading:
        return token.reading
    return "".join([reading or piece for piece, reading in _pieces(token)])


def _pieces(token: Token) -> Sequence[Pair]:
    return word.furigana(word.RUBY.sub("", token.surface), token.reading)
