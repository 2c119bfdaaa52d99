"""Text files as lines."""

import codecs
import gzip
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import chain
from pathlib import Path
from typing import IO, Any

from kanaseg.errors import KanasegError
from kanaseg.text.script import has_surrogate

_BLOCK = 90_000  # bytes: enough to hide the cost of a call or of a trip to a worker
_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".xz": lzma.open}  # type: ignore[dict-item]


def opener(path: Path) -> Callable[..., IO[str]]:
    """`open`, or its like for a file whose name says that it is compressed."""
    return _OPENERS.get(path.suffix.lower(), open)


def read_lines(path: Path | None, encoding: str = "utf-8", option: str = "--encoding") -> Iterator[str]:
    """The lines of a plain, .gz or .xz file (or of standard input), without line ends or a byte-order mark.

    `option` is how the user can name another encoding, if they can.
    """
    return chain.from_iterable(read_blocks(path, encoding, option))


def read_blocks(path: Path | None, encoding: str = "utf-8", option: str = "--encoding") -> Iterator[list[str]]:
    """`read_lines`, in lists of the lines that one read gives. A line from a pipe does not wait for the next."""
    name = path or "standard input"
    file: Any = opener(path)(path, "rb") if path else open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    number = 1
    try:
        with file:
            for text in _whole_lines(file, encoding):
                # Bad bytes were kept as surrogates until here, so that the lines before them are read and counted.
                bad = has_surrogate(text)
                lines = text[: bad.start() if bad else None].split("\n")[:-1]
                yield [line.removeprefix("\ufeff") for line in lines]
                number += len(lines)
                if bad:
                    raise UnicodeError
    except UnicodeError:
        other = f", or give {option}" if option else ""
        raise KanasegError(f"{name}, line {number}: not {encoding}; save it as UTF-8{other}") from None
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise KanasegError(f"{name} is damaged ({error}); copy or compress it again") from None


def _whole_lines(file: BufferedIOBase, encoding: str) -> Iterator[str]:
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), translate=True)
    begun: list[str] = []
    while data := file.read1(_BLOCK):
        whole, end, rest = decoder.decode(data).rpartition("\n")
        if end:
            yield "".join([*begun, whole, end])
            begun = []
        begun.append(rest)
    if last := "".join(begun) + decoder.decode(b"", final=True):
        yield last.removesuffix("\n") + "\n"
