"""Divides a sentence's tokens into dictionary words, each with its endings."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from kanaseg.dictionary.compounds import Compounds
from kanaseg.dictionary.endings import is_ending
from kanaseg.dictionary.jmdict import COMMON, JMdict, Kind
from kanaseg.dictionary.matching import Match, headword, match
from kanaseg.grammar import tags
from kanaseg.grammar.numbers import number_at
from kanaseg.memo import Memo
from kanaseg.text.script import hiragana, is_katakana
from kanaseg.tokens import Token

_HONORIFIC_COMMAND = "五段-ラ行;命令形"
_new = tuple.__new__  # a third of the time that Group(...) takes
_UNINFLECTED = tags.CASE_PARTICLE, tags.BINDING_PARTICLE, tags.PUNCTUATION  # the commonest, which need no search
_OPENERS = "で", "じゃ", "なけれ", "なく"  # endings that may begin a word: しずか|ではない, いか|なければならない
_MOST_ENDINGS = 16
_SURU = int(Kind.SURU_NOUN)


class Group(NamedTuple):
    """Places among a sentence's tokens: a polite prefix, the word from `head`, and its endings from `tail`."""

    start: int
    head: int
    tail: int
    end: int
    match: Match | None


class Grouper:
    def __init__(self, jmdict: JMdict) -> None:
        self._match = Memo(partial(match, jmdict)).__getitem__
        self._compound = Compounds(jmdict, self._match).longest

    def groups(self, tokens: Sequence[Token]) -> Iterator[Group]:
        start = head = 0
        while head < len(tokens):
            token = tokens[head]
            tail, found = self._compound(tokens, head) or self._single(tokens, head)
            touches = tail < len(tokens) and tokens[tail - 1].end == tokens[tail].start
            if touches and tail == head + 1 and token.tag == tags.PREFIX and token.reading in ("お", "ご"):
                head = tail
                continue
            is_final = not touches or (tail == head + 1 and token.tag.startswith(_UNINFLECTED))
            end = tail if is_final else self._end(tokens, tail, found)
            yield _new(Group, (start, head, tail, end, found))
            start = head = end

    def _single(self, tokens: Sequence[Token], at: int) -> tuple[int, Match | None]:
        token = tokens[at]
        if token.tag == tags.NUMERAL and (size := len(number_at(tokens, at))) > 1:
            return at + size, None
        is_request = token.inflection == _HONORIFIC_COMMAND and token.reading[-1] == "い"  # ください is a word itself
        if is_request and (found := self._match((token.kanji, token.reading, tags.INTERJECTION, ""))):
            return at + 1, found
        if token.surface != token.lemma and is_katakana(token.surface):  # キロ is not 帰路, whatever the context
            found = self._match((token.surface, hiragana(token.surface), tags.PLAIN_NOUN, ""))
            if found and found.row.lemma == token.surface and found.row.rank >= COMMON and not token.inflection:
                return at + 1, found
        return at + 1, self._match(headword(token))

    def _end(self, tokens: Sequence[Token], end: int, found: Match | None) -> int:
        following = tokens[end]
        if following.lemma_reading == "する" and following.tag == tags.HELPER_VERB:
            end += bool(found.row.kinds & _SURU) if found else tokens[end - 1].tag in tags.TAKES_SURU
        for before, token in pairwise(tokens[end - 1 : end + _MOST_ENDINGS]):
            if before.end < token.start or not is_ending(before, token):
                break
            if token.reading in _OPENERS and token.tag == tags.AUXILIARY and self._compound(tokens, end):
                break
            end += 1
        return end
