"""Compiles entries and connection costs into MeCab dictionaries, and reads them back."""

import csv
import math
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from kanaseg.dict_build.dictionary.misspellings import misspellings
from kanaseg.dict_build.dictionary.spellings import spellings
from kanaseg.dict_build.sysdic import read_matrix, read_rows, write_matrix
from kanaseg.errors import KanasegError
from kanaseg.grammar.misspellings import PENALTIES
from kanaseg.model import lexicon, manifest
from kanaseg.model.files import MISSPELLINGS
from kanaseg.model.lexicon import KNOWN, NAT, UNKNOWN, Entry
from kanaseg.model.model import Model
from kanaseg.search.lattice import DICRC

# A class's columns: always try unknown words; take a whole run as one; also try up to this many characters.
_CHAR_DEF = """\
DEFAULT 0 0 1
SPACE 0 1 0
NUMERIC 1 1 0
ALPHA 1 1 0
KANJI 1 0 2
0x0020 SPACE
0x0030..0x0039 NUMERIC
0x0041..0x005A ALPHA
0x0061..0x007A ALPHA
0x00C0..0x00D6 ALPHA
0x00D8..0x00F6 ALPHA
0x00F8..0x1FFF ALPHA
0xAC00..0xD7A3 ALPHA
0x3005..0x3007 KANJI
0x3400..0x4DBF KANJI
0x4E00..0x9FFF KANJI
0xF900..0xFAFF KANJI
"""


def write(folder: Path, entries: Sequence[Entry], matrix: np.ndarray) -> None:
    def row(surface: str, number: int, extra: float, mistake: str = "") -> tuple[object, ...]:
        entry = entries[number]
        word = lexicon.spelt(entry.words, surface)[0]
        cost = min(round(entry.cost + extra), 32767)  # MeCab wraps a larger one silently
        lemma = word.lemma if entry.kind == KNOWN else "*"
        return surface, entry.left, entry.right, cost, word.tag, lemma, f"{number} {mistake}".strip()

    for entry in entries:
        if entry.kind == KNOWN:
            entry.in_kana = round(min(1.0, entry.spellings.get(entry.reading, 0.0) / entry.weight) * 32) / 32
    lexicon.write(folder, entries)
    unknown = {entry.reading: number for number, entry in enumerate(entries) if entry.kind == UNKNOWN}
    unknown["SPACE"] = unknown["DEFAULT"]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        for place in source, folder:
            (place / "dicrc").write_text(DICRC, encoding="utf-8")
        (source / "char.def").write_text(_CHAR_DEF, encoding="utf-8")
        (source / "matrix.def").write_text(f"{len(matrix)} {len(matrix)}\n", encoding="utf-8")
        _write_rows(source / "unk.def", (row(name, number, 0) for name, number in unknown.items()))
        _write_rows(source / "words.csv", (row(*found) for found in spellings(entries)))
        _compile(source, "-o", folder, "--build-sysdic", "--build-unknown", "--build-charcategory")
        wrong = (row(spelling, n, NAT * PENALTIES[kind], kind) for spelling, n, kind in misspellings(entries))
        _write_rows(source / "misspellings.txt", wrong)
        _compile(source, "-u", folder / MISSPELLINGS, source / "misspellings.txt")
    write_matrix(folder / "matrix.bin", matrix)


def read(folder: Path) -> tuple[list[Entry], np.ndarray]:
    """The entries and connection costs of a model."""
    entries = Model(folder).lexicon.entries()
    for row in read_rows(manifest.checked(folder, "sys.dic")):
        entry = entries[int(row.feature.rpartition(",")[2])]
        share = entry.in_kana if row.surface == entry.reading else math.exp((entry.cost - row.cost) / NAT)
        entry.spellings[row.surface] = share * entry.weight
    return entries, read_matrix(manifest.checked(folder, "matrix.bin"))


def _write_rows(path: Path, rows: Iterable[tuple[object, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def _compile(source: Path, *options: object) -> None:
    """MeCab's compiler ends its whole process on an error, so it gets one of its own."""
    arguments = shlex.join(map(str, ["mecab-dict-index", "-f", "utf8", "-t", "utf8", "-d", source, *options]))
    code = "import fugashi, sys; fugashi.build_dictionary(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise KanasegError(f"MeCab could not compile the dictionary: {' '.join(done.stderr.split())[-300:]}")
