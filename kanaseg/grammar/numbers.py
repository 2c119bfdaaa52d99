"""Finds a sentence's numbers, in digits, kanji or kana, and reads them with their counters."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from kanaseg.grammar import tags
from kanaseg.grammar.counters import COUNTERS, NATIVE_COUNTERS, NUMERALS, Counter, readings
from kanaseg.text.script import has_kanji, hiragana, is_hiragana, pronounced
from kanaseg.tokens import Token

_DIGITS = "〇一二三四五六七八九"
_LONGEST = 24  # characters: nobody reads a longer number aloud
has_number = re.compile(f"[0-9０-９{''.join(NUMERALS)}]").search  # whether `read_numbers` can have work to do
_is_numeral = re.compile(f"[0-9{''.join(NUMERALS)}]+").fullmatch
_RUN = re.compile(rf"([0-9][0-9,]*|[{_DIGITS}]+)(\.[0-9]+)?|.")
_AMOUNT = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[^,.:]+)(?:\.[0-9]+)?[^0-9,.:]*").fullmatch
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4]):([0-5][0-9])").fullmatch
_in_code = re.compile(r"[A-Za-z/_@=#-]").match  # beside digits: MP3, 4/1, 03-1234
_NATIVE = "ひと", "ふた", "み"
_NO_COUNTERS = "つき", "ぶ", "ぶん", "いろ", "とき", "あし"  # other words that are spelt like one: ひと月
_ALL_THROUGH = ["日", "中"], ["年", "中"], ["晩", "中"]
_HEADS_MONTH = frozenset(["月", "毎月", "来月", "今月", "先月", "翌月", "同月"])
# 十分 is "enough", unless one of these stands before or after it.
_BEFORE_MINUTES = frozenset(["時", "時間", "あと", "後", "約", "徒歩", "およそ", "残り"])
_AFTER_MINUTES = frozenset(
    "間 後 前 ほど 程 くらい ぐらい 程度 以内 以上 おき ごと 遅れる 遅れ かかる 経つ たつ 待つ".split()
)


class Count(NamedTuple):
    """`tokens[start:end]` are a number, and its counter if it has one."""

    start: int
    end: int
    ways: list[tuple[str, ...]]  # the right ones, the usual one first; each has a reading for every token


def in_kanji(number: int) -> str:
    return "".join(_places(str(number)))


def counts(tokens: Sequence[Token]) -> Iterator[Count]:
    """The numbers of one sentence. One in kana is known by its tokens' kanji, so いち|ほん gets いっ|ぽん."""
    end = 0
    for start, token in enumerate(tokens):
        if start < end:
            continue
        if token.kanji == "十分" and _is_minutes(tokens, start):
            yield Count(start, start + 1, [("".join(way),) for way in readings("十", Counter("分", "ふん"))])
        elif token.kanji == "一日" and _follows_month(tokens, start):
            yield Count(start, start + 1, [("ついたち",), ("いちにち",), ("いちじつ",)])
        elif parts := number_at(tokens, start):
            end = start + len(parts)
            if count := _count(tokens, start, parts):
                yield count


def read_numbers(tokens: list[Token]) -> None:
    """Mend the readings of one sentence's numerals and counters. What the writer put in kana stays."""
    for start, end, ways in list(counts(tokens)):
        given = [hiragana(token.surface) for token in tokens[start:end]]
        free = [not is_hiragana(surface) for surface in given]
        agreeing = (way for way in ways if all(f or a == b for f, a, b in zip(free, way, given, strict=True)))
        # In 1ほん the counter is wrong, and the number is read as if it had none.
        way = next(agreeing, None) or next((count.ways[0] for count in counts(tokens[start : end - 1])), ())
        for at, reading in enumerate(way, start):
            if free[at - start] and reading != tokens[at].reading:
                tokens[at] = tokens[at]._replace(reading=reading, pronunciation=pronounced(reading))


def _written(token: Token) -> str:
    return unicodedata.normalize("NFKC", token.kanji).replace("°C", "℃").replace("零", "〇")


def number_at(tokens: Sequence[Token], start: int) -> list[str]:
    """The spellings of the tokens that make the number which starts here, with the marks between its digits."""
    parts: list[str] = []
    for at in range(start, min(start + 2 * _LONGEST, len(tokens))):
        token = tokens[at]
        if parts and tokens[at - 1].end < token.start:
            break
        if token.tag == tags.NUMERAL or token.kanji == "何":
            if not _is_numeral(part := _written(token)):
                break
        elif not (parts and parts[-1].isdigit() and (part := _written(token)) in (",", ".", ":")):
            break
        parts.append(part)
    if parts and parts[-1] in ",.:":
        parts.pop()
    if "," in parts and not _AMOUNT("".join(parts)):  # a list: 1,2,3
        del parts[parts.index(",") :]
    return parts


