"""Phrases: the treebank's bunsetsu, which a children's book would put spaces between."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from kanaseg.grammar import tags
from kanaseg.grammar.expressions import is_grammar
from kanaseg.tokens import Token

_NOMINAL = tags.NOUN, tags.PREFIX, tags.NA_ADJECTIVE, tags.SYMBOL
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

    def __repr__(self) -> str:
        return f"<Span {self.surface}{f' | {self.lemma}' * (self.lemma != self.surface)}>"


def phrase_starts(tokens: Sequence[Token]) -> list[bool]:
    """For each word of one sentence, whether a phrase begins with it. One always begins after the writer's space."""
    starts = [True] * len(tokens)
    for at, (before, word) in enumerate(pairwise(tokens), 1):
        if before.end == word.start:
            starts[at] = _by_words(tokens, at) if (new := _by_tags(before.tag, word.tag)) is None else new
    return starts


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


@cache
def _by_tags(before: str, tag: str) -> bool | None:
    """Whether a word with this tag begins a phrase, where the two tags are enough to say. They mostly are."""
    if before in (tags.OPENING_BRACKET, tags.PREFIX) or (
        tag.startswith(tags.PUNCTUATION) and tag != tags.OPENING_BRACKET
    ):
        return False
    if tag == tags.OPENING_BRACKET or (
        tag.startswith(tags.NOUN_SUFFIX) and before.startswith((tags.PARTICLE, tags.DETERMINER))
    ):
        return True  # nothing here takes a suffix, so this is a noun that sounds like one
    if tag.startswith((*tags.BOUND, tags.SUFFIX)) and before != tags.COMMA and tag != tags.AUXILIARY_NA_ADJECTIVE:
        return False
    return None


def _by_words(tokens: Sequence[Token], at: int) -> bool:
    before, word = tokens[at - 1], tokens[at]
    if before.surface == "、":
        return True
    if word.tag == tags.AUXILIARY_NA_ADJECTIVE:  # ゆめの ような
        return before.tag == tags.DETERMINER or (before.reading, before.tag) == ("の", tags.CASE_PARTICLE)
    if word.tag.startswith((*tags.BOUND, tags.SUFFIX)) or is_grammar(tokens, at):
        return False
    if before.tag.startswith(tags.PARTICLE):
        return True
    if word.tag.startswith(tags.PREDICATES):
        return not _is_second_predicate(tokens, at)
    return not word.tag.startswith(_NOMINAL) or _ends_compound(tokens, at - 1)


def _is_second_predicate(tokens: Sequence[Token], at: int) -> bool:
    """As in べんきょう|する, たべ|はじめる, たか|すぎる and たかく|ない."""
    before, word = tokens[at - 1], tokens[at]
    if word.lemma_reading == "ない":
        return before.tag.startswith(tags.INFLECTING) and before.reading.endswith("く")
    if word.lemma_reading == "すぎる" and before.tag.startswith((tags.ADJECTIVE, tags.NA_ADJECTIVE)):
        return True
    if before.tag.startswith(tags.VERB):
        return word.tag == tags.HELPER_VERB and "連用形" in before.inflection
    return word.lemma_reading in tags.LIGHT_VERBS and (
        before.tag in (*tags.TAKES_SURU, tags.PLAIN_NOUN, tags.COUNTER_NOUN)
    )


def _ends_compound(tokens: Sequence[Token], at: int) -> bool:
    """Whether the noun that follows this word is no part of one compound with it."""
    word, after = tokens[at], tokens[at + 1]
    if word.tag in (tags.SIGN, tags.PLAIN_SYMBOL, tags.LETTER, tags.NUMERAL):
        return False
    if word.surface in (",", ".", "，", "．"):
        return not (at and tokens[at - 1].tag == after.tag == tags.NUMERAL)
    if word.tag == tags.MAIN_VERB:
        ends_clause = at > 0 and tokens[at - 1].reading in ("を", "に")
        return ends_clause or not word.inflection.endswith("連用形-一般")  # まち|じかん is one compound
    if word.tag == tags.PRONOUN:
        return after.tag not in tags.COUNTERS
    if not word.tag.startswith((tags.NOUN, tags.NOUN_SUFFIX, tags.MAIN_NA_ADJECTIVE)):
        return True
    if word.tag in tags.ADVERBIAL:
        return word.reading not in _COMPOUNDING and after.reading != "び"
    if word.reading in _DISTRICTS and after.tag.startswith(tags.PLACE):
        return True
    return word.reading in _CLOSING or (after.tag == tags.PREFIX and after.reading in ("お", "ご"))
