"""Finds a token's word in JMdict: the いる of ねこがいる is 居る, and よめる leads back to 読む."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kanaseg.dictionary.jmdict import COMMON, JMdict, Kind, Row
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import PARADIGMS
from kanaseg.text.script import has_kanji, hiragana, kanji_in
from kanaseg.tokens import Token

_NOUN = Kind.NOUN | Kind.SURU_NOUN
_NOUN_LIKE = Kind.NA_ADJECTIVE | Kind.ADVERB | Kind.PRONOUN | Kind.EXPRESSION | Kind.NUMBER | Kind.PRENOMINAL
VERBS = Kind.GODAN | Kind.ICHIDAN | Kind.OTHER_VERB
# By the longest start of a tag: what JMdict should call such a word, and what else it may.
_KINDS = {
    "": (0, 0),
    tags.NOUN: (_NOUN, _NOUN_LIKE | Kind.SUFFIX | Kind.COUNTER | Kind.INTERJECTION),
    tags.ADVERBIAL_NOUN: (_NOUN | Kind.ADVERB, _NOUN_LIKE),
    tags.ADJECTIVAL_NOUN: (_NOUN | Kind.NA_ADJECTIVE, _NOUN_LIKE),
    tags.NUMERAL: (Kind.NUMBER, _NOUN | Kind.PRONOUN | Kind.PREFIX),
    tags.AUXILIARY_NOUN: (Kind.AUXILIARY, 0),
    tags.PRONOUN: (Kind.PRONOUN, _NOUN | _NOUN_LIKE),
    tags.VERB: (VERBS, 0),
    tags.ADJECTIVE: (Kind.ADJECTIVE, Kind.EXPRESSION),
    tags.NA_ADJECTIVE: (Kind.NA_ADJECTIVE, _NOUN | _NOUN_LIKE),
    tags.AUXILIARY_NA_ADJECTIVE: (Kind.AUXILIARY | Kind.SUFFIX, Kind.NA_ADJECTIVE),
    tags.ADVERB: (Kind.ADVERB, _NOUN | _NOUN_LIKE | Kind.CONJUNCTION | Kind.INTERJECTION),
    tags.DETERMINER: (Kind.PRENOMINAL, _NOUN_LIKE),
    tags.CONJUNCTION: (Kind.CONJUNCTION, Kind.ADVERB | Kind.EXPRESSION),
    tags.INTERJECTION: (Kind.INTERJECTION, Kind.EXPRESSION | Kind.ADVERB),
    tags.AUXILIARY: (Kind.AUXILIARY, Kind.EXPRESSION | Kind.SUFFIX | Kind.PARTICLE),
    tags.PARTICLE: (Kind.PARTICLE, Kind.CONJUNCTION | Kind.SUFFIX | Kind.EXPRESSION | Kind.ADVERB),
    tags.LINKING_PARTICLE: (Kind.CONJUNCTION, Kind.PARTICLE),
    tags.PREFIX: (Kind.PREFIX, _NOUN),
    tags.SUFFIX: (Kind.SUFFIX, _NOUN | Kind.COUNTER | Kind.AUXILIARY),
    tags.COUNTER_SUFFIX: (Kind.COUNTER, _NOUN | Kind.SUFFIX),
}
_BY_TYPE = {"五段": Kind.GODAN, "上一": Kind.ICHIDAN, "下一": Kind.ICHIDAN}
_PLAIN = {p.potential + "る": p.plain for p in PARADIGMS.values() if p.is_godan}  # める: む
_RIGHT_KIND, _RIGHT_SCRIPT, _MEANT = 6, 6, 7  # what each is worth, beside a row's rank
Fields = tuple[str, str, str, str]  # a Headword's, in a plain tuple, which is quicker to make


class Headword(NamedTuple):
    """What the analysis says of a word, whatever its form."""

    lemma: str
    reading: str
    tag: str
    type: str  # of inflection


def headword(token: Token) -> Fields:
    return token.lemma, token.lemma_reading, token.tag, token.inflection[:3]


class Match(NamedTuple):
    row: Row
    potential: bool = False  # whether the word is the potential form of the row's


@cache
def kinds(tag: str, type: str = "") -> tuple[int, int]:
    if tag.startswith(tags.VERB) and type[:2] in _BY_TYPE:
        return int(_BY_TYPE[type[:2]]), int(Kind.OTHER_VERB)
    own, others = _KINDS[max(filter(tag.startswith, _KINDS), key=len)]
    return int(own), int(others)


def match(jmdict: JMdict, fields: Fields) -> Match | None:
    word = Headword(*fields)
    if word.tag.startswith((tags.PERSON, tags.PUNCTUATION)):
        return None  # マイク is no microphone
    own = best(jmdict, word)
    if own and (own.rank >= COMMON or (own.in_kana and not has_kanji(word.lemma))):
        return Match(own)
    plain = next(filter(None, (best(jmdict, verb) for verb in plain_verbs(word))), None)
    return Match(plain, True) if plain and not (own and own.rank > plain.rank) else own and Match(own)


def plain_verbs(word: Headword) -> Iterator[Headword]:
    """The verbs that this may be the potential of: よむ for よめる, and みる for the colloquial みれる."""
    lemma, reading = word.lemma, word.reading
    if word.type.startswith("下一段") and len(lemma) > 2 and (ending := _PLAIN.get(reading[-2:])):
        yield Headword(lemma[:-2] + ending, reading[:-2] + ending, word.tag, "五段")
        if reading == "これる":
            yield Headword("来る", "くる", word.tag, "カ行変格")
        elif ending == "る":
            yield Headword(lemma[:-2] + ending, reading[:-2] + ending, word.tag, "下一段")


def best(jmdict: JMdict, word: Headword) -> Row | None:
    """Kanji must agree, since a homophone's meaning is worse than none. Kana go to the likeliest word of their kind."""
    own, others = kinds(word.tag, word.type)
    rows = jmdict.read(hiragana(word.reading))
    if kanji := kanji_in(word.lemma):
        fitting = [row for row in rows if row.spelling == word.lemma or kanji_in(row.spelling) == kanji]
        fitting = [row for row in fitting if row.kinds & (own | others) or not own & VERBS]
    elif word.tag.startswith(tags.PROPER_NOUN):
        fitting = [row for row in rows if word.lemma in (row.spelling, row.lemma)]
    else:
        fitting = [row for row in rows if row.kinds & (own | others) or (row.spelling == word.lemma and not word.type)]

    def score(row: Row) -> int:
        as_written = word.lemma == row.lemma or (word.lemma == row.spelling and bool(kanji or row.rank))
        return (
            row.rank
            + _RIGHT_KIND * bool(row.kinds & own)
            + _RIGHT_SCRIPT * as_written
            + _MEANT * (row.meant and not kanji)
        )

    return max(fitting, key=score, default=None)
