"""Reads drawn-out, spoken and other untidy kana as the tidy kana that the model knows.

Each rule offers other spellings for a few characters. The lattice takes one if it saves more than its kind's penalty.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, product
from typing import Literal, NamedTuple

from kanaseg.grammar import tags
from kanaseg.memo import Memo
from kanaseg.model.lexicon import NAT, Homophone
from kanaseg.model.model import Model
from kanaseg.search.chunks import BEST_PATH, chunks
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, Step
from kanaseg.search.user_words import UserWords
from kanaseg.text.script import (
    DASHES,
    HIRAGANA,
    KANJI,
    KATAKANA,
    P_ROW,
    UNVOICED,
    VOWELS,
    hiragana,
    vowel_of,
    with_vowel,
)
from kanaseg.text.spelling import Edit, Spelling

Script = Literal["hiragana", "katakana", "romaji"]  # that a sentence was written in
_REACH = 8  # characters on each side of a doubt that the lattice sees
_NEAR, _TOGETHER = 4, 2  # doubts this near each other, as in こ〜ひ〜, are weighed together, so many at a time
_WAVES = "〜~"
_KANA = f"{HIRAGANA}{KATAKANA}"
_has_mark = re.compile(f"[ー{_WAVES}ぁぃぅぇぉ]").search
_can_double = re.compile(f"[{UNVOICED[:15]}{P_ROW}]").match
_A, _I, _U, _E, _O = VOWELS.values()
_EXCLAIMED = *tags.PREDICATES, tags.AUXILIARY, tags.INTERJECTION
_NOUNS = tags.NOUN, tags.SUFFIX, tags.PREFIX, tags.SYMBOL


class Offer(NamedTuple):
    edit: Edit
    kind: str  # names its penalty
    tags: tuple[str, ...] = ()  # if there are any, its word must have one of these

    @property
    def spoken(self) -> bool:
        return self.kind == "spoken"


def _drawn_out(match: re.Match[str]) -> Iterator[Offer]:
    """A mark is nothing, or a long vowel, or the end of an adjective as in うめー and さみー."""
    (start, end), marks = match.span(), match[0]
    before = hiragana(match.string[start - 1])
    yield Offer(Edit(start, end, ""), "drawn-out")
    if marks[0] in _WAVES:  # after a word it is a sign of its own, as in ろくじ〜しちじ, and no word holds this one
        yield Offer(Edit(start, end, "…"), "sign")
    if not (vowel := vowel_of(before)):
        return
    if marks != "ー":
        yield Offer(Edit(start, end, "ー"), "drawn-out")
    for new in {"え": "えい", "お": "おう"}.get(vowel, vowel):  # in a noun, a lone ー is a misspelling: せんせー
        yield Offer(Edit(start, end, new), "long vowel", _EXCLAIMED if marks == "ー" else ())
    for row in {"え": "あお", "い": "う"}.get(vowel, ""):
        yield Offer(Edit(start - 1, end, with_vowel(before, row) + "い"), "spoken", (tags.ADJECTIVE, tags.AUXILIARY))


def _emphatic(match: re.Match[str]) -> Iterator[Offer]:
    """Where っ could be a doubled consonant, as in わたっし, it is a misspelling unless the word is one to stress."""
    doubles = len(match[0]) == 1 and _can_double(match.string, match.end())
    yield Offer(
        Edit(*match.span(), ""), "emphasis", (tags.ADJECTIVE, tags.ADVERB, tags.NA_ADJECTIVE) if doubles else ()
    )
    if len(match[0]) > 1:
        yield Offer(Edit(*match.span(), "っ"), "emphasis")


def _to(kind: str, *spellings: str) -> Callable[[re.Match[str]], Iterable[Offer]]:
    return lambda match: (Offer(Edit(*match.span(), new), kind) for new in spellings if new != match[0])


def _through(kind: str, change: Callable[[str], str]) -> Callable[[re.Match[str]], Iterable[Offer]]:
    return lambda match: [Offer(Edit(*match.span(), change(match[0])), kind)]


_Rules = Sequence[tuple[re.Pattern[str], Callable[[re.Match[str]], Iterable[Offer]]]]
_SMALL = "|".join(
    f"(?<=[{row}]){small}" for row, small in zip((_A, _I + _E, _U + _O, _E, _O), "ぁぃぅぇぉ", strict=True)
)
# These apply only in a step that the lattice found odd, so that tidy text pays nothing for them.
_IF_ODD: _Rules = [
    (
        re.compile(f"(?:(?<=[{_KANA}{KANJI}])[ー{_WAVES}]|{_SMALL})[ー{_WAVES}ぁぃぅぇぉ]*(?:[っッ]+(?![{_KANA}]))?"),
        _drawn_out,
    ),
    (re.compile(f"(?<=[{HIRAGANA}{KANJI}])[っッ]+"), _emphatic),
    (re.compile(f"(?<=[{_KANA}])[{DASHES}](?![{DASHES}])"), _to("dash", "ー")),
    (re.compile(f"[{KATAKANA}][{KATAKANA}ー]*"), _through("katakana", hiragana)),
]
_STANDARD = {"っ": "る", "へん": "ない", "ひん": "ない", "ねん": "よ", "やねん": "だよ", "せ": "そう"}
_CLOSE = f"(?![{HIRAGANA}](?<![でけなか]))"
_SPOKEN = re.compile(  # each choice begins with a letter, which `re` can search for quickly
    "っ(?:(?<=[てで][みくやあ]っ)|(?<=うすっ))(?=か|ぞ|けど)|せ(?=や[かけなね])"
    f"|へん(?<=[{_A}{_I}{_E}]へん)|ひん(?<=[{_I}]ひん)|やねん{_CLOSE}|ねん(?<=[るうくいん]ねん){_CLOSE}"
)
_ALWAYS: _Rules = [(_SPOKEN, _through("spoken", _STANDARD.__getitem__))]
_OTHER_ROMAJI = {
    "ち": "てぃ",
    "ぢ": "でぃ",
    "ぢゅ": "でゅ",
    "にゃ": "んや",
    "にゅ": "んゆ",
    "にょ": "んよ",
    "を": "うぉ",
}
_OTHER_ROMAJI |= {kana: f"ん{vowel}" for kana, vowel in zip("なにぬねの", "あいうえお", strict=True)}
_OTHER_ROMAJI |= {f"ん{kana}": other for kana, other in _OTHER_ROMAJI.items() if other[0] == "ん"}
_IN_ROMAJI: _Rules = [
    (
        re.compile(f"(?<! )(?:{'|'.join(sorted(_OTHER_ROMAJI, key=len, reverse=True))})|(?<= )[ちぢ]"),
        _through("romaji", _OTHER_ROMAJI.__getitem__),
    ),
    (re.compile(f"(?<=[{HIRAGANA}])-"), _to("dash", "ー", "", " ")),
]


def doubts(text: str, found_chunks: Sequence[Chunk], romaji: bool) -> list[list[Offer]]:
    """The offers for each place that may be spelt otherwise, in order."""
    steps = [step for chunk in found_chunks for step in chunk.paths[0].steps]
    rules = [*_ALWAYS, *_IN_ROMAJI] if romaji else _ALWAYS
    found = [[*offer(match)] for pattern, offer in rules for match in pattern.finditer(text)]
    if True in [step.odd for step in steps]:
        odd = [step.odd for step in steps for _ in step.text]
        matches = ((match, offer) for pattern, offer in _IF_ODD for match in pattern.finditer(text))
        found += [[*offer(match)] for match, offer in matches if any(odd[match.start() : match.end()])]
    return sorted(filter(None, found))


class Respeller:
    def __init__(self, model: Model, lattice: Lattice, by_sound: Lattice, words: UserWords | None) -> None:
        self._word, self._penalties, self._words = (
            model.part(_commonest_words).__getitem__,
            model.settings.respelling,
            words,
        )
        self._lattice, self._by_sound = lattice, by_sound

    def reading(self, text: str, doubts: list[list[Offer]], script: Script) -> tuple[Lattice, list[Offer]]:
        """The lattice and the offers that explain a sentence best. Romaji is always written by sound."""
        if script == "romaji":
            return self._by_sound, self._chosen(self._by_sound, text, doubts)
        readings = {lattice: self._chosen(lattice, text, doubts) for lattice in (self._lattice, self._by_sound)}
        return min(readings.items(), key=lambda reading: self._total(text, script, *reading))

    def _total(self, text: str, script: Script, lattice: Lattice, offers: list[Offer]) -> float:
        respelt = Spelling.of(text).edited(offer.edit for offer in offers).text
        cost = sum(chunk.paths[0].cost for chunk in chunks(respelt, lattice, BEST_PATH, self._words))
        kinds = [offer.kind for offer in offers] + [f"{script} by sound"] * (lattice is not self._lattice)
        return cost + NAT * sum(map(self._penalties.__getitem__, kinds))

    def _chosen(self, lattice: Lattice, text: str, doubts: list[list[Offer]]) -> list[Offer]:
        """The offers that pay, in order."""
        taken: list[Offer] = []
        for group in _groups(doubts):
            start, end = min(o.edit.start for o in group[0]), max(o.edit.end for offers in group for o in offers)
            window = max(start - _REACH, 0), end + _REACH
            earlier = [offer for offer in taken[-_REACH:] if offer.edit.end > window[0]]
            choices = ([*earlier, *filter(None, some)] for some in product(*([None, *offers] for offers in group)))
            taken += min(choices, key=lambda offers: self._cost(lattice, text, window, offers))[len(earlier) :]
        return taken

    def _cost(self, lattice: Lattice, text: str, window: tuple[int, int], offers: list[Offer]) -> float:
        """Of a window on the text, with the offers taken."""
        done = min([window[0], *(offer.edit.start for offer in offers[:1])])
        respelt, ends = "", []
        for (start, end, new), _, _ in offers:
            if start < done:  # they overlap
                return math.inf
            respelt += text[done:start] + new
            ends.append(len(respelt))
            done = end
        respelt += text[done : window[1]]
        path, lost = lattice.best(respelt.strip()), len(respelt) - len(respelt.lstrip())
        places = [*accumulate([len(step.text) for step in path.steps], initial=lost)][1:]
        # The lexicon has some drawn-out words as words of their own, such as よーく, and the plain ones are wanted.
        styled = [step for step in path.steps if step.odd and self._is_styled(step.entry)]
        cost = path.cost + NAT * self._penalties["styled"] * len(styled)
        for offer, end in zip(offers, ends, strict=True):
            at = min(bisect_left(places, end), len(places) - 1)
            cost += NAT * self._penalty(
                offer, text[offer.edit.start : offer.edit.end], path.steps[at], places[at] == end
            )
        return cost

    def _is_styled(self, entry: int) -> bool:
        word = self._word(entry)
        return bool(_has_mark(word.reading)) and not word.tag.startswith(tags.NOUN)

    def _penalty(self, offer: Offer, old: str, step: Step, ends_step: bool) -> float:
        """`step` is the one that the offer falls in."""
        tag = self._word(step.entry).tag
        if offer.tags and (step.mistake or not tag.startswith(offer.tags)):
            return math.inf
        if not offer.edit.new and old[0] in _WAVES and ends_step:
            return math.inf
        # Nouns are seldom drawn out, and きー is likelier to be a loanword than 木.
        in_noun = offer.kind == "drawn-out" and len(old) == 1 and tag.startswith(_NOUNS)
        return self._penalties["drawn-out noun" if in_noun else offer.kind]


def _commonest_words(model: Model) -> Memo[int, Homophone]:
    return Memo(lambda entry: model.lexicon.words(entry)[0])


def _groups(doubts: list[list[Offer]]) -> Iterator[list[list[Offer]]]:
    group: list[list[Offer]] = []
    for offers in doubts:
        if group and (len(group) == _TOGETHER or offers[0].edit.start > group[-1][0].edit.end + _NEAR):
            yield group
            group = []
        group.append(offers)
    if group:
        yield group
