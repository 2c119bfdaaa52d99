"""Units larger than a word: phrases (the treebank's bunsetsu) and inflected words."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from kanaseg.grammar.expressions import is_grammar
from kanaseg.grammar.tags import LIGHT_VERBS
from kanaseg.tokens import Token

_OPENING = "補助記号-括弧開"
_BOUND = ("助詞", "助動詞", "名詞-助動詞語幹", "形状詞-助動詞語幹")
_NOMINAL = ("名詞", "接頭辞", "形状詞", "記号")
_PREDICATE = ("動詞", "形容詞")
_INFLECTING = (*_PREDICATE, "助動詞", "接尾辞-動詞的", "接尾辞-形容詞的")
_LINKS = frozenset(["て", "で", "ば", "ちゃ", "じゃ", "たり", "だり", "ながら"])  # particles taught as inflections
# Nouns that can be adverbs, yet mostly begin a compound: あさごはん, ごごさんじ.
_COMPOUNDING = frozenset(["あさ", "ひる", "ばん", "ゆう", "はる", "なつ", "あき", "ふゆ", "ごぜん", "ごご", "どうねん"])
_CLOSING = frozenset(["さん", "さま", "ちゃん", "くん", "たち", "つ", "てき", "こと", "ていど"])  # end a compound
_DISTRICTS = frozenset(["と", "ふ", "けん", "しゅう", "ぐん", "し", "く", "ちょう"])


class Span(NamedTuple):
    """Neighbouring words with no space between them. `text[start:end] == surface`."""

    surface: str
    start: int
    end: int
    lemma: str  # the headword: 飲む for のまなかった, 図書館 for としょかんで
    tokens: tuple[Token, ...]


def phrase_starts(tokens: Sequence[Token]) -> list[bool]:
    """For each word of one sentence, whether a phrase begins with it. One always begins after the writer's space."""
    return [at == 0 or tokens[at - 1].end < tokens[at].start or _starts_phrase(tokens, at) for at in range(len(tokens))]


def phrases(tokens: Sequence[Token]) -> list[Span]:
    """One sentence as phrases: わたしは, まいあさ, ろくじに, おきます。"""
    return _spans(tokens, phrase_starts(tokens))


def phrase_texts(sentences: Iterable[Sequence[Token]]) -> list[str]:
    """The phrases' surfaces alone, which is quicker."""
    found: list[str] = []
    for tokens in sentences:
        for token, new in zip(tokens, phrase_starts(tokens), strict=True):
            if new:
                found.append(token.surface)
            else:
                found[-1] += token.surface
    return found


def inflected(tokens: Sequence[Token]) -> list[Span]:
    """One sentence with each inflected word as one span (のまなかった). Every other word is a span of its own."""
    return _spans(tokens, [new or not _continues_word(tokens, at) for at, new in enumerate(phrase_starts(tokens))])


def _starts_phrase(tokens: Sequence[Token], at: int) -> bool:
    before, word = tokens[at - 1], tokens[at]
    if before.tag in (_OPENING, "接頭辞"):
        return False
    if word.tag == _OPENING or (before.surface == "、" and not word.tag.startswith("補助記号")):
        return True
    if word.tag == "形状詞-助動詞語幹":
        return before.tag == "連体詞" or (before.reading, before.tag) == ("の", "助詞-格助詞")  # ゆめの ような
    if word.tag.startswith("接尾辞-名詞的") and before.tag.startswith(("助詞", "連体詞")):
        return True  # nothing here takes a suffix, so this is a noun that sounds like one
    if word.tag.startswith((*_BOUND, "接尾辞", "補助記号")) or is_grammar(tokens, at):
        return False
    if word.tag.startswith(_PREDICATE):
        return not _is_second_predicate(tokens, at)
    if word.tag.startswith(_NOMINAL):
        return _ends_compound(tokens, at - 1)
    return True


def _is_second_predicate(tokens: Sequence[Token], at: int) -> bool:
    """As in べんきょう|する, たべ|はじめる, たか|すぎる and たかく|ない."""
    before, word = tokens[at - 1], tokens[at]
    if word.lemma_reading == "ない":
        return before.tag.startswith(_INFLECTING) and before.reading.endswith("く")
    if word.lemma_reading == "すぎる" and before.tag.startswith(("形容詞", "形状詞")):
        return True
    if before.tag.startswith("動詞"):
        return word.tag == "動詞-非自立可能" and "連用形" in before.inflection
    return word.lemma_reading in LIGHT_VERBS and (
        "サ変" in before.tag or before.tag in ("名詞-普通名詞-一般", "名詞-普通名詞-助数詞可能")
    )


def _ends_compound(tokens: Sequence[Token], at: int) -> bool:
    """Whether the noun that follows this word is no part of one compound with it."""
    word, after = tokens[at], tokens[at + 1]
    if word.tag in ("補助記号-一般", "記号-一般", "記号-文字", "名詞-数詞"):
        return False
    if word.surface in (",", ".", "，", "．"):
        return not (at and tokens[at - 1].tag == after.tag == "名詞-数詞")
    if word.tag == "動詞-一般":
        ends_clause = at > 0 and tokens[at - 1].reading in ("を", "に")
        return ends_clause or not word.inflection.endswith("連用形-一般")  # まち|じかん is one compound
    if word.tag == "代名詞":
        return "助数詞" not in after.tag
    if not word.tag.startswith(("名詞", "接尾辞-名詞的", "形状詞-一般")):
        return True
    if word.tag.endswith("副詞可能"):
        return word.reading not in _COMPOUNDING and after.reading != "び"
    if word.reading in _DISTRICTS and "地名" in after.tag:
        return True
    return word.reading in _CLOSING or (after.tag == "接頭辞" and after.reading in ("お", "ご"))


def _continues_word(tokens: Sequence[Token], at: int) -> bool:
    """Whether a word inside a phrase is an ending or an auxiliary of the word before it."""
    before, word = tokens[at - 1], tokens[at]
    if before.tag.startswith(_INFLECTING):
        ending = word.reading in _LINKS and word.tag.startswith(("助詞-接続助詞", "助詞-副助詞"))
        return ending or word.tag.startswith(_INFLECTING) or (word.reading == "そう" and word.tag.startswith(_BOUND))
    if before.tag == "助詞-接続助詞":
        return word.tag.startswith(_PREDICATE) and before.reading in ("て", "で")
    if before.tag.startswith("形状詞"):
        return word.tag.startswith(_INFLECTING)
    if before.tag == "接頭辞":
        return word.tag.startswith(_PREDICATE)
    return before.tag.startswith(("名詞", "副詞")) and word.tag.startswith("動詞")


def _spans(tokens: Sequence[Token], starts: list[bool]) -> list[Span]:
    cuts = [at for at, new in enumerate(starts) if new] + [len(tokens)]
    groups = (tuple(tokens[start:end]) for start, end in pairwise(cuts))
    return [
        Span("".join(t.surface for t in group), group[0].start, group[-1].end, _headword(group), group)
        for group in groups
    ]


def _headword(tokens: Sequence[Token]) -> str:
    stem: list[Token] = []
    for token in tokens:
        if stem and (token.tag.startswith((*_BOUND, "補助記号")) or stem[-1].tag.startswith(_INFLECTING)):
            break
        if token.tag != _OPENING:
            stem.append(token)
    *front, last = stem or tokens
    return "".join(token.kanji for token in front) + last.lemma
