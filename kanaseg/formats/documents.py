"""The files that pupils hand in: plain text, Word files, and things that are neither."""

import codecs
import io
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from kanaseg.errors import KanasegError

HEAD = 1024  # bytes that show whether a file is text
_NOT_PLAIN = b"%PDF-", b"{\\rtf"
# A paragraph's own `text` would drop the kanji under furigana, tracked insertions and text boxes.
_WORD_TEXT = (
    ".//*[self::w:p or parent::w:r and (self::w:t or self::w:tab or self::w:br or self::w:cr)]"
    "[not(ancestor::w:rt or ancestor::w:moveFrom or ancestor::*[local-name() = 'Fallback'])]"
)


class TooLarge(KanasegError):
    """An input is past a stated limit."""


def files_in(folder: Path) -> Iterator[Path]:
    """The files in a folder and its subfolders, in order of name."""
    for path in sorted(folder.iterdir(), key=lambda path: natural_order(path.name)):
        if is_hidden(path.name):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink():  # which could lead in a circle
            yield from files_in(path)


def natural_order(name: str) -> list[str]:
    """A key that puts pupil2 before pupil10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


def is_hidden(name: str) -> bool:
    """Whether a system or Word made the file, and no person."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def is_word(name: str | os.PathLike[str]) -> bool:
    return os.fspath(name).lower().endswith(".docx")


def require_text(name: object, head: bytes, encoding: str) -> None:
    """Refuses a picture, a PDF and the like by its first bytes. Text in another encoding is left to its reader."""
    try:
        codecs.getincrementaldecoder(encoding)().decode(head)
        binary = False
    except UnicodeError:
        binary = b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if binary or head.startswith(_NOT_PLAIN):
        raise KanasegError(f"{name} is not text; save it as plain text or as a Word file (.docx)")


def word_text(name: object, file: IO[bytes], most: float = float("inf")) -> str:
    """The text of a Word file that unpacks to at most `most` bytes, with a line for each paragraph."""
    try:
        import docx
    except ModuleNotFoundError:
        raise KanasegError(f"{name} is a Word file; install kanaseg with its extra, kanaseg[docx]") from None
    try:
        parts = docx.Document(_unpacked(name, file, most)).element.body.xpath(_WORD_TEXT)
    except TooLarge:
        raise
    except Exception:  # zipfile, zlib, lxml and python-docx each have errors of their own
        raise KanasegError(f"{name} is damaged, locked or no Word file; save it again as .docx") from None
    return "".join("\n" if part.tag.endswith("}p") else str(part) for part in parts).removeprefix("\n")


def _unpacked(name: object, file: IO[bytes], most: float) -> IO[bytes]:
    """An uncompressed copy. zipfile would inflate a part whole before it saw that the stated size was false."""
    plain = io.BytesIO()
    with zipfile.ZipFile(file) as packed, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in packed.infolist()) > most:
            raise TooLarge(f"{name} unpacks to more than {most / 1e6:.0f} MB")
        for part in {part.filename: part for part in packed.infolist()}.values():
            if part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # all that Word's format allows
                with packed.open(part) as data:
                    copy.writestr(part.filename, data.read(part.file_size))
    return plain
