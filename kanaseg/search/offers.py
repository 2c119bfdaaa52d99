"""The tidy spellings that drawn-out, spoken and other untidy kana may stand for. `respelling` chooses among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from kanaseg.grammar import tags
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
from kanaseg.text.spelling import Edit

WAVES = "〜~"
_KANA = f"{HIRAGANA}{KATAKANA}"
_can_double = re.compile(f"[{UNVOICED[:15]}{P_ROW}]").match
_A, _I, _U, _E, _O = VOWELS.values()
_EXCLAIMED = *tags.PREDICATES, tags.AUXILIARY, tags.INTERJECTION, tags.ADVERB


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
    if marks[0] in WAVES:  # after a word it is a sign of its own, as in ろくじ〜しちじ, and no word holds this one
        yield Offer(Edit(start, end, "…"), "sign")
    if not (vowel := vowel_of(before)):
        return
    if marks != "ー" and marks[0] not in "ぁぃぅぇぉ":
        yield Offer(Edit(start, end, "ー"), "drawn-out")
    for new in {"え": "えい", "お": "おう"}.get(vowel, vowel):  # in a noun, a lone ー is a misspelling: せんせー
        yield Offer(
            Edit(start, end, new),
            "small vowel" if marks in "ぁぃぅぇぉ" else "long vowel",
            _EXCLAIMED if marks == "ー" else (),
        )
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


def _spoken(match: re.Match[str]) -> list[Offer]:
    standard, tag = _STANDARD[match[0]]
    return [Offer(Edit(*match.span(), standard), "spoken", (tag,))]


def _to(kind: str, *spellings: str) -> Callable[[re.Match[str]], Iterable[Offer]]:
    return lambda match: (Offer(Edit(*match.span(), new), kind) for new in spellings if new != match[0])


def _through(kind: str, change: Callable[[str], str]) -> Callable[[re.Match[str]], Iterable[Offer]]:
    return lambda match: [Offer(Edit(*match.span(), change(match[0])), kind)]


Rules = Sequence[tuple[re.Pattern[str], Callable[[re.Match[str]], Iterable[Offer]]]]
_SMALL = "|".join(
    f"(?<=[{row}]){small}" for row, small in zip((_A, _I + _E, _U + _O, _E, _O), "ぁぃぅぇぉ", strict=True)
)
# These apply only in a step that the lattice found odd, so that tidy text pays nothing for them.
IF_ODD: Rules = [
    (
        re.compile(f"(?:(?<=[{_KANA}{KANJI}])[ー{WAVES}]|{_SMALL})[ー{WAVES}ぁぃぅぇぉ]*(?:[っッ]+(?![{_KANA}]))?"),
        _drawn_out,
    ),
    (re.compile(f"(?<=[{HIRAGANA}{KANJI}])[っッ]+"), _emphatic),
    (re.compile(f"(?<=[{_KANA}])[{DASHES}](?![{DASHES}])"), _to("dash", "ー")),
    (re.compile(f"[{KATAKANA}][{KATAKANA}ー]*"), _through("katakana", hiragana)),
]
_STANDARD = {
    "っ": ("る", tags.VERB),
    "へん": ("ない", tags.AUXILIARY),
    "ひん": ("ない", tags.AUXILIARY),
    "ねん": ("よ", tags.PARTICLE),
    "やねん": ("だよ", tags.PARTICLE),
    "せ": ("そう", tags.ADVERB),
}
_CLOSE = f"(?![{HIRAGANA}](?<![でけなか]))"
_SPOKEN = re.compile(  # each choice begins with a letter, which `re` can search for quickly
    "っ(?:(?<=[てで][みくやあ]っ)|(?<=うすっ))(?=か|ぞ|けど)|せ(?=や[かけなね])"
    f"|へん(?<=[{_A}{_I}{_E}]へん)(?<!たいへん)|ひん(?<=[{_I}]ひん)|やねん{_CLOSE}|ねん(?<=[るうくいん]ねん){_CLOSE}"
)
may_be_spoken = _SPOKEN.search
ALWAYS: Rules = [(_SPOKEN, _spoken)]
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
IN_ROMAJI: Rules = [
    (
        re.compile(f"(?<! )(?:{'|'.join(sorted(_OTHER_ROMAJI, key=len, reverse=True))})|(?<= )[ちぢ]"),
        _through("romaji", _OTHER_ROMAJI.__getitem__),
    ),
    (re.compile(f"(?<=[{HIRAGANA}])-"), _to("dash", "ー", "", " ")),
]


def offers(text: str, rules: Rules, where: Sequence[bool] | None = None) -> list[list[Offer]]:
    """For each place that a rule matches, what it offers. `where` marks the characters that may be respelt."""
    matches = ((match, offer) for pattern, offer in rules for match in pattern.finditer(text))
    return [[*offer(match)] for match, offer in matches if where is None or any(where[match.start() : match.end()])]
