"""A model's entries and words.

An entry is what the lattice and the language models choose between: a reading in one broad part of speech. Its
words are the homophones that it stands for, which differ in tag, inflection or headword.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg.model.files import ENTRIES, WORDS
from kanaseg.model.folder import Folder
from kanaseg.text.script import has_katakana, kanji_in, katakana

NAT = 700  # MeCab's cost for one nat
FIRST_STAND_IN = 0xE000  # private-use characters, one for each tag, take the place of user words in the lattice

# Kinds of entry. An unknown word in kana is spelt out as a FIRST piece and then NEXT pieces, one for each kana.
KNOWN, UNKNOWN, STAND_IN, FIRST, NEXT = range(5)
_COLUMNS = {
    "kind": "u1",
    "left": "<u2",
    "right": "<u2",
    "cost": "<i2",
    "symbols": "<u2",
    "shares": "<f2",
    "in_kana": "<f2",
}


class Homophone(NamedTuple):
    tag: str
    inflection: str
    reading: str
    pronunciation: str
    kanji: str
    lemma: str
    lemma_reading: str
    weight: float  # about how often the training text has it
    word_class: int = 0  # with `headword`, the vectors by which the network tells it from its homophones
    headword: int = 0


@dataclass(slots=True, eq=False)
class Entry:
    """An entry as the builder and the trainer hold it."""

    words: list[Homophone]  # the commonest first
    kind: int = KNOWN
    left: int = 0  # MeCab's context ids
    right: int = 0
    cost: int = 0
    symbols: Sequence[int] = (0, 0, 0)  # in each unit; a rare entry has its class's symbol
    shares: Sequence[float] = (0.0, 0.0, 0.0)  # log P(entry | symbol)
    in_kana: float = 1.0  # how often ordinary text has it in hiragana
    spellings: dict[str, float] = field(default_factory=dict)  # stored in the MeCab dictionary

    @property
    def reading(self) -> str:
        return self.words[0].reading

    @property
    def weight(self) -> float:
        return sum(word.weight for word in self.words)


class Lexicon:
    """The tables of a model, read only as far as they are used."""

    def __init__(self, folder: Folder) -> None:
        with np.load(io.BytesIO(folder.read(ENTRIES))) as tables:
            self.columns = {name: tables[name] for name in _COLUMNS}
            self._start = np.concatenate([np.zeros(1, np.uint32), np.cumsum(tables["bytes"], dtype=np.uint32)]).item
            self.tags: list[str] = tables["tags"].tolist()
            self.inflections: list[str] = tables["inflections"].tolist()
        self._text = folder.read(WORDS)

    def reading(self, entry: int) -> str:
        start = self._start(entry)
        return self._text[start : self._text.find(b"\t", start)].decode()

    def words(self, entry: int) -> list[Homophone]:
        reading, *fields = self._text[self._start(entry) : self._start(entry + 1) - 1].decode().split("\t")
        words, usual = [], katakana(reading)
        for at in range(0, len(fields), 9):
            tag, inflection, spoken, kanji, lemma, lemma_reading, weight, word_class, headword = fields[at : at + 9]
            kanji = kanji or reading
            names = reading, spoken or usual, kanji, lemma or kanji, lemma_reading or reading
            grammar = self.tags[int(tag)], self.inflections[int(inflection)]
            words.append(Homophone._make((*grammar, *names, float(weight), int(word_class), int(headword))))
        return words

    def entries(self) -> list[Entry]:
        rows = zip(*(column.tolist() for column in self.columns.values()), strict=True)
        return [Entry(self.words(number), *row) for number, row in enumerate(rows)]


def tags_of(entries: Sequence[Entry]) -> list[str]:
    return sorted({word.tag for entry in entries for word in entry.words})


def write(folder: Path, entries: Sequence[Entry], numbered: Sequence[str] = ()) -> None:
    """One line for each entry. A field is left empty where it repeats the one it usually equals.

    `numbered` has the inflections of the lexicon that this one extends, so that its unchanged lines stay the same.
    """
    tags = {tag: number for number, tag in enumerate(tags_of(entries))}
    inflections = {inflection: number for number, inflection in enumerate(numbered)}
    lines = []
    for entry in entries:
        fields: list[object] = [reading := entry.reading]
        for w in entry.words:
            fields += tags[w.tag], inflections.setdefault(w.inflection, len(inflections))
            pairs = (
                (w.pronunciation, katakana(reading)),
                (w.kanji, reading),
                (w.lemma, w.kanji),
                (w.lemma_reading, reading),
            )
            fields += ["" if value == usual else value for value, usual in pairs]
            fields += f"{float(f'{w.weight:.{1 + (w.weight > 10)}g}'):g}", w.word_class, w.headword
        lines.append(("\t".join(map(str, fields)) + "\n").encode())
    (folder / WORDS).write_bytes(b"".join(lines))
    tables = {name: np.array([getattr(entry, name) for entry in entries], kind) for name, kind in _COLUMNS.items()}
    tables.update(
        bytes=np.array([*map(len, lines)], "<u4"), tags=np.array([*tags]), inflections=np.array([*inflections])
    )
    np.savez(folder / ENTRIES, **tables)  # type: ignore[arg-type]


def spelt(words: Sequence[Homophone], surface: str) -> Sequence[Homophone]:
    """The homophones that the writer's kanji or katakana leave possible."""
    if kanji := set(kanji_in(surface)):
        return [word for word in words if kanji.issubset(word.kanji)] or words
    if has_katakana(surface):
        return [word for word in words if word.kanji == surface] or words
    return words
