"""The vocabulary of a text, by JLPT level."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kanaseg.grammar.expressions import is_grammar
from kanaseg.model import manifest
from kanaseg.text.script import has_kanji, hiragana
from kanaseg.tokens import Token

FILE = "levels.json"
LEVELS = ("N5", "N4", "N3", "N2", "N1")  # easiest first
_LONGEST = 3  # short units in one listed word: お|かあ|さん
_CONTENT = (
    "名詞-普通名詞",
    "代名詞",
    "動詞",
    "形容詞",
    "形状詞-一般",
    "形状詞-タリ",
    "副詞",
    "連体詞",
    "接続詞",
    "感動詞",
)


class Entry(NamedTuple):
    reading: str
    headword: str
    level: str  # "" for a word in none of the lists


def vocabulary(tokens: Sequence[Token]) -> Iterator[Entry]:
    """The content words of one sentence. Short units that make a listed word together (図書|館) count as that."""
    at = 0
    while at < len(tokens):
        if compound := _compound(tokens[at : at + _LONGEST]):
            entry, size = compound
            yield entry
            at += size
            continue
        token = tokens[at]
        # The じ of ろくじ and the ご of にほんご are not the rarer words that the lists spell alike.
        bound = at and tokens[at - 1].tag.startswith(("名詞-数詞", "名詞-固有名詞")) and len(token.lemma) == 1
        if token.tag.startswith(_CONTENT) and not (bound or token.lemma.isascii() or is_grammar(tokens, at)):
            yield Entry(token.lemma_reading, token.lemma, level(token.lemma, token.lemma_reading))
        at += 1


def level(headword: str, reading: str) -> str:
    """The easiest level that lists a word, or "". Kanji never match a homophone that has other kanji."""
    spellings, readings = _tables()
    if has_kanji(headword):
        return spellings.get(headword) or spellings.get(reading, "")
    return readings.get(hiragana(headword), "")


def _compound(tokens: Sequence[Token]) -> tuple[Entry, int] | None:
    if tokens[0].tag.startswith((*_CONTENT, "接頭辞", "名詞-数詞")):
        for size in range(len(tokens), 1, -1):
            *front, last = tokens[:size]
            headword = "".join(token.kanji for token in front) + last.lemma
            if not last.tag.startswith("助") and (found := _tables()[0].get(headword)):
                return Entry("".join(token.reading for token in front) + last.lemma_reading, headword, found), size
    return None


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    stored = json.loads(manifest.checked(manifest.SHIPPED, FILE).read_bytes())
    spellings, readings = (
        {word: level for level, words in stored[part].items() for word in words.split()}
        for part in ("spellings", "readings")
    )
    return spellings, readings
