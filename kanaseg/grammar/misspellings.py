"""Beginners' usual misspellings of kana. The dictionary lists them for common words, and `check` names them."""

import re
from collections.abc import Iterator

from kanaseg.grammar import tags
from kanaseg.text.script import H_ROW, P_ROW, UNVOICED, VOICED

PARTICLES_BY_SOUND = {"は": "わ", "を": "お", "へ": "え"}
SMALL, LARGE = "ゃゅょっぁぃぅぇぉ", "やゆよつあいうえお"
_A, _I, _U = "あかがさざただなはばぱまやらわゃぁ", "いきぎしじちぢにひびぴみりぃ", "うくぐすずつづぬふぶぷむゆるゅぅ"
_E, _O = "えけげせぜてでねへべぺめれぇ", "おこごそぞとどのほぼぽもよろょぉ"
BY_VOWEL = _A, _I, _U, _E, _O
LONG_VOWEL = f"(?<=[{_O}])[うお]|(?<=[{_U}])う|(?<=[{_E}])[いえ]|(?<=[{_A}])あ|(?<=[{_I}])い"
_B = "ばびぶべぼ"


def _swaps(old: str, new: str) -> list[tuple[str, str]]:
    return list(zip(old, new, strict=True))


# For each kind of mistake, patterns and what the learner writes in their place.
_RULES = {
    "long-vowel-dropped": [(f"{LONG_VOWEL}|(?<=.)ー", "")],
    "long-vowel-by-sound": [
        (f"(?<=[{_O}])う", "お"),
        (f"(?<=[{_E}])い", "え"),
        (f"(?<=[{_O}])お", "う"),
        (LONG_VOWEL, "ー"),
        *((f"(?<=[{row}])ー", row[0]) for row in BY_VOWEL),
    ],
    "long-vowel-added": [(f"(?<=[{_O[1:]}ゅ])(?![うおーっん])", "う"), (f"(?<=[{_E[1:]}])(?![いえーっん])", "い")],
    "small-tsu-dropped": [("っ", "")],
    "small-tsu-added": [(f"(?<=[^っんー])(?=[{UNVOICED[:15]}{P_ROW}])", "っ")],
    "small-kana-large": _swaps(SMALL, LARGE),
    "voicing-mark-dropped": _swaps(VOICED + P_ROW, UNVOICED + H_ROW),
    "voicing-mark-added": _swaps(UNVOICED + H_ROW, VOICED + P_ROW),
    "voicing-mark-swapped": _swaps(_B + P_ROW, P_ROW + _B),
    "ji-zu": _swaps("じぢずづ", "ぢじづず"),
    "n-dropped": [("(?<=.)ん", "")],
}
_COMPILED = {kind: [(re.compile(pattern), new) for pattern, new in rules] for kind, rules in _RULES.items()}
_BY_WRITTEN: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
for _kind, _rules in _COMPILED.items():
    for _pattern, _new in _rules:
        _BY_WRITTEN.setdefault(_new, []).append((_kind, _pattern))
_EVERYWHERE = ("long-vowel-by-sound", "small-kana-large")  # a habit, so こーひー becomes こおひい


def misspelt(reading: str, tag: str, pronunciation: str) -> Iterator[tuple[str, str]]:
    """Each misspelling of a word, and its kind."""
    if reading in PARTICLES_BY_SOUND and tag.startswith(tags.PARTICLE):
        yield PARTICLES_BY_SOUND[reading], "particle"
    elif pronunciation.endswith("ワ") and reading.endswith("は"):  # こんにちは
        yield reading[:-1] + "わ", "particle"
    yield from ((spelling, kind) for spelling, kind in _by_rule(reading) if len(spelling) > 1)


def kind_of(before: str, meant: str, written: str, after: str) -> str | None:
    """The kind of the rule that puts `written` for `meant`, between two kana of a word, if there is one."""
    for kind, pattern in _BY_WRITTEN.get(written, ()):
        if (match := pattern.match(before + meant + after, len(before))) and match[0] == meant:
            return kind
    return None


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
