"""Text files as lines."""

import gzip
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from kanaseg.errors import KanasegError

_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".xz": lzma.open}  # type: ignore[dict-item]


def opener(path: Path) -> Callable[..., IO[str]]:
    """`open`, or its like for a file whose name says that it is compressed."""
    return _OPENERS.get(path.suffix.lower(), open)


def read_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a plain, .gz or .xz file (or of standard input), without line ends or a byte-order mark."""
    name = path or "standard input"
    if path:
        file = opener(path)(path, "rt", encoding=encoding, errors="surrogateescape")
    else:
        file = open(sys.stdin.fileno(), encoding=encoding, errors="surrogateescape", closefd=False)  # noqa: SIM115
    number = 1
    try:
        with file:
            for line in file:
                line.encode()  # bad bytes were kept as surrogates until here, so that the line number is right
                yield line.removesuffix("\n").removeprefix("\ufeff")
                number += 1
    except UnicodeError:
        raise KanasegError(f"{name}, line {number}: not {encoding}; save it as UTF-8, or give --encoding") from None
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise KanasegError(f"{name} is damaged ({error}); copy or compress it again") from None
