"""What the command reads: files, folders and standard input, as lines in batches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from kanaseg.errors import KanasegError
from kanaseg.formats import documents
from kanaseg.text.files import opener, read_blocks


class Batch(NamedTuple):
    first: int  # the number of its first line, counted through all the inputs
    lines: list[str]  # or paragraphs, if the text is wrapped
    source: str = "<stdin>"
    before: int = 0  # how many lines the earlier inputs have

    def numbers(self) -> Iterator[int]:
        """The number of the line that each of `lines` starts on, and then of the next batch's."""
        return accumulate((line.count("\n") + 1 for line in self.lines), initial=self.first)


def find(paths: Iterable[Path | None], encoding: str) -> tuple[list[Path | None], list[str]]:
    """The files to read (None is standard input), and why others in the folders are left out."""
    files: list[Path | None] = []
    unread = []
    for path in paths:
        if not (path and path.is_dir()):
            files.append(path and _readable(path, encoding))
            continue
        count = len(files)
        for inner in documents.files_in(path):
            try:
                files.append(_readable(inner, encoding))
            except KanasegError as error:
                unread.append(printable(error))
        if len(files) == count:
            raise KanasegError(f"{path} holds no text or Word file")
    return files, unread


def batches(paths: Sequence[Path | None], encoding: str, wrapped: bool = False) -> Iterator[Batch]:
    """At least one batch for each input. Lines come as soon as they can be read."""
    first = 1
    for path in paths:
        batch = Batch(first, [], source(path), first - 1)
        blocks = _word_blocks(path) if path and documents.is_word(path) else read_blocks(path, encoding)
        for lines in filter(None, _paragraphs(blocks) if wrapped else blocks):
            yield batch._replace(first=first, lines=lines)
            first += len(lines) + (sum(line.count("\n") for line in lines) if wrapped else 0)
        if first == batch.first:
            yield batch


def source(path: Path | None) -> str:
    return printable(path or "<stdin>")


def printable(name: object) -> str:
    """A file's name need not be valid Unicode, but the output must."""
    return str(name).encode(errors="backslashreplace").decode()


def _readable(path: Path, encoding: str) -> Path:
    if path.is_file() and opener(path) is open and not documents.is_word(path):  # a pipe can be read only once
        with path.open("rb") as file:
            documents.require_text(path, file.read(documents.HEAD), encoding)
    return path


def _word_blocks(path: Path) -> Iterator[list[str]]:
    with path.open("rb") as file:
        yield documents.word_text(path, file).split("\n")


def _paragraphs(blocks: Iterable[list[str]]) -> Iterator[list[str]]:
    """Joins the lines of each paragraph, with their line breaks. An empty line stays a record of its own."""
    begun: list[str] = []
    for lines in blocks:
        whole = []
        for line in lines:
            if line.strip():
                begun.append(line)
            else:
                whole += ["\n".join(begun), line] if begun else [line]
                begun = []
        yield whole
    yield ["\n".join(begun)] if begun else []
