"""Where the commands write: a stream, or a file that appears whole."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from kanaseg.errors import KanasegError
from kanaseg.text.files import opener

_STDIN, _STDOUT, _STDERR = 0, 1, 2


@contextmanager
def output(path: Path | None, inputs: Sequence[Path | None]) -> Iterator[IO[str]]:
    """Standard output, or a file that takes the place of `path` only if the block ends well. Never one of `inputs`."""
    name = path or "standard output"
    sources = [os.stat(source or _STDIN) for source in inputs]  # also finds a missing input before any work is done
    old = None
    with suppress(FileNotFoundError):
        old = os.stat(path or _STDOUT)
    regular = old is None or stat.S_ISREG(old.st_mode)
    if old and regular and any(os.path.samestat(old, source) for source in sources):
        raise KanasegError(f"{name} is also an input; write to another file")
    stream = _STDOUT if path is None else _open_stream(path, old) if old and regular else None
    try:
        if path and regular and not stream:
            with _replacing(path, old) as file:
                yield file
        else:
            with open(stream or name, "w", encoding="utf-8", newline="\n", closefd=not stream) as file:
                yield file
    except BrokenPipeError:
        sys.exit(141)  # quietly, as any filter ends when its reader has left
    except OSError as error:
        error.filename = error.filename or name  # a failed write names no file
        raise


def _open_stream(path: Path, old: os.stat_result) -> int | None:
    """The descriptor that /dev/stdout or /dev/fd/3 stands for. The shell has chosen whether that appends."""
    for number in _STDOUT, _STDERR, *([int(path.name)] if path.name.isdecimal() else []):
        with suppress(OSError, OverflowError):
            if os.path.samestat(old, os.fstat(number)):
                return number
    return None


@contextmanager
def _replacing(path: Path, old: os.stat_result | None) -> Iterator[IO[str]]:
    if old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise KanasegError(f"{path} is write-protected; write to another file")
    target = path.resolve()
    draft = target.with_name(f".kanaseg-{os.urandom(4).hex()}") / path.name  # gzip stores the name that it writes to
    try:
        draft.parent.mkdir()
        with opener(path)(draft, "xt", encoding="utf-8", newline="\n") as file:
            if old:
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        if str(error.filename).startswith(str(draft.parent)):
            error.filename = path
        raise
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)
