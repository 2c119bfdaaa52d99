"""The scripts of Japanese."""

import re

HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヶヽヾ"
KANJI = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
UNVOICED, VOICED = "かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
H_ROW, P_ROW = "はひふへほ", "ぱぴぷぺぽ"
_FOLD = {code + 0x60: code for code in [*range(0x3041, 0x3097), 0x309D, 0x309E]}
_UNFOLD = {hiragana: katakana for katakana, hiragana in _FOLD.items()}

kanji_in = re.compile(f"[{KANJI}]").findall
has_kanji = re.compile(f"[{KANJI}]").search
has_katakana = re.compile(f"[{KATAKANA}]").search
has_hiragana = re.compile(f"[{HIRAGANA}]").search
is_katakana = re.compile(f"[{KATAKANA}ー]+").fullmatch
is_hiragana = re.compile(f"[{HIRAGANA}ー]+").fullmatch


def hiragana(text: str) -> str:
    return text.translate(_FOLD)


def katakana(text: str) -> str:
    return text.translate(_UNFOLD)
