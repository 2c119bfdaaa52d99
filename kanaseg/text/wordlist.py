"""User words, from a list or from a table saved by a spreadsheet."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.text.files import read_lines
from kanaseg.text.script import is_hiragana
from kanaseg.tokens import UserWord

Words = str | os.PathLike[str] | Iterable[str | Sequence[str | None]]

# Each UniDic tag that a user word may have, and its other names.
_TAG_NAMES = {
    tags.PLAIN_NOUN: "名詞 めいし 普通名詞 名詞-普通名詞 名詞-一般 noun commonnoun",
    tags.VERBAL_NOUN: "サ変 サ変名詞 サ変可能 surunoun",
    tags.VERBAL_ADJECTIVAL_NOUN: "",
    tags.ADJECTIVAL_NOUN: "",
    tags.ADVERBIAL_NOUN: "",
    tags.COUNTER_NOUN: "",
    tags.NAME: "固有名詞 名詞-固有名詞 組織 組織名 PROPN propernoun organisation organization",
    tags.PERSON_NAME: "人名 じんめい 名前 なまえ 名詞-固有名詞-人名 name person personname",
    tags.SURNAME: "姓 名字 苗字 みょうじ surname familyname lastname",
    tags.GIVEN_NAME: "名 givenname firstname",
    tags.PLACE_NAME: "地名 ちめい 名詞-固有名詞-地名 place placename",
    tags.COUNTRY: "国 国名 country",
    tags.NUMERAL: "数詞 NUM number numeral",
    tags.PRONOUN: "PRON pronoun",
    tags.MAIN_VERB: "動詞 どうし verb",
    tags.MAIN_ADJECTIVE: "形容詞 けいようし い形容詞 イ形容詞 ADJ adjective i-adjective",
    tags.MAIN_NA_ADJECTIVE: "形状詞 形容動詞 な形容詞 ナ形容詞 na-adjective",
    tags.TARI_ADJECTIVE: "",
    tags.DETERMINER: "DET determiner",
    tags.ADVERB: "ふくし ADV adverb",
    tags.CONJUNCTION: "CCONJ conjunction",
    tags.MAIN_INTERJECTION: "感動詞 INTJ interjection",
    tags.FILLER: "フィラー filler",
    tags.AUXILIARY: "AUX auxiliary",
    tags.CASE_PARTICLE: "格助詞 ADP",
    tags.BINDING_PARTICLE: "係助詞",
    tags.ADVERBIAL_PARTICLE: "副助詞",
    tags.LINKING_PARTICLE: "接続助詞 SCONJ",
    tags.FINAL_PARTICLE: "終助詞 助詞 PART particle",
    tags.PREFIX: "接頭語 prefix",
    tags.PLAIN_SUFFIX: "接尾辞 接尾語 suffix",
    tags.COUNTER_SUFFIX: "助数詞 counter",
    tags.PLAIN_SYMBOL: "記号 SYM symbol",
}
_COLUMN_NAMES = {
    "kana": "spelling kana hiragana reading surface よみ 読み 読み方 よみがな ふりがな フリガナ かな ひらがな",
    "word": "word words term name names 表層形 単語 語 ことば 言葉 表記 見出し 見出し語 名前 なまえ 氏名",
    "tag": "pos tag partofspeech 品詞 ひんし",
    "kanji": "kanji lemma headword 漢字 かんじ 漢字表記",
}
_SEPARATORS = "\t,;|，、"


def _key(name: str) -> str:
    return re.sub(r"[\s_,・-]", "", unicodedata.normalize("NFKC", name)).casefold()


_TAGS = {_key(name): tag for tag, names in _TAG_NAMES.items() for name in [tag, *names.split()]}
_COLUMNS = {_key(name): role for role, names in _COLUMN_NAMES.items() for name in names.split()}


def user_words(words: Words) -> tuple[UserWord, ...]:
    """The words of a file, or of a list whose items are a spelling or (spelling, part of speech, kanji)."""
    if isinstance(words, str | os.PathLike):
        return tuple(read_words(words))
    found: list[UserWord] = []
    for number, item in enumerate(words.items() if isinstance(words, Mapping) else words, 1):
        cells = [item] if isinstance(item, str) else item
        if not isinstance(cells, tuple | list) or not all(isinstance(cell, str | None) for cell in cells):
            raise KanasegError(f"user word {number}: {item!r} is neither a string nor a tuple of strings")
        found += _words(f"user word {number}", [(cell or "").strip() for cell in cells])
    return tuple(dict.fromkeys(found))


def read_words(path: str | os.PathLike[str], encoding: str = "utf-8", option: str = "") -> list[UserWord]:
    """The words of a table whose columns are spelling, part of speech and kanji, or as its header names them."""
    rows = list(_rows(Path(path), encoding, option))
    header = next((at for at, (_, cells) in enumerate(rows) if _is_header(cells, first=at == 0)), None)
    columns: Sequence[int | None]
    if header is None:
        used = [at for _, cells in rows for at, cell in enumerate(cells) if cell] or [0]
        columns = range(min(used), max(used) + 1)
    else:
        names = rows[header][1]
        columns = _columns(*rows[header])
        rows = [row for row in rows[header:] if row[1] != names]  # what stands above a header is a title
    found: list[UserWord] = []
    for place, cells in rows:
        found += _words(place, [cells[at] if at is not None and at < len(cells) else "" for at in columns])
    if not found:
        raise KanasegError(f"{path} has no words; save the list again, with one word a row")
    return list(dict.fromkeys(found))


def _rows(path: Path, encoding: str, option: str) -> Iterator[tuple[str, list[str]]]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise KanasegError(f"{path} is a workbook; save the sheet as CSV in UTF-8")
    lines = [*read_lines(path, encoding, option)]
    lines = ["\n" if line.startswith(("#", "sep=", "```")) else line + "\n" for line in lines]
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if any(cells := [cell.replace("\u200b", "").strip() for cell in row]):
                yield f"{path}, line {start}", cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise KanasegError(f"{path}, line {start}: {error}; save the list as CSV") from None


def _is_header(cells: list[str], first: bool) -> bool:
    keys = [_key(cell) for cell in cells if cell]
    names = [key for key in keys if key in _COLUMNS]
    if not any(_COLUMNS[name] in ("kana", "word") for name in names) or (set(keys) - set(names)) & _TAGS.keys():
        return False
    if len(names) > 1:
        return True
    # A lone name may be a row's part of speech (ゆい,name), or one of the words (ことば).
    return (len(keys) == 1 or names[0] not in _TAGS) and (first or not is_hiragana(names[0]))


def _columns(place: str, header: list[str]) -> list[int | None]:
    """Where the spelling, the part of speech and the kanji are. Beside a reading, a name or a word is its kanji."""
    found: dict[str, int] = {}
    for at, name in enumerate(header):
        if (role := _COLUMNS.get(_key(name))) and found.setdefault(role, at) != at:
            raise KanasegError(f"{place}: columns {header[found[role]]!r} and {name!r} mean the same; rename one")
    spelling = found["kana"] if "kana" in found else found.pop("word")
    return [spelling, found.get("tag"), found.get("kanji", found.get("word"))]


def _words(place: str, cells: list[str]) -> list[UserWord]:
    """The words of one row. No word holds a space, so a full name such as やまだ たろう is two."""
    spelling, pos, kanji, *rest = [*cells, "", "", ""]
    tag = _TAGS.get(_key(pos)) if pos else UserWord._field_defaults["tag"]
    parts = spelling.split()
    kanji_parts = kanji.split() or [""] * len(parts)
    if not spelling:
        problem = "the spelling is empty; fill it in, or delete the row"
    elif tag is None:
        problem = (
            f"{pos!r} is no part of speech; use one such as 名詞, 人名 or 地名, or add the header spelling,pos,kanji"
        )
    elif any(rest):
        problem = "there are more than three columns; keep spelling, pos and kanji, or name them in a header"
    elif re.search(f'[{_SEPARATORS}"\x00-\x1f]', spelling + kanji):
        problem = "a cell holds a separator, quote or control character; give one word a row, and use one separator"
    elif len(parts) > 1 and any(part.isascii() or _key(part) in _TAGS for part in parts):
        problem = f"{spelling!r} holds a space; put commas between columns, and the header spelling under any title"
    elif len(kanji_parts) != len(parts):
        problem = f"{spelling!r} and {kanji!r} are spaced differently; space them alike"
    else:
        return [UserWord(part, tag, written) for part, written in zip(parts, kanji_parts, strict=True)]
    raise KanasegError(f"{place}: {problem}")
