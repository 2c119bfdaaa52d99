"""Text in its usual spelling, or with only the kanji that a learner knows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from kanaseg.annotate.analyser import Analyser
from kanaseg.conversion.furigana import furigana, is_kana
from kanaseg.conversion.kana import in_kana
from kanaseg.dictionary.dictionary import Dictionary
from kanaseg.dictionary.grouping import Group
from kanaseg.dictionary.word import LEVELS
from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.grammar.expressions import is_helper
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_hiragana, has_kanji, has_katakana, is_hiragana, kanji_in
from kanaseg.tokens import Token

_PRIMARY, _LAST_GRADE = 6, 9  # school years
_COMMON_USE = 8  # the grade that KANJIDIC gives the kanji of years 7 to 9


def to_kanji(
    analyser: Analyser, texts: Iterable[str], *, grade: int | None = None, level: str | None = None
) -> Iterator[str]:
    if grade is not None and (type(grade) is not int or not 1 <= grade <= _LAST_GRADE):
        raise KanasegError(f"the grade is {grade!r}; give a school year from 1 to {_LAST_GRADE}")
    if level is not None and level not in LEVELS:
        raise KanasegError(f"there is no level {level!r}; choose one of {', '.join(LEVELS)}")
    speller = _Speller(analyser.model.part(Dictionary), grade, level)
    ours, theirs = tee(texts)
    return map(speller.spell, analyser.sentences_many(theirs, brief=True), ours)


class _Speller:
    def __init__(self, dictionary: Dictionary, grade: int | None, level: str | None) -> None:
        self._dictionary = dictionary
        self._grade = _COMMON_USE if grade and grade > _PRIMARY else grade
        self._levels = LEVELS[: LEVELS.index(level) + 1] if level else ()

    def spell(self, sentences: Iterable[Sequence[Token]], text: str) -> str:
        parts: list[str] = []
        done = 0
        for tokens in map(self._dictionary.mend, sentences):
            # Where even the particles are in katakana, it is no choice that the writer made for a word.
            telegram = not has_hiragana(text, tokens[0].start, tokens[-1].end) and any(
                token.tag.startswith(tags.FUNCTION_WORD) and has_katakana(token.surface) for token in tokens
            )
            for group in self._dictionary.groups(tokens):
                parts += text[done : tokens[group.start].start], self._word(tokens, group, telegram)
                done = tokens[group.end - 1].end
        return "".join(parts) + text[done:]

    def _word(self, tokens: Sequence[Token], group: Group, telegram: bool) -> str:
        start, head, tail, end, found = group
        parts = [tokens[at].kanji if telegram else _usual(tokens, at) for at in range(start, end)]
        spans = [(at, at + 1) for at in range(start, end)]
        if found and tail - head > 1 and not tokens[tail - 1].inflection and has_kanji(lemma := found.row.lemma):
            in_hiragana = "".join([token.surface for token in tokens[head:tail]]) == found.row.lemma_reading
            if in_hiragana and kanji_in(lemma) != kanji_in("".join(parts[head - start : tail - start])):
                parts[head - start : tail - start], spans[head - start : tail - start] = [lemma], [(head, tail)]
        if self._grade or self._levels:
            level = self._dictionary.levels.of_row(found.row) if found else None
            known = not self._levels or level in self._levels or tokens[tail - 1].tag == tags.NUMERAL
            for at, (first, last) in enumerate(spans):
                if has_kanji(parts[at]) and not (known and self._is_taught(parts[at])):
                    parts[at] = "".join(map(in_kana, tokens[first:last]))
        return "".join(parts)

    def _is_taught(self, spelling: str) -> bool:
        grades = self._dictionary.jmdict.grades
        return not self._grade or all(grades.get(k, math.inf) <= self._grade for k in kanji_in(spelling) if k != "々")


def _usual(tokens: Sequence[Token], at: int) -> str:
    token = tokens[at]
    surface, usual = token.surface, token.kanji
    if surface == usual or (surface == token.reading and not is_helper(tokens, at)) or token.mistake:
        return usual
    plain = normalise(surface).text
    if has_kanji(plain):  # かん字 is filled in, and 判る stays
        return usual if set(kanji_in(plain)) < set(kanji_in(usual)) else surface
    if not is_kana(plain):  # digits and signs stay, and romaji does not
        return surface if plain == normalise(usual).text else token.reading if is_helper(tokens, at) else usual
    if has_katakana(plain) or is_helper(tokens, at):
        return surface
    if is_hiragana(usual) or has_kanji(usual):  # drawn out: ながーい is 長ーい
        for kanji, reading in furigana(usual, token.reading):
            surface = surface.replace(reading, kanji, 1) if reading else surface
        return surface
    return usual
