"""Reads drawn-out, spoken and other untidy kana as the tidy kana that the model knows.

Each rule offers other spellings for a few characters. The lattice takes one if it saves more than its kind's penalty.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from kanaseg.grammar import tags
from kanaseg.model.lexicon import KNOWN, NAT
from kanaseg.model.model import Model
from kanaseg.search.chunks import BEST_PATH, chunks
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, Step
from kanaseg.search.user_words import UserWords
from kanaseg.text.script import DASHES, HIRAGANA, KANJI, KATAKANA, VOWELS, hiragana, vowel_of, with_vowel
from kanaseg.text.spelling import Edit, Spelling

_REACH = 8  # characters on each side of a doubt that the lattice sees
_NEAR, _TOGETHER = 4, 2  # doubts this near each other, as in こ〜ひ〜, are weighed together, so many at a time
_WAVES = "〜~"
_KANA = f"{HIRAGANA}{KATAKANA}"
_A, _I, _U, _E, _O = VOWELS.values()
_ENDINGS = *tags.PREDICATES, tags.AUXILIARY, tags.INTERJECTION


class Offer(NamedTuple):
    edit: Edit
    kind: str  # names its penalty
    ending: tuple[str, ...] = ()  # if there are any, it must end a word with one of these tags

    @property
    def spoken(self) -> bool:
        return self.kind == "spoken"


def _drawn_out(match: re.Match[str]) -> Iterator[Offer]:
    """A mark is nothing, or a long vowel, or the end of an adjective as in うめー and さみー."""
    (start, end), marks = match.span(), match[0]
    before = hiragana(match.string[start - 1])
    yield Offer(Edit(start, end, ""), "drawn-out")
    if not (vowel := vowel_of(before)):
        return
    if marks != "ー":
        yield Offer(Edit(start, end, "ー"), "drawn-out")
    for new in {"え": "えい", "お": "おう"}.get(vowel, vowel):  # a lone ー inside a word is a misspelling: せんせー
        yield Offer(Edit(start, end, new), "drawn-out", _ENDINGS if marks == "ー" else ())
    for row in {"え": "あお", "い": "う"}.get(vowel, ""):
        yield Offer(Edit(start - 1, end, with_vowel(before, row) + "い"), "spoken", (tags.ADJECTIVE, tags.AUXILIARY))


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
    (re.compile(f"(?<=[{HIRAGANA}{KANJI}])[っッ]+"), _to("emphasis", "", "っ")),
    (re.compile(f"(?<=[{_KANA}])[{DASHES}](?![{DASHES}])"), _to("dash", "ー")),
    (re.compile(f"[{KATAKANA}][{KATAKANA}ー]*"), _through("katakana", hiragana)),
]
_STANDARD = {
    "っ": "る",
    "へん": "ない",
    "ひん": "ない",
    "ねん": "よ",
    "やねん": "だよ",
    "せや": "そうだ",
    "やで": "だよ",
}
_SPOKEN = re.compile(
    "[っへひねせや](?:(?<=[てで][みくやあ]っ)(?=か|ぞ|けど)|(?<=うすっ)(?=か)"
    f"|(?<=[{_A}{_E}{_I}][へひ])ん(?!か[^っらもな])|(?<=[るうくい]ね|[てで]んね)ん(?![{HIRAGANA}](?<![でけな]))"
    "|(?<=や)ねん|(?<=せ)や(?=[かけなね]))"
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
        self._lexicon, self._penalties, self._words = model.lexicon, model.settings.respelling, words
        self._lattice, self._by_sound = lattice, by_sound

    def reading(self, text: str, doubts: list[list[Offer]], romaji: bool) -> tuple[Lattice, list[Offer]]:
        """The lattice and the offers that explain a sentence best. Romaji is always written by sound."""
        lattices = [self._by_sound] if romaji else [self._lattice, self._by_sound]
        readings = {lattice: self._chosen(lattice, text, doubts) for lattice in lattices}
        return min(readings.items(), key=lambda reading: self._total(text, *reading))

    def _total(self, text: str, lattice: Lattice, offers: list[Offer]) -> float:
        respelt = Spelling.of(text).edited(offer.edit for offer in offers).text
        cost = sum(chunk.paths[0].cost for chunk in chunks(respelt, lattice, BEST_PATH, self._words))
        return cost + self._penalty(offers) + NAT * self._penalties["by sound"] * (lattice is not self._lattice)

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

    def _penalty(self, offers: Iterable[Offer]) -> float:
        return NAT * sum(self._penalties[offer.kind] for offer in offers)

    def _cost(self, lattice: Lattice, text: str, window: tuple[int, int], offers: list[Offer]) -> float:
        done = min([window[0], *(offer.edit.start for offer in offers[:1])])
        respelt, ends = "", []
        for (start, end, new), _, _ in offers:
            if start < done:  # they overlap
                return float("inf")
            respelt += text[done:start] + new
            ends.append(len(respelt))
            done = end
        respelt += text[done : window[1]]
        path = lattice.best(respelt.strip() or "、")
        lost = len(respelt) - len(respelt.lstrip())
        by_end = dict(zip(accumulate([len(step.text) for step in path.steps]), path.steps, strict=True))
        fits = all(self._fits(text, offer, by_end.get(end - lost)) for offer, end in zip(offers, ends, strict=True))
        return path.cost + self._penalty(offers) if fits else float("inf")

    def _fits(self, text: str, offer: Offer, ended: Step | None) -> bool:
        """`ended` is the step that ends where the offer does, if one does."""
        if offer.ending:
            known = ended and ended.kind == KNOWN and not ended.mistake
            return bool(known and ended and self._lexicon.words(ended.entry)[0].tag.startswith(offer.ending))
        # Between words a wave dash is a sign of its own, as in ろくじ〜しちじ.
        return not (ended and not offer.edit.new and text[offer.edit.start] in _WAVES)


def _groups(doubts: list[list[Offer]]) -> Iterator[list[list[Offer]]]:
    group: list[list[Offer]] = []
    for offers in doubts:
        if group and (len(group) == _TOGETHER or offers[0].edit.start > group[-1][0].edit.end + _NEAR):
            yield group
            group = []
        group.append(offers)
    if group:
        yield group
