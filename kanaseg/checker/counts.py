"""Proposes the right reading wherever kana spell a number and its counter in a way that the rules do not."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.grammar.counters import COUNTERS, NUMERALS, Counter, readings
from kanaseg.grammar.numbers import in_kanji

# The counters of a first course. The others' wrong forms are mostly other words.
_FIRST = "月 日 時間 時 分 年 人 本 匹 杯 階 足 歳 頭 泊 点 つ"
_FIRST += " 個:こ 冊:さつ 週間:しゅうかん か月:かげつ 円:えん 枚:まい 台:だい"
FIRST_COUNTERS = [Counter(w, read or COUNTERS[w]) for w, _, read in (item.partition(":") for item in _FIRST.split())]
_DIGITS = "一二三四五六七八九"


def _sounds() -> tuple[dict[str, str], dict[str, Counter]]:
    """Each way in which the rules ever read a numeral or a counter, but for the words that fuse the two."""
    numerals, counters = {NUMERALS[kanji]: kanji for kanji in _DIGITS + "十百千何"}, dict[str, Counter]()
    for counter, number in product(
        [*FIRST_COUNTERS, Counter("百", "ひゃく"), Counter("千", "せん")], _DIGITS + "十百何"
    ):
        for *_, numeral, end in readings("百" * (number in _DIGITS) + number, counter):
            numerals.setdefault(numeral, number)
            if counter.written in NUMERALS:
                numerals.setdefault(end, counter.written)
            elif end[1:] == counter.reading[1:] and len(end) == len(counter.reading):
                counters.setdefault(end, counter)
    return numerals, counters


def _any(sounds: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(sounds, key=len, reverse=True))})"


_NUMERALS, _COUNTERS = _sounds()
_DIGIT, *_UNITS = (_any(sound for sound, kanji in _NUMERALS.items() if kanji in some) for some in (_DIGITS, *"千百十"))
_NUMERAL = re.compile(_any(_NUMERALS))
_IN_KANA = "".join(f"(?:(?!いち){_DIGIT}?{unit})?" for unit in _UNITS) + f"{_DIGIT}?"
_COUNT = re.compile(  # every one, however they overlap. Hundreds and thousands need no counter to go wrong.
    f"(?=(?:(?<![0-9.])([1-9][0-9]{{0,3}}|[{_DIGITS}十百何])|(?![ぜびぴ])(?={_NUMERAL.pattern})(なん|{_IN_KANA}))"
    f"({_any(_COUNTERS)}|(?<=ゃく|[せぜ]ん)))"
)


def proposals(passage: Passage) -> Iterator[Proposal]:
    right_until = 0  # ににち is right within じゅうににち
    for match in _COUNT.finditer(passage.text):
        figures, kana, sound = match.groups("")
        start, end, counter = match.start(), match.end(3), _COUNTERS.get(sound, Counter())
        number = in_kanji(int(figures)) if figures.isdigit() else figures
        if not (number := number or "".join(map(_NUMERALS.__getitem__, _NUMERAL.findall(kana)))) or end <= right_until:
            continue
        ways = [figures + way[-1] if figures else "".join(way) for way in readings(number, counter)]
        if passage.text.startswith(tuple(ways), start):
            right_until = end
        elif passage.words.keys() & {start, end} and (counter.written != "つ" or (kana and number in _DIGITS)):
            alone = figures or "".join(map(NUMERALS.__getitem__, number))
            reason = Reason(
                "counter" if sound else "number", {"number": alone, "counter": counter.reading, "form": ways[0]}
            )
            features = {"one kana": len(kana) == 1, "figures": bool(figures), "size": min(end - start, 6) / 3}
            features["changed needlessly"] = sound != counter.reading
            yield Proposal.of(passage.text, start, end, ways[0], "counter", "counter", [reason], features)
