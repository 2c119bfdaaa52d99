"""Makes a model's dictionary: JMdict's words and senses, and the school year of each kanji."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg.dict_build import levels
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import forms_written
from kanaseg.dictionary.jmdict import COMMON, Kind
from kanaseg.dictionary.sorted_text import pack
from kanaseg.dictionary.word import LEVELS
from kanaseg.model import files
from kanaseg.text.files import read_lines
from kanaseg.text.script import KANJI, KATAKANA, has_kanji, hiragana, is_hiragana

# By how the name of a part of speech begins. The first that fits decides.
_KINDS = {
    ("noun or participle",): Kind.SURU_NOUN,
    ("noun, used as a suffix", "suffix"): Kind.SUFFIX,
    ("noun, used as a prefix", "prefix"): Kind.PREFIX,
    ("noun or verb acting", "pre-noun"): Kind.PRENOMINAL,
    ("noun",): Kind.NOUN,
    ("expressions",): Kind.EXPRESSION,
    ("adjectival", "'taru'", "archaic/formal"): Kind.NA_ADJECTIVE,
    ("adverb",): Kind.ADVERB,
    ("Godan",): Kind.GODAN,
    ("Ichidan verb - zuru", "su", "Kuru", "Yodan", "Nidan", "irregular"): Kind.OTHER_VERB,
    ("Ichidan",): Kind.ICHIDAN,
    ("adjective", "'ku'", "'shiku'"): Kind.ADJECTIVE,
    ("pronoun",): Kind.PRONOUN,
    ("conjunction",): Kind.CONJUNCTION,
    ("interjection",): Kind.INTERJECTION,
    ("particle",): Kind.PARTICLE,
    ("auxiliary", "copula"): Kind.AUXILIARY,
    ("counter",): Kind.COUNTER,
    ("numeric",): Kind.NUMBER,
}
_MARKS = {"ichi1": 5, "spec1": 4, "gai1": 4, "news1": 3, "spec2": 3}  # any other mark ranks as COMMON
_DATED = "archaism", "obscure term", "obsolete term", "rare"
# Small blocks are quick to search, and large ones pack well.
_ROW_BLOCK, _SENSE_BLOCK = 4000, 24000
_has_particle = re.compile(f"を|[{KANJI}{KATAKANA}ー][がにのはもと][{KANJI}{KATAKANA}]").search
_has_digit = re.compile("[0-9]").search


class _Form(NamedTuple):
    spelling: str
    kana: str
    spelling_marks: str  # of how common each is
    kana_marks: str


def make(inputs: Path, work: Path, model: Path) -> None:
    senses: dict[str, list[list[str]]] = defaultdict(list)
    for entry, *sense in _table(inputs / "lexicon/jmdict-senses.tsv.xz"):
        senses[entry].append(sense)
    forms: dict[str, list[_Form]] = defaultdict(list)
    taught = {(word, reading or word) for word, reading, level in levels.listed(inputs) if level in LEVELS[:2]}
    for entry, *fields in _table(inputs / "lexicon/jmdict-readings.tsv.xz"):
        form = _Form._make(unicodedata.normalize("NFKC", field) for field in fields[:4])
        if not form.kana_marks and len(form.kana) > 3 and {form[:2], (form.kana, form.kana)} & taught:
            form = form._replace(spelling_marks="jlpt", kana_marks="jlpt")  # JMdict does not mark もうすぐ
        forms[entry].append(form)
    senses = {entry: own for entry, own in senses.items() if entry in forms and not _is_saying(forms[entry], own)}
    meant = _meant(Corpus(work / "labels"))
    rows = [row for entry in senses for row in _rows(entry, forms[entry], senses[entry], meant)]
    rows.sort(key=lambda row: -int(row[3][0]))
    kanji, grades = zip(*_table(inputs / "lexicon/kanji-grades.tsv"), strict=True)
    np.savez(
        model / files.DICTIONARY,
        rows=pack(rows, _ROW_BLOCK),
        senses=pack(([entry, *_senses(own)] for entry, own in senses.items()), _SENSE_BLOCK),
        kanji=np.array(kanji),
        grades=np.array(grades, np.uint8),
    )


def _table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path) if line][1:]


@cache
def _kinds(names: str) -> int:
    kinds = (next((kind for starts, kind in _KINDS.items() if name.startswith(starts)), 0) for name in names.split(";"))
    return int(reduce(or_, kinds))


def _is_saying(forms: list[_Form], senses: list[list[str]]) -> bool:
    """Whether an entry is a rare phrase with a particle in it. Lookup gives such a phrase's words one by one."""
    spelling = forms[0].spelling
    is_rare = not any(form.kana_marks for form in forms) and "kana alone" not in senses[0][2]
    return (
        is_rare
        and bool(_has_particle(spelling))
        and not _kinds(senses[0][1]) & Kind.INTERJECTION
        and not forms_written(spelling)
    )


