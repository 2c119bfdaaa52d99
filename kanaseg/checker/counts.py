"""Proposes the right reading wherever kana spell a number and its counter in a way that the rules do not."""

import re
from collections.abc import Iterator

from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.grammar.counters import COUNTERS, NUMERALS, Counter, readings
from kanaseg.grammar.numbers import in_kanji

# The counters of a first course. The others' wrong forms are mostly other words.
FIRST_COUNTERS = [
    *(
        Counter(written, COUNTERS[written])
        for written in "月 日 時間 時 分 年 人 本 匹 杯 階 足 歳 頭 泊 点 つ".split()
    ),
    *(
        Counter(*pair.split(":"))
        for pair in "個:こ 冊:さつ 週間:しゅうかん か月:かげつ 円:えん 枚:まい 台:だい".split()
    ),
]
_DIGITS = "一二三四五六七八九"


def _sounds() -> tuple[dict[str, str], dict[str, Counter]]:
    """Each way in which the rules ever read a numeral or a counter, but for the words that fuse the two."""
    numerals, counters = {NUMERALS[kanji]: kanji for kanji in _DIGITS + "十百千何"}, {"": Counter()}
    for counter in [*FIRST_COUNTERS, Counter("百", "ひゃく"), Counter("千", "せん")]:
        for number in *_DIGITS, "十", "百", "何":
            for *_, numeral, end in readings("百" * (number in _DIGITS) + number, counter):
                numerals.setdefault(numeral, number)
                if counter.written in NUMERALS:
                    numerals.setdefault(end, counter.written)
                elif end[1:] == counter.reading[1:] and len(end) == len(counter.reading):
                    counters.setdefault(end, counter)
    return numerals, counters


_NUMERALS, _SOUNDS = _sounds()


def _any(kanji: str) -> str:
    return "(?:{})".format("|".join(sorted((s for s, k in _NUMERALS.items() if k in kanji), key=len, reverse=True)))


_UNITS = "".join(f"(?:{_any(_DIGITS[1:])}?{_any(unit)})?" for unit in "千百十")
_NUMERAL = re.compile(_any(_DIGITS + "十百千何"))
_COUNT = re.compile(
    f"(?=(?:(?<![0-9.])([1-9][0-9]{{0,3}}|[{_DIGITS}十百何])|(?={_NUMERAL.pattern})(なん|{_UNITS}{_any(_DIGITS)}?))"
    f"({'|'.join(sorted(filter(None, _SOUNDS), key=len, reverse=True))}|(?<=ゃく|[せぜ]ん)))"
)


def proposals(passage: Passage) -> Iterator[Proposal]:
    right_until = 0
    for match in _COUNT.finditer(passage.text):
        figures, kana, sound = match.groups("")
        start, end, counter = match.start(), match.end(3), _SOUNDS[sound]
        if (
            not (figures or kana) or kana[0:1] in ("ぜ", "び", "ぴ") or end <= right_until
        ):  # ににち is right within じゅうににち
            continue
        parts = _NUMERAL.findall(kana)
        number = "".join(map(_NUMERALS.__getitem__, parts)) or (
            in_kanji(int(figures)) if figures.isdigit() else figures
        )
        ways = [figures + way[-1] if figures else "".join(way) for way in readings(number, counter)]
        if passage.text.startswith(tuple(ways), start):
            right_until = end
        elif counter.written != "つ" or (kana and number in _DIGITS):
            blanks = {"number": figures or "".join(NUMERALS[kanji] for kanji in number), "counter": counter.reading}
            reason = Reason("counter" if sound else "number", blanks | {"form": ways[0]})
            features = {
                "one kana": float(len(kana) == 1),
                "figures": float(bool(figures)),
                "size": min(end - start, 6) / 3,
            }
            features["changed needlessly"] = sound != counter.reading
            yield Proposal.of(passage.text, start, end, ways[0], "counter", "counter", [reason], features)
