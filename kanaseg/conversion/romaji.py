"""Text in Latin letters, spaced by words and spelt as it is spoken."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import tee

from kanaseg.annotate.analyser import Analyser
from kanaseg.conversion.kana import in_kana
from kanaseg.conversion.syllables import SYSTEMS, romanised
from kanaseg.dictionary.dictionary import Dictionary
from kanaseg.dictionary.endings import is_ending
from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.text.normalise import normalise
from kanaseg.text.script import hiragana, is_hiragana, pronounced
from kanaseg.tokens import Token

_PARTICLES = {"はワ": "わ", "へエ": "え"}  # a kana, and how it is spoken
_TITLES = frozenset(["さん", "さま", "ちゃん", "くん"])


def to_romaji(analyser: Analyser, texts: Iterable[str], *, system: str = "hepburn") -> Iterator[str]:
    if system not in SYSTEMS:
        raise KanasegError(f"there is no system {system!r}; choose one of {', '.join(SYSTEMS)}")
    dictionary, (ours, theirs) = analyser.model.part(Dictionary), tee(texts)
    analysed = analyser.sentences_many(theirs, brief=True)
    return (_text(text, sentences, dictionary, system) for sentences, text in zip(analysed, ours, strict=True))


def _text(text: str, sentences: Iterable[Sequence[Token]], dictionary: Dictionary, system: str) -> str:
    parts: list[str] = []
    before = None
    for word in (word for tokens in sentences for word in _words(dictionary.mend(tokens), dictionary)):
        first = word[0]
        spelt = romanised("".join([*map(_spoken, word)]), system)
        if first.tag.startswith(tags.PROPER_NOUN) and not first.surface.isascii():
            spelt = spelt[:1].upper() + spelt[1:]
        if before and before.end == first.start:
            parts += _space(before, first) if spelt else "", spelt
        else:
            parts += text[before.end if before else 0 : first.start].replace("\u3000", " "), spelt
        before = word[-1]
    return "".join(parts) + text[before.end if before else 0 :]


def _words(tokens: Sequence[Token], dictionary: Dictionary) -> list[list[Token]]:
    """What is written without a space: toshokan and ikimashita, but ki ni naru and tabete iru."""
    words: list[list[Token]] = []
    for start, head, tail, end, _ in dictionary.groups(tokens):
        for at in range(start, end):
            token, before = tokens[at], tokens[at - 1]
            if at == start:
                joins = at > 0 and before.end == token.start and _is_affixed(before, token)
            elif before.inflection and is_ending(before, token):
                joins = token.lemma_reading not in ("だ", "です") and token.tag != tags.HELPER_ADJECTIVE
            else:
                apart = (tags.FUNCTION_WORD, tags.DETERMINER, tags.INTERJECTION, tags.ADVERB)
                joins = at <= head or token.reading == "そう" or (at < tail and token.lemma_reading != "する")
                joins = joins and not (token.tag.startswith(apart) or before.tag.startswith(apart))
            if joins:
                words[-1].append(token)
            else:
                words.append([token])
    return words


def _is_affixed(before: Token, token: Token) -> bool:
    if token.tag.startswith(tags.SUFFIX):
        joins = token.reading not in _TITLES and not before.tag.startswith((tags.PUNCTUATION, tags.FUNCTION_WORD))
    else:
        joins = before.tag == tags.PREFIX or (
            before.tag == tags.NUMERAL and token.tag in (tags.COUNTER_NOUN, tags.NUMERAL)
        )
    return joins and bool(is_hiragana(token.reading))


def _space(before: Token, token: Token) -> str:
    if before.surface.isascii() and token.surface.isascii() and not is_hiragana(token.reading):
        return ""  # a web address, or English, is already spaced as it should be
    if token.reading in _TITLES and token.tag.startswith(tags.SUFFIX) and not before.tag.startswith(tags.PUNCTUATION):
        return "-"
    closes = token.tag in (tags.FULL_STOP, tags.COMMA, tags.CLOSING_BRACKET) or token.surface[0] in "…‥〜～・ーっッ：:"
    return "" if closes or before.tag == tags.OPENING_BRACKET or before.surface == "・" else " "


def _spoken(token: Token) -> str:
    return _as_spoken(in_kana(token), "" if token.unknown else token.pronunciation)


@lru_cache(1 << 15)
def _as_spoken(written: str, pronunciation: str) -> str:
    """Hiragana, with particles as they sound, and `^` before each kana that only lengthens a vowel."""
    kana = hiragana(normalise(written).text).replace(" ", "")
    if len(kana) != len(pronunciation):
        return _as_spoken(kana, pronounced(kana))
    return "".join(
        _PARTICLES.get(k + s) or "^" * (s == "ー" and k != s) + k for k, s in zip(kana, pronunciation, strict=True)
    )
