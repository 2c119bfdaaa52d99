"""Names the slips that turn the word that was meant into what was written."""

import math
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from kanaseg.checker.mistake import KINDS
from kanaseg.checker.proposal import shared_ends
from kanaseg.grammar.misspellings import BY_VOWEL, LARGE, PARTICLES_BY_SOUND, SMALL, kind_of
from kanaseg.text.script import hiragana

FOR_KATAKANA = dict(zip("一力口工二卜夕八才千-―‐−–—", "ーカロエニトタハオチーーーーーー", strict=True))
_JOINING = frozenset("ゃゅょャュョァィゥェォ")
_ALIKE = "ソンリ シツン クケタワ ワウフ スヌ コユ アマ チテ ルレ ジヅ ゾン ぬめ ねれわ るろ はほ さちき ちら いり あお"
_BY_CONSONANT = "あいうえお かきくけこ がぎぐげご さしすせそ ざじずぜぞ たちつてと だぢづでど なにぬねの はひふへほ"
_BY_CONSONANT += " ばびぶべぼ ぱぴぷぺぽ まみむめも やゆよ ゃゅょ らりるれろ ぁぃぅぇぉ"
_NEAR_SOUNDS = "すつ しち ずつ らだ れで ろど じち おわ おを んむ んぬ んな んに ふほ つっ うっ くっ"
# By the character that is written and the one that was meant. A later row overrules an earlier one.
_CHANGES = {
    pair: name
    for name, groups in {
        "consonant": BY_VOWEL,
        "vowel": _BY_CONSONANT.split(),
        "near-sound": _NEAR_SOUNDS.split(),
    }.items()
    for group in groups
    for pair in permutations(group, 2)
} | dict.fromkeys(zip(SMALL, LARGE, strict=True), "large-kana-small")
_LOOK_ALIKES = {*FOR_KATAKANA.items(), *(pair for group in _ALIKE.split() for pair in permutations(group, 2))}
# Roughly how unlikely each slip is, in nats. This only screens proposals: the judge has fitted weights of its own.
_PENALTIES = {
    name: penalty
    for penalty, names in {
        4.0: "particle long-vowel-dropped long-vowel-by-sound",
        5.0: "small-tsu-dropped small-kana-large voicing-mark-dropped voicing-mark-swapped ji-zu n-dropped",
        6.0: "look-alike large-kana-small voicing-mark-added long-vowel-added bar-added",
        7.0: "small-tsu-added vowel near-sound swapped doubled vowel-missing vowel-extra",
        8.5: "consonant missing extra",
        10.0: "other",
    }.items()
    for name in names.split()
}
LEAST_PENALTY = min(_PENALTIES.values())
_FURTHER = 0.6  # of its penalty, for each slip but a word's worst: one who slips is likely to slip again
_KINDS = {"large-kana-small": "small-kana-large", "bar-added": "long-vowel-added"} | {kind: kind for kind in KINDS}


class Slip(NamedTuple):
    name: str
    written: str
    meant: str
    before: str  # the syllable before it, in the word that was meant

    @property
    def kind(self) -> str:
        return _KINDS.get(self.name, "misspelling")


@lru_cache(1 << 15)
def slips(written: str, meant: str, most: int = 4) -> tuple[float, list[Slip]]:
    """The penalty of the likeliest among the fewest slips, and those in order. It is infinite past `most` slips."""
    head, tail = shared_ends(written, meant)
    old, new = written[head : len(written) - tail], meant[head : len(meant) - tail]
    if max(len(old), len(new)) == 1 or (len(old) == 2 and old == new[::-1]):
        slip = _slip(meant, head, old, new)
        return _PENALTIES[slip.name], [slip]
    # Each character that the other lacks takes a slip, which rules out most words without a search.
    fewest = max(len([c for c in old if c not in new]), len([c for c in new if c not in old]), abs(len(old) - len(new)))
    for count in range(max(fewest, 2), most + 1):
        if ways := _edits(old, new, head, count):
            return min([_priced([_slip(meant, *edit) for edit in way]) for way in ways])
    return math.inf, []


def _edits(old: str, new: str, at: int, most: int) -> list[tuple[tuple[int, str, str], ...]]:
    """The ways to make `old` of `new` with so many edits. Each edit has its place in `new`, which starts at `at`."""
    while old[:1] == new[:1]:
        if not old:
            return [()]
        old, new, at = old[1:], new[1:], at + 1
    if not most or abs(len(old) - len(new)) > most:
        return []
    sizes = [(1, 1), (1, 0), (0, 1)] + [(2, 2)] * (len(old) > 1 and old[:2] == new[1::-1])
    return [
        ((at, old[:a], new[:b]), *rest)
        for a, b in sizes
        if a <= len(old) and b <= len(new)
        for rest in _edits(old[a:], new[b:], at + b, most - 1)
    ]


def _slip(word: str, at: int, written: str, meant: str) -> Slip:
    return _named(word[at - 2 if at > 1 else 0 : at], meant, written, word[at + len(meant) :][:1])


@lru_cache(1 << 16)
def _named(before: str, meant: str, written: str, after: str) -> Slip:
    syllable = before if before[-1:] in _JOINING else before[-1:]
    return Slip(_name(before[-1:], meant, written, after), written, meant, syllable)


def _priced(made: list[Slip]) -> tuple[float, list[Slip]]:
    penalties = [_PENALTIES[slip.name] for slip in made]
    return _FURTHER * sum(penalties) + (1 - _FURTHER) * max(penalties), made


def _name(before: str, meant: str, written: str, after: str) -> str:
    old, new = hiragana(written), hiragana(meant)
    if PARTICLES_BY_SOUND.get(meant) == written and not after:
        return "particle"
    if kind := kind_of(hiragana(before), new, old, hiragana(after)):
        return kind
    if not old:
        return "vowel-missing" if new in "あいうえおゃゅょぃぇ" else "missing"
    if not new:
        name = "doubled" if written in (before, after) else "vowel-extra" if old in "あいうえおん" else "extra"
        return {"ー": "bar-added", "っ": "small-tsu-added"}.get(old, name)
    if old == new or (written, meant) in _LOOK_ALIKES:
        return "look-alike"
    return "swapped" if len(old) == 2 else _CHANGES.get((old, new), "other")
