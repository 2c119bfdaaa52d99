"""Scores `correct` on a table of sentences and their corrections."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kanaseg.errors import KanasegError
from kanaseg.text.files import read_lines
from kanaseg.text.script import hiragana

CLEAN = "clean"


class Row(NamedTuple):
    kind: str  # any label; a sentence of the kind "clean" must stay as it is
    text: str
    corrections: list[str]
    source: str


def read(path: Path, encoding: str = "utf-8") -> Iterator[Row]:
    """Columns with tabs between: kind, sentence, its corrections with | between, and perhaps its source."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if not any(cells) or line.startswith("#") or cells[0].lower() == "kind":
            continue
        if len(cells) < 3 or not all(cells[:3]):
            raise KanasegError(f"{path}, line {number}: give a kind, a sentence and its corrections, with tabs between")
        yield Row(cells[0], cells[1], cells[2].split("|"), "".join(cells[3:4]))


def plain(text: str) -> str:
    """Without what a correction is free in: spaces, widths, and the choice between the two kana."""
    return "".join(hiragana(unicodedata.normalize("NFKC", text)).split())


def score(rows: Iterable[Row], correct: Callable[[str], str]) -> dict[str, float]:
    """By kind, the percentage that come out as a correction; "precision" is of the faulty ones that are changed."""
    good, tried = Counter[str](), Counter[str]()
    for kind, text, corrections, _ in rows:
        got = plain(correct(text))
        names = [kind, "precision"] if kind != CLEAN and got != plain(text) else [kind]
        tried.update(names)
        good.update(names * (got in map(plain, corrections)))
    return {name: 100 * good[name] / tried[name] for name in sorted(tried)}
