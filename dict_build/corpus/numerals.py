"""Gives a labelled sentence's numbers the readings that kanaseg.grammar.numbers has for them."""

import random
import re

from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.grammar.numbers import counts, has_number, in_kanji
from kanaseg.text.script import has_kanji
from kanaseg.tokens import Token

_NUMBER = re.compile(r"(?<![0-9A-Za-z.,:/-])[1-9][0-9]{0,3}(?=[つかヶ\u4e00-\u9fff])")
_RARER = 0.2  # the share of numbers that a training text reads in a less usual way


def spell_out(sentence: str, chance: random.Random, share: float) -> str:
    """Write a share of the counted numbers in kanji, so that they are seen in kana too. 1人 and 2人 are words."""

    def spell(match: re.Match[str]) -> str:
        word = match[0] in ("1", "2") and sentence[match.end()] == "人"
        return in_kanji(int(match[0])) if word or chance.random() < share else match[0]

    return _NUMBER.sub(spell, sentence)


def as_token(form: Form) -> Token:
    written, reading, tag, inflection, lemma, lemma_reading, pronunciation, _ = form
    return Token(written, 0, 0, tag, inflection, reading, pronunciation, written, lemma, lemma_reading, "")


def read_counted(forms: list[Form], readings: list[str], chance: random.Random | None) -> None:
    """Correct, in `readings`, the numerals and counters in kanji. By chance, rarer right readings come too."""
    if not has_number("".join([form.written for form in forms])):
        return
    tokens = [as_token(form._replace(reading=reading)) for form, reading in zip(forms, readings, strict=True)]
    for start, end, ways in counts(tokens):
        if forms[start].written.isascii():  # nobody writes 2り for ふたり
            ways = [way for way in ways if way[-1] not in ("り", "たち", "ち")] or [tuple(readings[start:end])]
        way, learned = ways[0], tuple(readings[start:end])
        if chance and chance.random() < _RARER and len(ways) > 1:
            way = learned if learned in ways else ways[0] if end == start + 1 or "たち" in ways[1] else ways[1]
        if all(way[at - start] for at in range(start, end) if has_kanji(forms[at].written)):  # not so in 二〇二四
            for at, reading in enumerate(way, start):
                if has_kanji(forms[at].written):
                    readings[at] = reading
