"""Finds JMdict's words of several tokens, where context agrees: としょ|かん, but not the に|は of いえには."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from kanaseg.dictionary.endings import is_ending
from kanaseg.dictionary.jmdict import COMMON, JMdict, Kind, Row
from kanaseg.dictionary.matching import VERBS, Fields, Headword, Match, headword, plain_verbs
from kanaseg.grammar import tags
from kanaseg.grammar.expressions import GRAMMAR_WORDS, is_grammar
from kanaseg.grammar.numbers import in_kanji
from kanaseg.memo import Memo
from kanaseg.text.script import has_katakana, kanji_in
from kanaseg.tokens import Token

_LONGEST = 8  # tokens
_NOMINAL = tags.COMMON_NOUN, tags.PROPER_NOUN, tags.NUMERAL, tags.PREFIX, tags.NOUN_SUFFIX, tags.MAIN_NA_ADJECTIVE
_NOUNS = int(Kind.NOUN | Kind.SURU_NOUN | Kind.NA_ADJECTIVE | Kind.SUFFIX | Kind.COUNTER | Kind.NUMBER | Kind.PRONOUN)
_PREDICATES = int(VERBS | Kind.ADJECTIVE)
_MODIFIERS = int(Kind.ADVERB | Kind.PRONOUN | Kind.PRENOMINAL)
_CONJUNCTION, _INTERJECTION, _EXPRESSION = map(int, (Kind.CONJUNCTION, Kind.INTERJECTION, Kind.EXPRESSION))
_SELDOM_FIRST = tags.FUNCTION_WORD, tags.PUNCTUATION
_COPULA = "だ", "だ", tags.AUXILIARY, ""
_EXPLAINING = frozenset(["ので", "のに", "のです", "んです"])


class Compounds:
    def __init__(self, jmdict: JMdict, match: Callable[[Fields], Match | None]) -> None:
        self._read, self._match = jmdict.read, match
        self._starts_word = Memo(jmdict.starts_word).__getitem__

    def longest(self, tokens: Sequence[Token], start: int) -> tuple[int, Match] | None:
        """Where the longest compound or set phrase from this token ends, and its word."""
        first = tokens[start]
        if start and first.tag.startswith(_SELDOM_FIRST) and first.tag != tags.NOMINALISER:
            for token in tokens[start + 1 : start + 4]:
                if token.lemma_reading in GRAMMAR_WORDS:
                    break
            else:
                return None  # as for half of all tokens, and quickly
        fronts = [front := first.reading]  # what is read before each later token
        for before, token in pairwise(tokens[start : start + _LONGEST]):
            stem = token.reading[:-1] if token.inflection else token.reading
            if before.end < token.start or not self._starts_word(front + stem):
                break
            fronts.append(front := front + token.reading)
        for end in range(start + len(fronts), start + 1, -1):
            found = self._word(tokens, start, end, fronts[end - start - 2])
            if found and not self._yields(tokens, start, end, found.row):
                return end, found
        return None

    def _yields(self, tokens: Sequence[Token], start: int, end: int, row: Row) -> bool:
        """Whether the last noun belongs rather to a common word that it begins: 銀行|業界, and 三|番目."""
        is_weak = row.rank < COMMON or tokens[start].tag == tags.NUMERAL
        if not (
            is_weak and end < len(tokens) and all(token.tag.startswith(_NOMINAL) for token in tokens[end - 1 : end + 1])
        ):
            return False
        rival = self._word(tokens, end - 1, end + 1, tokens[end - 1].reading)
        return rival is not None and rival.row.rank >= COMMON and tokens[end - 1].end == tokens[end].start

    def _word(self, tokens: Sequence[Token], start: int, end: int, front: str) -> Match | None:
        last, after = tokens[end - 1], tokens[end] if end < len(tokens) else None
        if front in ("では", "じゃ") and last.reading == "あり" and tokens[start].tag.startswith(tags.FUNCTION_WORD):
            return self._match(_COPULA)  # JMdict has ではない, but no polite form of it
        if after and last.tag == after.tag == tags.NUMERAL:
            return None
        misheard, is_cut_short = None, after and last.tag != tags.MAIN_NA_ADJECTIVE and is_ending(last, after)
        for found, frozen in self._candidates(last, front):
            if frozen and is_cut_short and found.row.reading != "ので":
                continue
            run, spelt = tokens[start:end], set(kanji_in(found.row.spelling))
            if not spelt.issuperset(kanji_in("".join(map(_as_written, run)))):
                continue  # the writer's kanji decide
            if run[0].tag.startswith(tags.FUNCTION_WORD) or is_grammar(tokens, start):
                if _is_grammar_word(tokens, start, end, found.row):
                    return found
            elif all(token.tag.startswith(_NOMINAL) for token in run):
                if self._agrees(run, found.row, spelt) or _adds_kanji(run, found.row, spelt):
                    return found
                misheard = misheard or (found if _is_misheard(run, found.row, spelt) else None)
            elif _is_alone(tokens, start, end, found.row) or (
                self._agrees(run, found.row, spelt) and _is_set_phrase(tokens, start, end, found.row, frozen)
            ):
                return found
        return misheard

    def _candidates(self, last: Token, front: str) -> Iterator[tuple[Match, bool]]:
        """The words that are read so, and whether each has the last token frozen as it is, as すみません has."""
        if last.inflection:
            word = Headword(*headword(last))
            for verb in word, *plain_verbs(word):
                for row in self._read(front + verb.reading):
                    if row.kinds & _PREDICATES:
                        yield Match(row, verb is not word), False
        for row in self._read(front + last.reading):
            yield Match(row), True

    def _agrees(self, run: Sequence[Token], row: Row, spelt: set[str]) -> bool:
        """Whether the word is made of these very words: 事 is in こと|が|できる, but こと|に is not 殊に."""
        guessed = "".join([token.kanji for token in run])
        parts = filter(None, [self._match(headword(token)) for token in run])
        own = guessed + "".join(r.spelling for p, _ in parts for r in self._read(p.reading) if r.entry == p.entry)
        foreign = has_katakana(row.spelling) and not has_katakana(guessed)  # これ|ら is not コレラ
        return not foreign and set(kanji_in(guessed)) <= spelt <= set(own)


def _as_written(token: Token) -> str:
    """Digits count as kanji: 4|月 is 四月, but 年|3 is not 年産."""
    return in_kanji(int(token.surface)) if token.surface.isdecimal() and len(token.surface) < 9 else token.surface


def _adds_kanji(run: Sequence[Token], row: Row, spelt: set[str]) -> bool:
    """Whether a noun only has more kanji than its parts were given: え|文字 for 絵文字."""
    guessed = set(kanji_in("".join([token.kanji for token in run])))
    return bool(guessed) and guessed <= spelt and row.rank >= COMMON


def _is_misheard(run: Sequence[Token], row: Row, spelt: set[str]) -> bool:
    """Whether nouns are likelier one word than the homophones chosen for them: 保険|省 for 保険証."""
    shared = spelt.intersection("".join([token.kanji for token in run]))
    is_likely = row.rank >= COMMON or len(shared) > 1
    if not (is_likely and row.kinds & _NOUNS) or any(token.tag == tags.NUMERAL for token in run[1:]):
        return False
    if run[0].tag == tags.NUMERAL and run[1].tag in tags.COUNTERS:
        return False
    return bool(shared) or not run[0].tag.startswith((*tags.ADVERBIAL, tags.NUMERAL, tags.PERSON))


def _is_grammar_word(tokens: Sequence[Token], start: int, end: int, row: Row) -> bool:
    """について and ので anywhere; でも and だから where no word stands before them."""
    if row.reading in _EXPLAINING:
        return tokens[start].tag == tags.NOMINALISER and not (end < len(tokens) and is_grammar(tokens, end))
    if not row.in_kana and row.rank < COMMON:
        return False
    if not start and row.kinds & _CONJUNCTION:
        return True
    is_word = row.kinds & (_EXPRESSION | _CONJUNCTION) or (row.in_kana and not row.kinds & (_NOUNS | _MODIFIERS))
    return bool(is_word) and any(is_grammar(tokens, at) for at in range(start, end))


def _is_alone(tokens: Sequence[Token], start: int, end: int, row: Row) -> bool:
    """Whether a greeting or a conjunction is all that its clause says: はじめまして。"""
    if not (_is_edge(tokens, start - 1) and _is_edge(tokens, end)):
        return False
    if row.kinds & (_INTERJECTION | _CONJUNCTION):
        return row.rank >= COMMON or row.in_kana
    return row.kinds == _EXPRESSION and (
        row.rank >= COMMON or (row.reading.endswith(("まして", "ください")) and row.in_kana)
    )


def _is_set_phrase(tokens: Sequence[Token], start: int, end: int, row: Row, frozen: bool) -> bool:
    """Only common ones count, since JMdict also lists あめがふる and でんわをかける."""
    run, before = tokens[start:end], tokens[start - 1].tag if start else ""
    if row.rank < COMMON:
        return all(map(_binds, run, run[1:])) and row.kinds != _EXPRESSION and not is_ending(*run[-2:])
    if frozen and any(token.lemma_reading == "ます" for token in run):  # いただきます, but not after ごはんを
        return not all(map(is_ending, run, run[1:])) or (row.in_kana and before != tags.CASE_PARTICLE)
    if all(map(is_ending, run, run[1:])):  # つまらない and はたして, but not したい or そうです
        return not row.kinds & (_EXPRESSION | _INTERJECTION | VERBS) and run[-1].lemma_reading in ("ない", "て", "ず")
    if not (frozen and run[-1].tag.startswith(tags.FUNCTION_WORD)):
        return True  # きにいる, もういちど
    if row.kinds & _CONJUNCTION:
        return _is_edge(tokens, start - 1) and run[-1].reading == "から"
    takes_particle = run[0].tag == tags.PLAIN_NOUN and row.in_kana and bool(kanji_in(run[0].kanji))  # 本|の, not ほんの
    return bool(row.kinds & _MODIFIERS) and not takes_particle


def _is_edge(tokens: Sequence[Token], at: int) -> bool:
    return not 0 <= at < len(tokens) or tokens[at].tag.startswith(tags.PUNCTUATION)


def _binds(token: Token, following: Token) -> bool:
    """Whether two words can be one, however rare: たべ|はじめる and わたし|ども, but not あめ|ふる."""
    if following.tag.startswith(tags.SUFFIX) or token.tag == tags.PREFIX:
        return True
    is_stem = token.inflection.endswith(("連用形-一般", "語幹-一般")) and not token.reading.endswith("く")
    return is_stem and not following.tag.startswith(tags.FUNCTION_WORD)
