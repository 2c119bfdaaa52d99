"""Carries people's readings of sentences and compounds over to the labeller's words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from kanaseg.dict_build.corpus.unidic import Form, forms_written
from kanaseg.text.script import (
    H_ROW,
    HIRAGANA,
    KANJI,
    P_ROW,
    UNVOICED,
    VOICED,
    has_hiragana,
    has_kanji,
    hiragana,
    kanji_in,
)

_VOICED = dict(zip(UNVOICED, VOICED, strict=True))
_HALF_VOICED = dict(zip(H_ROW, P_ROW, strict=True))
_INDEXED = re.compile(r"([^ (\[{|~]+)(?:\|\d)?(?:\(([^)]+)\))?(?:\[\d+\])?(?:\{([^}]+)\})?~?")
_ANY_READING = 5  # the cost of a reading that UniDic does not know; a known one costs 1 and the proposed one 0


def align(forms: list[Form], reading: str) -> list[str] | None:
    """Each form's share of a reading, or None if that is in doubt."""
    reading = hiragana(reading).replace(" ", "")
    # (characters read, whether the last word was a guess) -> cost, readings. Two guesses never touch.
    states: dict[tuple[int, bool], tuple[int, tuple[str, ...]]] = {(0, False): (0, ())}
    for form in forms:
        following: dict[tuple[int, bool], tuple[int, tuple[str, ...]]] = {}
        for (at, guessed), (cost, path) in states.items():
            for share, extra in _shares(form, reading, at, may_guess=not guessed):
                key, value = (at + len(share), extra == _ANY_READING), (cost + extra, (*path, share))
                following[key] = min(value, following.get(key, value))
        states = following
    ends = [value for (at, _), value in states.items() if at == len(reading)]
    return list(min(ends)[1]) if ends else None


def _shares(form: Form, reading: str, at: int, may_guess: bool) -> Iterator[tuple[str, int]]:
    if reading.startswith(form.reading, at):
        yield form.reading, 0
    if has_kanji(form.written):
        known, pattern = _possible(form.written)
        for end in range(at + 1, min(at + len(form.written) + 3 * len(kanji_in(form.written)), len(reading)) + 1):
            if reading[at:end] in known:
                yield reading[at:end], 1
            elif may_guess and pattern.fullmatch(reading, at, end):
                yield reading[at:end], _ANY_READING


@cache
def _possible(written: str) -> tuple[set[str], re.Pattern[str]]:
    known = {form.reading for form in forms_written(written)}
    known |= {table[r[0]] + r[1:] for r in known for table in (_VOICED, _HALF_VOICED) if r[0] in table}
    known |= {r[:-1] + "っ" for r in known if len(r) > 1 and r[-1] in "ちつくき" and has_kanji(written[-1])}
    sound = f"[^ぁぃぅぇぉっゃゅょんー](?<=[{HIRAGANA}])[{HIRAGANA}]{{0,3}}"
    return known, re.compile("".join(sound if has_kanji(c) else re.escape(hiragana(c)) for c in written))


def align_index(forms: list[Form], index: str, usual: dict[str, str]) -> list[str | None]:
    """The readings that a Tanaka Corpus index line gives: `headword(reading){form}`, or no reading if it is `usual`."""
    sentence = "".join(form.written for form in forms)
    starts = [0, *accumulate(len(form.written) for form in forms)]
    found: list[str | None] = [None] * len(forms)
    at = 0
    for headword, reading, written in _INDEXED.findall(index):
        if (start := sentence.find(written or headword, at)) < 0:
            continue
        at = start + len(written or headword)
        reading = reading or usual.get(headword)
        stem = re.match(f".*[{KANJI}]", headword)
        if not (reading and stem and sentence.startswith(stem[0], start) and start in starts):
            continue
        first = starts.index(start)
        last = next(i for i, end in enumerate(starts) if end >= start + stem.end())
        ending = sentence[start + stem.end() : starts[last]]
        if not has_kanji(ending) and forms[first].lemma != "来る":  # its stem changes with the ending
            whole = reading.removesuffix(hiragana(headword[stem.end() :])) + ending
            shares = align(forms[first:last], whole)
            if shares and all(map(_suits_okurigana, forms[first:last], shares)):
                found[first:last] = shares
    return found


def _suits_okurigana(form: Form, reading: str) -> bool:
    """The index's headword may have other okurigana than the text: 行う would make 行なっ read おこななっ."""
    return not (has_kanji(form.written) and has_hiragana(form.written)) or reading in _possible(form.written)[0]
