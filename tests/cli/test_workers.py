"""The workers run functions of the standard library, which a new process can import."""

import multiprocessing
import time
from functools import partial
from itertools import chain, repeat

import pytest

from kanaseg.cli.workers import in_processes
from kanaseg.errors import KanasegError


def test_results_keep_their_order():
    assert list(in_processes(range, [3, 0, 1, 2, 4], 2)) == [[0, 1, 2], [], [0], [0, 1], [0, 1, 2, 3]]


def test_a_large_result_comes_in_parts():
    parts = list(in_processes(partial(repeat, "x" * 2**20), [40], 1))
    assert len(parts) > 1 and len(list(chain(*parts))) == 40


def test_an_error_in_a_worker_is_raised():
    with pytest.raises(TypeError, match="integer"):
        list(in_processes(range, [1, "two"], 2))


def test_a_worker_killed_while_sending_is_reported():
    results = in_processes(partial(repeat, "x" * 2**22), [1] * 6, 2)
    next(results)
    time.sleep(0.3)  # both are now part of the way through a result larger than their pipes
    multiprocessing.active_children()[0].kill()
    with pytest.raises(KanasegError, match="a worker process died"):
        list(results)
