"""The scripts of Japanese."""

import re

HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヶヽヾ"
KANJI = "々〆〇\u2e80-\u2fdf\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LETTER = f"[{HIRAGANA}{KATAKANA}{KANJI}ー]"  # a whole character class
UNVOICED, VOICED = "かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
H_ROW, P_ROW = "はひふへほ", "ぱぴぷぺぽ"
DASHES = "\\-‐‑‒–—―−─━"  # for a character class: what is typed or read in place of ー
# The kana that end in each vowel. Those at one place share a consonant.
VOWELS = {
    "あ": "あかがさざただなはばぱまらやゃぁわ",
    "い": "いきぎしじちぢにひびぴみりいぃぃ",
    "う": "うくぐすずつづぬふぶぷむるゆゅぅ",
    "え": "えけげせぜてでねへべぺめれえぇぇ",
    "お": "おこごそぞとどのほぼぽもろよょぉを",
}
_VOWEL_OF = {kana: vowel for vowel, row in VOWELS.items() for kana in row}
_VOICE, _UNVOICE = str.maketrans(UNVOICED, VOICED), str.maketrans(VOICED + P_ROW, UNVOICED + H_ROW)
_FOLD = {code + 0x60: code for code in [*range(0x3041, 0x3097), 0x309D, 0x309E]}
_UNFOLD = {hiragana: katakana for katakana, hiragana in _FOLD.items()}

kanji_in = re.compile(f"[{KANJI}]").findall
has_kanji = re.compile(f"[{KANJI}]").search
has_surrogate = re.compile("[\ud800-\udfff]").search
has_katakana = re.compile(f"[{KATAKANA}]").search
has_hiragana = re.compile(f"[{HIRAGANA}]").search
is_katakana = re.compile(f"[{KATAKANA}ー]+").fullmatch
is_hiragana = re.compile(f"[{HIRAGANA}ー]+").fullmatch


def hiragana(text: str) -> str:
    return text.translate(_FOLD)


def katakana(text: str) -> str:
    return text.translate(_UNFOLD)


def pronounced(reading: str) -> str:
    """A guess at a word's pronunciation: りょうあし is リョーアシ."""
    return re.sub("(?<=[オコゴソゾトドノホボポモヨロョュ])ウ", "ー", katakana(reading))


def voiced(text: str) -> str:
    return text.translate(_VOICE)


def unvoiced(text: str) -> str:
    return text.translate(_UNVOICE)


def vowel_of(kana: str) -> str:
    """Of one hiragana; empty if it has none."""
    return _VOWEL_OF.get(kana, "")


def with_vowel(kana: str, vowel: str) -> str:
    """The hiragana with the same consonant and another vowel."""
    return VOWELS[vowel][min(VOWELS[vowel_of(kana)].index(kana), len(VOWELS["い"]) - 1)]