def _count(tokens: Sequence[Token], start: int, parts: list[str]) -> Count | None:
    end, text = start + len(parts), "".join(parts)
    before = tokens[start - 1] if start and tokens[start - 1].end == tokens[start].start else None
    after = tokens[end] if end < len(tokens) and tokens[end - 1].end == tokens[end].start else None
    if _CLOCK(text) and len(parts) == 3:
        hour, minute = (
            readings(in_kanji(int(parts[at])), Counter(c, COUNTERS[c]))[0] for at, c in ((0, "時"), (2, "分"))
        )
        return Count(start, end, [("".join(hour[:-1]), hour[-1], "".join(minute) if int(parts[2]) else "")])
    counter = _counter(tokens, end) if end < len(tokens) else Counter()
    if len(text) > _LONGEST or not _AMOUNT(text) or text.startswith("何一"):  # 何一つ is なにひとつ
        return None
    if counter.written not in COUNTERS:
        in_code = text[0].isdigit() and any(token and _in_code(_written(token)) for token in (before, after))
        # No rule reads the numeral of ひと頑張り, 四天王 or 何色.
        in_word = (
            text in NUMERALS
            and text != "十"
            and (not counter.written or (counter.loose and has_kanji(counter.written)))
        )
        if in_code or (in_word and counter.written not in NATIVE_COUNTERS) or tokens[end - 1].reading in _NATIVE:
            return None
    pieces = _in_kanji_by_character(text, bool(counter.written))
    sizes = [len("".join(pieces[a:b])) for a, b in pairwise(accumulate(map(len, parts), initial=0))]
    cuts = [*pairwise(accumulate(sizes + [1] * bool(counter.written), initial=0))]
    ways = [tuple("".join(way[a:b]) for a, b in cuts) for way in readings("".join(pieces), counter)]
    if _follows_month(tokens, start):
        ways.sort(key=lambda way: way[-1] != "たち")
    elif pieces == ["一"] and [token.kanji for token in tokens[end : end + 2]] in _ALL_THROUGH:
        ways = [(*ways[0], "じゅう")]
    return Count(start, start + len(ways[0]), ways)


def _follows_month(tokens: Sequence[Token], at: int) -> bool:
    earlier = [token.kanji for token in tokens[max(at - 2, 0) : at] if token.kanji != "の"]
    return bool(earlier) and earlier[-1] in _HEADS_MONTH


def _counter(tokens: Sequence[Token], at: int) -> Counter:
    token, written = tokens[at], _written(tokens[at])
    following = tokens[at + 1 : at + 3]
    if written == "分" and [t.kanji if t.tag != tags.NUMERAL else "" for t in following] == ["の", ""]:
        return Counter("分の", "ぶん")  # a fraction
    if written == "人" and (tokens[at - 2].kanji == "第" or [t.kanji for t in following[:1]] in (["前"], ["称"])):
        return Counter("人称", "にん")  # いちにんまえ
    if token.lemma_reading in _NO_COUNTERS and (is_hiragana(token.surface) or tokens[at - 1].reading in _NATIVE):
        return Counter()
    if reading := COUNTERS.get(written) or NATIVE_COUNTERS.get(written):
        return Counter(written, reading, not has_kanji(written) or written in NATIVE_COUNTERS)
    if token.tag.startswith((tags.COMMON_NOUN, tags.NOUN_SUFFIX)) and is_hiragana(token.lemma_reading):
        firm = token.tag in tags.COUNTERS and has_kanji(written[-1]) and token.reading[1:] == token.lemma_reading[1:]
        return Counter(written, token.lemma_reading if firm else token.reading, not firm)
    return Counter()


def _is_minutes(tokens: Sequence[Token], at: int) -> bool:
    following = tokens[at + 1].lemma if at + 1 < len(tokens) else ""
    return following in _AFTER_MINUTES or (at > 0 and tokens[at - 1].kanji in _BEFORE_MINUTES and following != "な")


def _in_kanji_by_character(number: str, counted: bool) -> list[str]:
    """The kanji that each character is read as: 2,024 is 二千, nothing, nothing, 二十 and 四."""
    pieces: list[str] = []
    for run in _RUN.finditer(number):
        digits = [str(_DIGITS.find(c)) if c in _DIGITS else c for c in run[1] or "" if c != ","]
        if not digits:
            pieces.append(run[0])
            continue
        about = run[1] in _DIGITS[1:] and len(digits) == 2  # 二三日
        code = len(digits) > 16 or (digits[0] == "0" and not (counted and len(digits) == 2))
        places = iter([_DIGITS[int(d)] for d in digits] if about or code else _places("".join(digits)))
        pieces += ["" if c == "," else next(places) for c in run[1]]
        pieces += ["点" if c == "." else _DIGITS[int(c)] for c in run[2] or ""]
    if number[0] == "1" and "".join(pieces).startswith(("千万", "千億")):
        pieces[0] = "一千"
    return pieces


def _places(digits: str) -> list[str]:
    pieces = []
    for at, digit in enumerate(digits):
        myriad, place = divmod(len(digits) - 1 - at, 4)
        piece = (
            "" if digit == "0" else _DIGITS[int(digit)] * (digit != "1" or not place) + ("", "十", "百", "千")[place]
        )
        ends_myriad = not place and int(digits[max(at - 3, 0) : at + 1])
        pieces.append(piece + ("", "万", "億", "兆")[myriad] if ends_myriad else piece)
    return pieces if any(pieces) else [*pieces[1:], "〇"]
