"""unidic-lite's entries as forms: words as they are written and read."""

import csv
import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import unidic_lite

from kanaseg.dict_build.sysdic import SourceRow, read_rows
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import inflections
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, hiragana, katakana

FOLDER = Path(unidic_lite.DICDIR)
_is_latin = re.compile("[0-9A-Za-z]+").fullmatch


class Form(NamedTuple):
    written: str  # normalised
    reading: str  # hiragana; digits, Latin, symbols and unknown kanji stay
    tag: str
    inflection: str
    lemma: str  # UniDic's orthBase
    lemma_reading: str
    pronunciation: str
    lexeme: str  # UniDic's lemma, which a word's spellings share; "" if UniDic lacks the word


BOUNDARY = Form("", "", "", "", "", "", "", "")  # what lies before and after a sentence


def unknown_form(written: str, tag: str, reading: str = "") -> Form:
    reading = reading or hiragana(written)
    return Form(written, reading, tag, "", written, reading, katakana(reading), "")


def inflected_forms(lemma: str, reading: str, tag: str, type: str = "") -> list[Form]:
    """The forms of a verb or an adjective that UniDic lacks; none for any other word."""
    found = inflections(lemma, reading, tag, type)
    return [Form(w.written, w.reading, tag, w.inflection, lemma, reading, katakana(w.reading), "") for w in found]


def parse_form(surface: str, feature: str) -> Form:
    fields = next(csv.reader([feature])) if '"' in feature else feature.split(",")
    written = normalise(surface)[0]
    tag = "-".join(fields[:4]).replace("-*", "")
    if len(fields) < 19 or _is_latin(written):
        return unknown_form(written, tag)
    if tag.startswith(tags.INTERJECTION) and written.endswith("わ") and fields[7].endswith("は"):
        written = fields[10] = written[:-1] + "は"  # UniDic accepts こんにちわ, which a learner must be told about
        fields[17] = fields[18] = fields[17][:-1] + "ハ"
    inflection = "" if fields[4] == "*" else f"{fields[4]};{fields[5]}"
    lemma = normalise(fields[10])[0]
    if has_kanji(written) and fields[17] not in ("", "*"):
        reading, lemma_reading = hiragana(fields[17]), hiragana(fields[18])
    else:
        reading, lemma_reading = hiragana(written), hiragana(fields[18] if has_kanji(lemma) else lemma)
    pronunciation = fields[9] if fields[9] not in ("", "*") else katakana(reading)
    return Form(written, reading, tag, inflection, lemma, lemma_reading, pronunciation, fields[7])


@cache
def rows_by_spelling() -> dict[str, list[SourceRow]]:
    """All of UniDic, each spelling's cheapest row first."""
    found = defaultdict(list)
    for row in sorted(read_rows(FOLDER / "sys.dic"), key=lambda row: row.cost):
        found[normalise(row.surface)[0]].append(row)
    return dict(found)


@lru_cache(1 << 16)
def forms_written(written: str) -> list[Form]:
    return [parse_form(row.surface, row.feature) for row in rows_by_spelling().get(written, ())]


@cache
def reread(form: Form, reading: str) -> Form:
    """The form that is written the same and read as given."""
    if reading == form.reading:
        return form
    others = [other for other in forms_written(form.written) if other.reading == reading]
    if alike := [other for other in others if bool(other.inflection) == bool(form.inflection)]:
        return max(alike, key=lambda other: (other.inflection == form.inflection, _shared_levels(other.tag, form.tag)))
    lemma_reading = reading
    if form.inflection:  # the ending is kana, so only the stem has changed
        stem = max(form.written.rindex(kanji) for kanji in form.written if has_kanji(kanji)) + 1
        lemma_reading = reading.removesuffix(form.written[stem:]) + hiragana(form.lemma[stem:])
    spoken = re.sub(
        "(?<=[オコゴソゾトドノホボポモヨロョュ])ウ|(?<=[ケゲセゼテデネヘベペメレ])イ", "ー", katakana(reading)
    )
    return form._replace(reading=reading, lemma_reading=lemma_reading, pronunciation=spoken)


def _shared_levels(tag: str, other: str) -> int:
    return sum(a == b for a, b in zip(tag.split("-"), other.split("-"), strict=False))
