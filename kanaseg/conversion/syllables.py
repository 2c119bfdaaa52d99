"""Hiragana in Latin letters, by each system."""

import re
from functools import lru_cache
from typing import NamedTuple

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ", "t": "たちつてと",
    "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ", "m": "まみむめも",
    "r": "らりるれろ", "y": "や ゆ よ",
}  # fmt: skip
_SMALL_VOWELS, _SMALL_Y = dict(zip("ぁぃぅぇぉ", "aiueo", strict=True)), dict(zip("ゃゅょ", "auo", strict=True))
_KUNREI = {kana: row + vowel for row, kanas in _ROWS.items() for kana, vowel in zip(kanas, "aiueo", strict=True)}
_KUNREI |= dict(zip("わゐゑをぢづゔゎゕゖゃゅょ", "wa i e o zi zu vu wa ka ke ya yu yo".split(), strict=True))
_KUNREI |= _SMALL_VOWELS
_HEPBURN = _KUNREI | dict(zip("しちつふじぢ", "shi chi tsu fu ji ji".split(), strict=True))
_SIGNS = str.maketrans("。、「」『』【】〈〉《》・〜ー", '.,""""[]<><> ~-') | {ord("…"): "..."}
# A syllable: the っ before it, its kana, a small kana that changes its vowel, and what lengthens it.
_SYLLABLE = re.compile(r"(っ*)(?:([ぁ-ぢつ-をゔ-ゖ])([ぁぃぅぇぉゃゅょ]?)((?:\^.|[ー〜~])*)|(ん)[ー〜]*)|っ+|\^")


class System(NamedTuple):
    syllables: dict[str, str]
    long: dict[str, str] | None  # each vowel with its mark; without marks, a long vowel is spelt as in kana


SYSTEMS = {
    "hepburn": System(_HEPBURN, dict(zip("aiueo", "āīūēō", strict=True))),
    "kunrei": System(_KUNREI, dict(zip("aiueo", "âîûêô", strict=True))),
    "ascii": System(_HEPBURN, None),
}


@lru_cache(1 << 15)
def romanised(kana: str, system: str) -> str:
    """One word. A `^` says that the kana after it only lengthens a vowel. What is not kana stays."""
    syllables, long = SYSTEMS[system]

    def spell(match: re.Match[str]) -> str:
        doubled, main, small, lengthening, n = match.groups()
        if not main:
            return "n" + "'" * (kana[match.end() :][:1] in [*"あいうえおやゆよ"]) if n else ""
        sound, extra = syllables[main], lengthening.replace("^", "")
        if _SMALL_VOWELS.get(small) == sound[-1]:  # ねぇ
            extra = "ー" + extra
        elif small:
            sound = _glided(sound, _HEPBURN[main], small)
        vowel = sound[-1]
        tail = "".join(syllables.get(c, vowel) for c in extra)
        if long and extra and extra[0] != "い" and (tail[0] == vowel or vowel + tail[0] == "ou"):
            sound, tail = sound[:-1] + long[vowel], ""
        return (sound[0].replace("c", "t") if doubled and main not in _ROWS[""] else "") + sound + tail

    return _SYLLABLE.sub(spell, kana).translate(_SIGNS)


def _glided(sound: str, hepburn: str, small: str) -> str:
    """きゃ is kya, しゃ sha or sya, ふぁ fa, and うぃ wi."""
    vowel = _SMALL_Y.get(small) or _SMALL_VOWELS[small]
    if small in _SMALL_Y or sound.endswith("i"):
        return sound[:-1] + "y" * (sound not in ("shi", "chi", "ji")) + vowel
    return {"u": "w", "ku": "kw", "gu": "gw"}.get(hepburn, hepburn[:-1]) + vowel
