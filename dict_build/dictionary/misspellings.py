"""Beginners' misspellings of the common words, as further spellings that cost more."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kanaseg.grammar.misspellings import PENALTIES
from kanaseg.model.lexicon import KNOWN, Entry
from kanaseg.text.script import H_ROW, P_ROW, UNVOICED, VOICED, is_hiragana, katakana

_LEAST_EXPECTED, _LARGE_TEXT = 0.04, 5e7  # a misspelling is listed if so many words would hold it so often
# and if it is no rarer than this beside the same kana spelt right. Context seldom makes up more, and short
# misspellings of rare words would otherwise double MeCab's work.
_LEAST_BESIDE_RIGHT = 1e-4
_PARTICLES = {"は": "わ", "を": "お", "へ": "え"}
_A, _I, _U = "あかがさざただなはばぱまやらわゃぁ", "いきぎしじちぢにひびぴみりぃ", "うくぐすずつづぬふぶぷむゆるゅぅ"
_E, _O = "えけげせぜてでねへべぺめれぇ", "おこごそぞとどのほぼぽもよろょぉ"
_B = "ばびぶべぼ"
_LONG = f"(?<=[{_O}])[うお]|(?<=[{_U}])う|(?<=[{_E}])[いえ]|(?<=[{_A}])あ|(?<=[{_I}])い"


def _swaps(old: str, new: str) -> list[tuple[str, str]]:
    return list(zip(old, new, strict=True))


# For each kind of mistake, patterns and what the learner writes in their place.
_RULES = {
    "long-vowel-dropped": [(f"{_LONG}|(?<=.)ー", "")],
    "long-vowel-by-sound": [
        (f"(?<=[{_O}])う", "お"),
        (f"(?<=[{_E}])い", "え"),
        (f"(?<=[{_O}])お", "う"),
        (_LONG, "ー"),
        *((f"(?<=[{row}])ー", row[0]) for row in (_A, _I, _U, _E, _O)),
    ],
    "long-vowel-added": [(f"(?<=[{_O[1:]}ゅ])(?![うおーっん])", "う"), (f"(?<=[{_E[1:]}])(?![いえーっん])", "い")],
    "small-tsu-dropped": [("っ", "")],
    "small-tsu-added": [(f"(?<=[^っんー])(?=[{UNVOICED[:15]}{P_ROW}])", "っ")],
    "small-kana-large": _swaps("ゃゅょっぁぃぅぇぉ", "やゆよつあいうえお"),
    "voicing-mark-dropped": _swaps(VOICED + P_ROW, UNVOICED + H_ROW),
    "voicing-mark-added": _swaps(UNVOICED + H_ROW, VOICED + P_ROW),
    "voicing-mark-swapped": _swaps(_B + P_ROW, P_ROW + _B),
    "ji-zu": _swaps("じぢずづ", "ぢじづず"),
    "n-dropped": [("(?<=.)ん", "")],
}
_COMPILED = {kind: [(re.compile(pattern), new) for pattern, new in rules] for kind, rules in _RULES.items()}
_EVERYWHERE = ("long-vowel-by-sound", "small-kana-large")  # a habit, so こーひー becomes こおひい


def misspelt(reading: str, tag: str, pronunciation: str) -> Iterator[tuple[str, str]]:
    """Each misspelling of a word, and its kind."""
    if reading in _PARTICLES and tag.startswith("助詞"):
        yield _PARTICLES[reading], "particle"
    elif pronunciation.endswith("ワ") and reading.endswith("は"):  # こんにちは
        yield reading[:-1] + "わ", "particle"
    yield from ((spelling, kind) for spelling, kind in _by_rule(reading) if len(spelling) > 1)


def _by_rule(reading: str) -> Iterator[tuple[str, str]]:
    for kind, rules in _COMPILED.items():
        habit = reading
        for pattern, new in rules:
            for match in pattern.finditer(reading):
                yield reading[: match.start()] + new + reading[match.end() :], kind
                if kind in _EVERYWHERE and habit[match.start()] == match[0]:
                    habit = habit[: match.start()] + new + habit[match.end() :]
        if habit != reading:
            yield habit, kind


def misspellings(entries: Sequence[Entry]) -> Iterator[tuple[str, int, str]]:
    """Each misspelling, its entry's number and its kind."""
    weights: dict[str, float] = defaultdict(float)
    for entry in entries:
        weights[entry.reading] += entry.weight
    total = sum(weights.values())
    least = _LEAST_EXPECTED * min(total / _LARGE_TEXT, 1)

    def if_right(text: str) -> float:
        """About how often the text is one word or two."""
        pairs = (weights.get(text[:at], 0) * weights.get(text[at:], 0) for at in range(1, len(text)))
        return weights.get(text, 0) + sum(pairs) / total

    for number, entry in enumerate(entries):
        reading, word, weight = entry.reading, entry.words[0], entry.weight
        if entry.kind != KNOWN or not is_hiragana(reading) or (weight <= 1 and reading not in _PARTICLES):
            continue
        found: dict[str, str] = {}
        for spelling, kind in misspelt(reading, word.tag, word.pronunciation):
            expected = weight * math.exp(-PENALTIES[kind])
            if kind == "particle" or (expected >= least and expected >= _LEAST_BESIDE_RIGHT * if_right(spelling)):
                found.setdefault(spelling, kind)
        for spelling, kind in found.items():
            yield spelling, number, kind
            if word.kanji == katakana(reading) and len(spelling) > 2:
                yield katakana(spelling), number, kind