def _senses(senses: list[list[str]]) -> Iterator[str]:
    for only_for, names, _, gloss in sorted(senses, key=lambda sense: any(n in _DATED for n in sense[2].split(";"))):
        yield f"{_kinds(names)}|{unicodedata.normalize('NFKC', only_for).replace(',', ' ')}|{gloss}"


def _rows(entry: str, forms: list[_Form], senses: list[list[str]], meant: set[tuple[str, str]]) -> Iterator[list[str]]:
    """The fields that JMdict.read reads. One is left empty where it repeats the one that it usually equals."""
    forms = [form for form in forms if not _has_digit(form.spelling)] or forms  # 4月 is found as 四月
    kinds = reduce(or_, (_kinds(names) for _, names, _, _ in senses))
    in_kana = "kana alone" in senses[0][2] or not has_kanji(forms[0].spelling)
    is_potential = kinds & Kind.ICHIDAN and _is_potential(forms[0])
    for form in forms:
        reading = hiragana(form.kana)
        # A rare spelling is shown as the first with its reading, and a rare reading as the entry's first.
        usual = next(other for other in forms if other.kana == form.kana or not form.kana_marks)
        lemma = usual.kana if in_kana and has_kanji(usual.spelling) else usual.spelling
        if form.spelling_marks and form.kana_marks and not in_kana:
            lemma = form.spelling
        rank = 0 if is_potential else _rank(form, in_kana, len(senses))  # so that 読める leads to 読む
        marks = f"{rank}{'k' * in_kana}{'m' * ((form.spelling, reading) in meant)}"
        spelling, shown = _unless(form.spelling, reading), _unless(lemma, reading if in_kana else form.spelling)
        yield [reading, spelling, entry, marks, str(kinds), shown, _unless(hiragana(usual.kana), reading)]


def _unless(field: str, usual: str) -> str:
    return "" if field == usual else field


def _rank(form: _Form, in_kana: bool, senses: int) -> int:
    if not (form.kana_marks and (form.spelling_marks or in_kana or form.spelling == form.kana)):
        return int(bool(form.kana_marks))
    marks = form.kana_marks.split(",")
    band = min((int(mark[2:]) for mark in marks if mark.startswith("nf")), default=99)  # in newspapers; 500 words each
    return max(_MARKS.get(mark, COMMON) for mark in marks) + (band <= 4) + (band <= 24) + (senses > 2) + (senses > 6)


def _meant(corpus: Corpus) -> set[tuple[str, str]]:
    """The word that each spelling in kana most often is, in each part of speech, by UniDic: つく is 付く."""
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for form, count in zip(corpus.forms, corpus.counts().tolist(), strict=True):
        if is_hiragana(form.lemma):
            counts[form.lemma, form.tag[:2], form.inflection[:2]][form.lexeme.partition("-")[0]] += count
    return {(words.most_common(1)[0][0], reading) for (reading, _, _), words in counts.items()}


def _is_potential(form: _Form) -> bool:
    """Whether UniDic knows a verb only as the potential form of another, which is shorter."""
    lexemes = [f.lexeme for f in forms_written(form.spelling) if (f.lemma, f.reading) == form[:2]]
    return bool(lexemes) and all(word[-2:] != form.spelling[-2:] and len(word) < len(form.spelling) for word in lexemes)
