"""Reads numbers with their counters by rule: 一本 is いっぽん, 四月 しがつ and 二十日 はつか."""

import random
import re

from kanaseg.dict_build.unidic import Form
from kanaseg.script import H_ROW, P_ROW

_DIGITS = "〇一二三四五六七八九"
_PLAIN = dict(
    zip(
        "一二三四五六七八九十百千万",
        "いち に さん よん ご ろく なな はち きゅう じゅう ひゃく せん まん".split(),
        strict=True,
    )
)
_PLAIN |= {"何": "なん"}
_MODERN = {
    "四十": "よんじゅう",
    "七十": "ななじゅう",
    "七百": "ななひゃく",
    "九十": "きゅうじゅう",
}  # old stories differ
_NATIVE = ("ひと", "ふた", "み", "いく")  # 一晩, 三月: these take no Sino-Japanese sound change
_BEFORE_TSU = dict(zip("一二三四五六七八九", "ひと ふた みっ よっ いつ むっ なな やっ ここの".split(), strict=True))
_BEFORE_KA = dict(zip("二三四五六七八九十", "ふつ みっ よっ いつ むい なの よう ここの とお".split(), strict=True))
_BEFORE_KA |= {"二十": "はつ"}
_DAYS_IN_KA = {*_BEFORE_KA, "十四", "二十四"}
_IRREGULAR = {
    "月": {"四": "し", "七": "しち", "九": "く"},
    "時": {"四": "よ", "七": "しち", "九": "く"},
    "時間": {"四": "よ", "九": "く"},
    "日": {"七": "しち", "九": "く"},
    **{counter: {"四": "よ"} for counter in ("人", "人前", "年", "年生", "年間", "年度", "円")},
}
_COUNTERS = {
    "月": "がつ",
    "時": "じ",
    "人": "にん",
    "年": "ねん",
    "本": "ほん",
    "匹": "ひき",
    "杯": "はい",
    "軒": "けん",
}
_COUNTERS |= {"階": "かい", "足": "そく", "遍": "へん", "日": "にち"}
_ALWAYS_COUNTERS = {*_COUNTERS, *_IRREGULAR, "分"}  # whatever UniDic tags them after a number
_VOICED_AFTER_N = {"本": "ぼん", "匹": "びき", "杯": "ばい", "遍": "べん", "軒": "げん", "階": "がい", "足": "ぞく"}
_K, _ST = "かきくけこ", "さしすせそたちつてと"
_DOUBLES_BEFORE = {
    "一": H_ROW + _K + _ST,
    "八": H_ROW + _K + _ST,
    "十": H_ROW + _K + _ST,
    "六": H_ROW + _K,
    "百": H_ROW + _K,
}
_NUMBER = re.compile(r"(?<![0-9A-Za-z.,:/-])[1-9][0-9]{0,3}(?=[つかヶ\u4e00-\u9fff])")


def in_kanji(number: int) -> str:
    """A number below 10,000."""
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    return "".join(("" if d == "1" and unit else _DIGITS[int(d)]) + unit for d, unit in places if d != "0") or "〇"


def spell_out(sentence: str, chance: random.Random, share: float) -> str:
    """Write a share of the counted numbers in kanji, so that they are seen in kana too. 1人 and 2人 are words."""

    def spell(match: re.Match[str]) -> str:
        word = match[0] in ("1", "2") and sentence[match.end()] == "人"
        return in_kanji(int(match[0])) if word or chance.random() < share else match[0]

    return _NUMBER.sub(spell, sentence)


def read_counted(forms: list[Form], readings: list[str], chance: random.Random | None) -> None:
    """Correct, in `readings`, each counter and the numeral before it. By chance, rarer right readings come too."""
    number = ""
    for at, form in enumerate(forms):
        if form.tag == "名詞-数詞" or form.written == "何":
            digits = form.written.isascii() and form.written.isdigit()
            number += in_kanji(int(form.written[-4:])).replace("〇", "万") if digits else form.written
            if form.written in _MODERN and not _by(chance):
                readings[at] = _MODERN[form.written]
            continue
        if number and ("助数詞" in form.tag or form.written in _ALWAYS_COUNTERS):
            if form.written == "分" and readings[at] == "ぶん" and not _is_fraction(forms[at + 1 : at + 3]):
                readings[at] = "ふん"
            rare = _by(chance)
            numeral, readings[at] = _read(number, forms[at - 1].written, readings[at - 1], form, readings[at], rare)
            if not forms[at - 1].written.isascii():
                readings[at - 1] = numeral
        number = ""


def _by(chance: random.Random | None) -> bool:
    return chance is not None and chance.random() < 0.2


def _is_fraction(following: list[Form]) -> bool:
    return [form.written for form in following[:1]] == ["の"] and following[-1].tag == "名詞-数詞"


def _read(number: str, last_word: str, numeral: str, form: Form, counter: str, rare: bool) -> tuple[str, str]:
    last, written = number[-1], form.written
    if written == "つ":
        return _BEFORE_TSU.get(number, numeral), counter
    if written == "日" and number in _DAYS_IN_KA:
        return _BEFORE_KA.get(last_word, numeral), "か"
    if last not in _PLAIN or (numeral in _NATIVE and written not in _COUNTERS) or counter == "つき" == form.reading:
        return numeral, counter
    if len(last_word) == 1:
        numeral = _PLAIN[last]
    else:  # 六百 and 二十 keep their inner sounds, but not a doubling that fitted another counter
        numeral = re.sub("じゅ?っ$|^はつ$", "じゅう" if numeral != "はつ" else "にじゅう", numeral).replace(
            "ゃっ", "ゃく"
        )
    counter = _COUNTERS.get(written, counter)
    if irregular := _IRREGULAR.get(written, {}).get(last):
        return (numeral if rare and last == "七" else irregular), counter
    if form.pronunciation == written or (len(counter) > 1 and form.written[-1] == counter[-1]):
        return numeral, counter  # a loanword, or a native word with its ending
    if counter[0] in P_ROW:
        counter = H_ROW[P_ROW.index(counter[0])] + counter[1:]
    hard = P_ROW[H_ROW.index(counter[0])] + counter[1:] if counter[0] in H_ROW else counter
    if counter[0] in _DOUBLES_BEFORE.get(last, "") and not (rare and last == "八"):
        return (numeral.removesuffix("ゅう") if rare and last == "十" else numeral[:-1]) + "っ", hard
    if last in "三何千万":
        return numeral, _VOICED_AFTER_N.get(written, hard)
    return numeral, hard if last == "四" and written.startswith("分") else counter
