"""How a number is read with its counter: 一本 is いっぽん, 四月 しがつ and 二十日 はつか."""

from functools import lru_cache
from typing import NamedTuple

from kanaseg.text.script import H_ROW, P_ROW


def _table(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


NUMERALS = _table(
    "〇:ぜろ 一:いち 二:に 三:さん 四:よん 五:ご 六:ろく 七:なな 八:はち 九:きゅう 十:じゅう 百:ひゃく 千:せん "
    "万:まん 億:おく 兆:ちょう 何:なん 数:すう"
)
# What is a counter after any number, and is read so whatever else its spelling can mean.
COUNTERS = _table(
    "月:がつ 日:にち 日間:にちかん 時:じ 時間:じかん 分:ふん 分間:ふんかん 年:ねん 人:にん 人前:にんまえ 名:めい "
    "本:ほん 匹:ひき 杯:はい 軒:けん 階:かい 足:そく 遍:へん 歳:さい 才:さい 頭:とう 羽:わ 通:つう 話:わ 位:い "
    "度:ど 泊:はく 歩:ほ 敗:はい 巻:かん 着:ちゃく 点:てん 色:しょく 行:ぎょう 種:しゅ 社:しゃ 店:てん 面:めん "
    "問:もん 世:せい 代:だい つ:つ %:ぱーせんと ℃:ど °:ど km:きろめーとる m:めーとる cm:せんちめーとる "
    "mm:みりめーとる kg:きろぐらむ g:ぐらむ"
)
# The counters that take ひと and ふた.
NATIVE_COUNTERS = _table(
    "晩:ばん 組:くみ 皿:さら 口:くち 切れ:きれ 袋:ふくろ 箱:はこ 粒:つぶ 桁:けた 駅:えき 部屋:へや 束:たば "
    "房:ふさ 株:かぶ 通り:とおり 回り:まわり 握り:にぎり"
)
# Numbers that are one word with their counter. A bar parts the two, and a slash means "or".
_DAYS = "二:ふつ|か 三:みっ|か 五:いつ|か 六:むい|か 七:なの|か/なぬ|か 八:よう|か 九:ここの|か 十:とお|か 二十:はつ|か"
_WHOLE = {
    "つ": _table(
        "一:ひと|つ 二:ふた|つ 三:みっ|つ 四:よっ|つ 五:いつ|つ 六:むっ|つ 七:なな|つ 八:やっ|つ 九:ここの|つ"
    ),
    "日": _table(f"{_DAYS} 一:いち|にち/つい|たち/いち|じつ"),
    "日間": _table(_DAYS.replace("|か", "|かかん")),
    "人": _table("一:ひと|り 二:ふた|り"),
    **dict.fromkeys("歳才", _table("二十:はた|ち/にじゅっ|さい/にじっ|さい")),
}
# A last digit's readings before a counter, or before any that starts with that kanji. The usual one is first.
_IRREGULAR = {
    "月": _table("四:し 七:しち/なな 九:く"),
    "時": _table("〇:れい/ぜろ 四:よ 七:しち/なな 九:く"),
    "時間": _table("四:よ 九:く/きゅう"),
    "日": _table("七:しち/なな 九:く/きゅう"),
    "人": _table("四:よ 九:きゅう/く"),
    "年": _table("四:よ 九:きゅう/く"),
    "円": _table("四:よ/よん"),
    "十": _table("四:よん/し 九:きゅう/く"),
    "五": _table("四:し/よん"),
    **dict.fromkeys("点度", _table("〇:れい/ぜろ")),
    "": _table("〇:ぜろ/れい 四:よん/し 九:きゅう/く"),  # at the end of a number with no counter
}
_AFTER_N = _table("百:びゃく 千:ぜん 本:ぼん 匹:びき 杯:ばい 遍:べん 軒:げん/けん 階:がい/かい 足:ぞく/そく 羽:わ/ば")
_K, _ST = "かきくけこ", "さしすせそたちつてと"
_DOUBLES_BEFORE = dict.fromkeys("一八十", H_ROW + P_ROW + _K + _ST) | dict.fromkeys("六百", H_ROW + P_ROW + _K)
_MOST_WAYS = 16


class Counter(NamedTuple):
    written: str = ""
    reading: str = ""  # before any sound change
    loose: bool = False  # a loanword or an ordinary noun, before which the sound changes are fewer, and optional


@lru_cache(1 << 12)
def readings(number: str, counter: Counter) -> tuple[tuple[str, ...], ...]:
    """The right ways to read a number in kanji, the usual one first. Each has a piece a kanji, then the counter's."""
    if whole := _WHOLE.get(counter.written, {}).get(number):
        halves = (way.split("|") for way in whole.split("/"))
        return tuple((numeral, *[""] * (len(number) - 1), end) for numeral, end in halves)
    units = [Counter(kanji, NUMERALS.get(kanji, "てん")) for kanji in number] + [counter]
    ways: list[tuple[str, ...]] = [(units[0].reading,)]
    for last, unit in zip(number, units[1:], strict=True):
        ways = [(*way[:-1], *pair) for way in ways for pair in _joined(last, way[-1], unit)][:_MOST_WAYS]
    if number in ("一", "二") and NATIVE_COUNTERS.get(counter.written) == counter.reading:
        ways.insert(0, ("ひと" if number == "一" else "ふた", counter.reading))
    return tuple(ways)


def _joined(last: str, numeral: str, counter: Counter) -> list[tuple[str, str]]:
    """The readings of a number's last kanji and of what follows it. Within a number, 百 and 千 are counters too."""
    written, plain, loose = counter
    if last == "四" and written.startswith("日") and plain.startswith("にち"):
        return [("よっ", plain.replace("にち", "か"))]
    if irregular := _IRREGULAR.get(written, _IRREGULAR.get(written[:1], {})).get(last):
        return [(way, plain) for way in irregular.split("/")]
    if last == "七":
        return [(numeral, plain), ("しち", plain)]
    if not plain or (loose and plain[0] in H_ROW) or (written in NUMERALS and written not in "百千兆"):
        return [(numeral, plain)]
    hard = P_ROW[H_ROW.index(plain[0])] + plain[1:] if plain[0] in H_ROW else plain
    if plain[0] in _DOUBLES_BEFORE.get(last, ""):
        ways = [(numeral[:-1] + "っ", hard), *[("じっ", hard)] * (last == "十")]
        if loose or (last == "八" and written not in NUMERALS):
            seldom = loose and last in "一八" and plain[0] not in _ST  # いちきろ, but いっせんち
            ways.insert(0 if seldom else len(ways), (numeral, plain))
        return ways
    if last in "三何千万" and not loose:
        return [(numeral, way) for way in _AFTER_N.get(written, hard).split("/")]
    if last == "四" and hard != plain and written not in _AFTER_N:
        return [(numeral, hard), (numeral, plain)]
    return [(numeral, plain)]
