"""Compiles entries and connection costs into MeCab dictionaries, and reads them back."""

import math
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from kanaseg.dict_build.dictionary.misspellings import misspellings
from kanaseg.dict_build.dictionary.sounds import sounds
from kanaseg.dict_build.dictionary.spellings import spellings
from kanaseg.dict_build.sysdic import SourceRow, read_rows, write_matrix
from kanaseg.errors import KanasegError
from kanaseg.model import files, lexicon
from kanaseg.model.folder import Folder
from kanaseg.model.lexicon import KNOWN, NAT, UNKNOWN, Entry, Lexicon
from kanaseg.search.lattice import DICRC

PRICED_OUT = 32767  # the highest cost; MeCab wraps a larger one silently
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


def write(folder: Path, entries: Sequence[Entry], matrix: np.ndarray, penalties: dict[str, float]) -> None:
    for entry in entries:
        set_in_kana(entry)
    lexicon.write(folder, entries)
    write_matrix(folder / files.MATRIX, matrix)
    (folder / files.DICRC).write_text(DICRC, encoding="utf-8")
    unknown = {entry.reading: number for number, entry in enumerate(entries) if entry.kind == UNKNOWN}
    unknown["SPACE"] = unknown["DEFAULT"]
    with _source(folder) as source:
        (source / "char.def").write_text(_CHAR_DEF, encoding="utf-8")
        _write_rows(source / "unk.def", (row(entries, name, number, 0) for name, number in unknown.items()))
        _write_rows(source / "words.csv", (row(entries, *found) for found in spellings(entries, range(len(entries)))))
        _compile(source, "-o", folder, "--build-sysdic", "--build-unknown", "--build-charcategory")
    write_sounds(folder, entries)
    wrong = misspellings(entries, penalties)
    write_user(folder / files.MISSPELLINGS, (row(entries, s, n, NAT * penalties[kind], kind) for s, n, kind in wrong))


def write_sounds(folder: Path, entries: Sequence[Entry]) -> None:
    """Their features are only what the lattice reads, which halves the file."""
    rows = ((row(entries, spelling, number, cost), number) for spelling, number, cost in sounds(entries))
    write_user(folder / files.SOUNDS, (r._replace(feature=f"{r.feature[0]},{number}") for r, number in rows))


def write_user(path: Path, rows: Iterable[SourceRow]) -> None:
    """Compile a user dictionary into a model's folder, which has its connection costs already."""
    with _source(path.parent) as source:
        _write_rows(source / "user.txt", rows)
        _compile(source, "-u", path, source / "user.txt")


def row(entries: Sequence[Entry], surface: str, number: int, extra: float, mistake: str = "") -> SourceRow:
    """A spelling of an entry, which costs `extra` beyond the entry."""
    entry = entries[number]
    word = lexicon.spelt(entry.words, surface)[0]
    lemma = word.lemma if entry.kind == KNOWN else "*"
    feature = ",".join(map(_quoted, (word.tag, lemma, f"{number} {mistake}".strip())))
    return SourceRow(surface, entry.left, entry.right, min(round(entry.cost + extra), PRICED_OUT), feature)


def meaning(row: SourceRow) -> tuple[int, str]:
    """A row's entry, and its kind of mistake if it is one."""
    number, _, mistake = row.feature.rpartition(",")[2].partition(" ")
    return int(number), mistake


def set_in_kana(entry: Entry) -> None:
    if entry.kind == KNOWN:
        entry.in_kana = round(min(1.0, entry.spellings.get(entry.reading, 0.0) / entry.weight) * 32) / 32


def read(path: Path) -> list[Entry]:
    """A model's entries, with their spellings."""
    folder = Folder(path)
    entries = Lexicon(folder).entries()
    weights = [entry.weight for entry in entries]
    for name in filter(folder.__contains__, (files.SYSTEM, files.ADDED)):
        for found in read_rows(folder.checked(name)):
            if found.cost < PRICED_OUT:
                entry = entries[number := meaning(found)[0]]
                share = entry.in_kana if found.surface == entry.reading else math.exp((entry.cost - found.cost) / NAT)
                entry.spellings[found.surface] = share * weights[number]
    return entries


@contextmanager
def _source(folder: Path) -> Iterator[Path]:
    """A folder with the files that the compiler always reads."""
    left, right = np.fromfile(folder / files.MATRIX, "<i2", 2)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "dicrc").write_text(DICRC, encoding="utf-8")
        Path(scratch, "matrix.def").write_text(f"{left} {right}\n", encoding="utf-8")
        yield Path(scratch)


def _write_rows(path: Path, rows: Iterable[SourceRow]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{_quoted(r.surface)},{r.left},{r.right},{r.cost},{r.feature}\n" for r in rows)


def _quoted(field: str) -> str:
    return '"{}"'.format(field.replace('"', '""')) if "," in field or '"' in field else field


def _compile(source: Path, *options: object) -> None:
    """MeCab's compiler ends its whole process on an error, so it gets one of its own."""
    arguments = shlex.join(map(str, ["mecab-dict-index", "-f", "utf8", "-t", "utf8", "-d", source, *options]))
    code = "import fugashi, sys; fugashi.build_dictionary(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise KanasegError(f"MeCab could not compile the dictionary: {' '.join(done.stderr.split())[-300:]}")
