"""Reads romaji as hiragana: Hepburn, Kunrei, and as typed on a keyboard.

The libraries for this give no offsets, so the table is made here. Where a spelling has two readings, such as ti or
the n of kinyoubi, this gives the commoner, and `search.respelling` weighs the other.
"""

import re
import unicodedata
from collections.abc import Iterator

from kanaseg.text.spelling import Edit, Spelling

_ROWS = """
    -あいうえお kかきくけこ gがぎぐげご sさしすせそ zざじずぜぞ tたちつてと dだぢづでど nなにぬねの hはひふへほ
    bばびぶべぼ pぱぴぷぺぽ mまみむめも rらりるれろ xぁぃぅぇぉ
"""
_KANA = {row[0].strip("-") + vowel: row[at] for row in _ROWS.split() for at, vowel in enumerate("aiueo", 1)}
_PALATAL = {f"{c}y": _KANA[f"{c}i"] for c in "kgsztdnhbpmr"} | {"sh": "し", "ch": "ち", "j": "じ", "jy": "じ"}
for _start, _kana in (_PALATAL | {"xy": "", "fy": "ふ", "cy": "ち"}).items():
    _KANA |= {_start + vowel: _kana + small for vowel, small in zip("auoe", "ゃゅょぇ", strict=True)}
for _start, _kana in {"f": "ふ", "v": "ゔ", "ts": "つ"}.items():
    _KANA |= {_start + vowel: _kana + small for vowel, small in zip("aiueo", ["ぁ", "ぃ", "", "ぇ", "ぉ"], strict=True)}
_OTHERS = (
    "shiし chiち jiじ yaや yuゆ yoよ yeいぇ waわ wiうぃ weうぇ woを thiてぃ dhiでぃ dzuづ xtuっ xtsuっ ltuっ ltsuっ"
)
_KANA |= dict(re.findall(r"([a-z]+)(\S+)", _OTHERS))

_LONG = "āīūēōâîûêô"
_LETTER = rf"A-Za-z{_LONG}{_LONG.upper()}\u0302\u0304Ａ-Ｚａ-ｚ"
_WORD = re.compile(rf"[{_LETTER}]+(?:['’-][{_LETTER}]+)*(?:(?<=[aiueo])-(?![\d-]))?")
_SOUND = re.compile(
    r"(?P<n>nn(?![aiueo]|y[aiueo])|n['’]|n(?![aiueo]|y[aiueo])|m(?=[bpm]))"
    rf"|(?P<kana>{'|'.join(sorted(_KANA, key=len, reverse=True))})"
    r"|(?P<double>([kgszjtdhfbpcr])(?=\4)|t(?=ch))|(?P<long>(?<=[aiueo])(?:\u0304|\u0302|h(?![aiueoy])))|(?P<sign>['’-])"
)
_MADE = {"n": "ん", "double": "っ", "long": "ー"}
_SIGNS = {",": "、", ".": "。"}
# An address or a code stays Latin whatever it spells.
_PARTS = re.compile(
    rf"(?<![!-~])[!-~]{{1,256}}?(?:://|@|\.(?:com|org|net|jp)\b)[!-~]*"
    rf"|(?P<word>{_WORD.pattern})|(?P<sign>[,.](?![\d.])) *",
    re.ASCII,
)


def in_kana(spelling: Spelling) -> Spelling:
    """Latin that spells no Japanese stays as it is, and so do NHK and iPhone unless all the text is in capitals."""
    return spelling.edited(_edits(spelling.text))


def _edits(text: str) -> Iterator[Edit]:
    shouted = not re.search("[a-zぁ-ヶ]", text)
    for part in _PARTS.finditer(text):
        if sign := part["sign"]:
            yield Edit(*part.span(), _SIGNS[sign])
        elif (word := part["word"]) and (shouted or not re.search(r"\w[A-ZＡ-Ｚ]", word)):
            yield from _sounds(word, part.start())


def _sounds(word: str, start: int) -> list[Edit]:
    """An edit for each sound of a word, or none if it has a sound that Japanese lacks."""
    letters = [unicodedata.normalize("NFKD", letter).lower() for letter in word]  # ō is o and a macron
    places = [start + at for at, letter in enumerate(letters) for _ in letter] + [start + len(word)]
    plain, at = "".join(letters), 0
    edits: list[Edit] = []
    while at < len(plain):
        if not (sound := _SOUND.match(plain, at)):
            return []
        if sound.lastgroup == "sign":  # a hyphen parts Tanaka-san, and is ー on a keyboard
            new = "-" if sound[0] == "-" else ""
        else:
            new = _MADE.get(sound.lastgroup or "") or _KANA[sound[0]]
        first, last = places[at], places[sound.end() - 1] + 1
        if edits and first < edits[-1].end:
            first, _, before = edits.pop()
            new = before + new
        edits.append(Edit(first, last, new))
        at = sound.end()
    return edits
