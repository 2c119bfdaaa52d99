"""Work in several processes. Each has its own pipe: the standard pools share one, and hang if a writer is killed."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle
from multiprocessing import get_context
from multiprocessing.connection import Connection
from queue import Queue
from threading import Thread
from typing import Any, TypeVar

from kanaseg.errors import KanasegError

Task = TypeVar("Task")
Piece = TypeVar("Piece")
_PARCEL = 2**24  # bytes of a result that a worker holds at most before it sends them


def in_processes(work: Callable[[Task], Iterable[Piece]], tasks: Iterable[Task], jobs: int) -> Iterator[list[Piece]]:
    """The pieces of each task's result, in order. Only a few tasks are under way at once, so memory stays flat."""
    context = get_context("spawn")
    pipes, workers = [], []
    turns: Queue[Connection | Exception | None] = Queue(2 * jobs)
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so Ctrl-C is quiet from the start
            with theirs:
                worker.start()
            signal.signal(signal.SIGINT, handler)
            pipes.append(ours)
            workers.append(worker)
        Thread(target=_deal, args=(work, tasks, pipes, turns), daemon=True).start()  # input may keep it waiting
        while turn := _raised(turns.get()):
            last = False
            while not last:
                pieces, last = _raised(_received(turn))
                yield pieces
    finally:
        for process in workers:
            process.kill()


def _deal(work: object, tasks: Iterable[object], pipes: list[Connection], turns: Queue) -> None:
    def send(pipe: Connection, message: object) -> None:
        with suppress(OSError):  # a worker's death is found when its result is read
            pipe.send(message)

    try:
        for pipe in pipes:
            send(pipe, work)
        for pipe, task in zip(cycle(pipes), tasks):
            turns.put(pipe)
            send(pipe, task)
        turns.put(None)
    except Exception as error:
        turns.put(error)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on
    with suppress(EOFError, ConnectionError):  # the command has gone
        work = pipe.recv()
        while True:
            task = pipe.recv()
            parcel, size = [], 0
            try:
                for piece in work(task):
                    parcel.append(piece)
                    size += sys.getsizeof(piece)
                    if size >= _PARCEL:
                        pipe.send((parcel, False))
                        parcel, size = [], 0
                pipe.send((parcel, True))
            except Exception as error:
                pipe.send(error)


def _received(pipe: Connection) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        raise KanasegError("a worker process died, perhaps for lack of memory; try a smaller -j") from None


def _raised(message: Any) -> Any:
    if isinstance(message, Exception):
        raise message
    return message
