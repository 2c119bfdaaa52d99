"""How the command moves text: lines in batches, through one process or several, to a file that appears whole."""

import os
import shutil
import stat
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from select import select
from typing import IO, Any, NamedTuple, TypeVar

from kanaseg.errors import KanasegError
from kanaseg.files import opener, read_lines

T = TypeVar("T")
_STDIN, _STDOUT = 0, 1
_BATCH = 30_000  # characters: enough to hide the cost of a call or of a trip to a worker


class Batch(NamedTuple):
    first: int  # the number of its first line, counted through all the inputs
    lines: list[str]
    pause: bool  # no more input is ready, so answer all of it now


def batches(paths: Sequence[Path | None], encoding: str) -> Iterator[Batch]:
    """The lines of the inputs (None is standard input). A line from a pipe or a terminal does not wait for the next."""
    first, size = 1, 0
    lines: list[str] = []
    try:
        for path in paths:
            regular = stat.S_ISREG(_stat(path).st_mode)
            for line in read_lines(path, encoding):
                lines.append(line)
                size += len(line) + 1
                pause = not (regular or (path is None and _stdin_is_ready()))
                if pause or size >= _BATCH:
                    yield Batch(first, lines, pause)
                    first, size, lines = first + len(lines), 0, []
    except KanasegError:
        yield Batch(first, lines, True)  # the lines before a bad one still get their answers
        raise
    yield Batch(first, lines, True)


def in_processes(work: Callable[[Batch], Iterable[T]], todo: Iterable[Batch], jobs: int) -> Iterator[list[T]]:
    """The results of each batch, in order. Only a few batches are under way at once, so memory stays flat."""
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor  # slow to import, and seldom needed
    from multiprocessing import get_context

    pending: deque[Future[list[T]]] = deque()
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (work,))
    try:
        for batch in todo:
            pending.append(pool.submit(_run_worker, batch))
            while len(pending) > (0 if batch.pause else 2 * jobs):
                yield pending.popleft().result()
    except BrokenExecutor:
        raise KanasegError("a worker process died, perhaps for lack of memory; try a smaller -j") from None
    finally:
        pool.shutdown(cancel_futures=True)


_work: Callable[[Batch], Iterable[Any]]


def _start_worker(work: Callable[[Batch], Iterable[Any]]) -> None:
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        """A worker would wait for ever if the command were killed."""
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    Thread(target=follow_parent, daemon=True).start()


def _run_worker(batch: Batch) -> list[Any]:
    return list(_work(batch))


@contextmanager
def output(path: Path | None, inputs: Sequence[Path | None]) -> Iterator[IO[str]]:
    """Standard output, or a file that takes the place of `path` only if the block ends well. Never one of `inputs`."""
    old = os.fstat(_STDOUT) if path is None else path.stat() if path.exists() else None
    regular = old is None or stat.S_ISREG(old.st_mode)
    sources = [_stat(source) for source in inputs]  # also finds a missing input before any work is done
    if old and regular and any(os.path.samestat(old, source) for source in sources):
        raise KanasegError(f"{path or 'standard output'} is also an input; write to another file")
    if path is None or not regular:
        try:
            with open(path or _STDOUT, "w", encoding="utf-8", newline="\n", closefd=bool(path)) as file:
                yield file
        except BrokenPipeError:
            sys.exit(141)  # quietly, as any filter ends when its reader has left
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise KanasegError(f"{path.parent} is no folder; make it first")
    draft = target.with_name(f".kanaseg-{os.urandom(4).hex()}.tmp")
    try:
        with opener(path)(draft, "xt", encoding="utf-8", newline="\n") as file:
            if old:
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _stat(path: Path | None) -> os.stat_result:
    return os.stat(path or _STDIN)


def _stdin_is_ready() -> bool:
    return os.name == "posix" and bool(select([_STDIN], [], [], 0)[0])  # elsewhere, select takes no pipe
