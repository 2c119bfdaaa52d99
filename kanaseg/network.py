"""Runs a trained pair of LSTMs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg import manifest

_ROWS = 16  # for one run: more would gain little, and need more padding
_NO_CANDIDATES = {
    "places": np.zeros((0, 2), np.int64),
    "headword": np.zeros(0, np.int32),
    "word_class": np.zeros(0, np.int32),
}


def file_name(unit: str) -> str:
    return f"{unit}.onnx"


class Reading(NamedTuple):
    fits: np.ndarray  # how well each candidate word suits its context
    surprises: list[float]  # for each symbol between the first and the last: -log P, the mean of both directions


class Network:
    """A row's results never depend on the other rows. Threads can share it."""

    def __init__(self, folder: Path, unit: str) -> None:
        import onnxruntime  # a tenth of a second that `method="lattice"` need not pay

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        path = manifest.checked(folder, file_name(unit))
        self._run = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"]).run

    def scores(self, rows: Sequence[list[int]]) -> list[tuple[float, float]]:
        """Each row's log probability: forward of all symbols but the first, and backward of all but the last."""
        found = [(0.0, 0.0)] * len(rows)
        for numbers, feed in _batches(rows):
            forward, backward = self._run(["forward", "backward"], feed | _NO_CANDIDATES)
            for number, ahead, back in zip(numbers, forward.T.tolist(), backward.T.tolist(), strict=True):
                size = len(rows[number]) - 1
                found[number] = sum(ahead[:size]), sum(back[:size])
        return found

    def read(self, rows: Sequence[list[int]], candidates: Sequence[np.ndarray]) -> list[Reading]:
        """A row's candidates are rows of place, headword and word class."""
        found = [Reading(np.zeros(0), [])] * len(rows)
        for numbers, feed in _batches(rows):
            sizes = [len(candidates[number]) for number in numbers]
            asked = np.concatenate([candidates[number] for number in numbers])
            feed["places"] = np.stack([asked[:, 0], np.repeat(np.arange(len(numbers), dtype=np.int64), sizes)], axis=1)
            feed["headword"], feed["word_class"] = asked[:, 1], asked[:, 2]
            forward, backward, fits = self._run(["forward", "backward", "choices"], feed)
            at = 0
            for number, size, own in zip(numbers, sizes, ((forward[:-1] + backward[1:]) / -2).T.tolist(), strict=True):
                found[number] = Reading(fits[at : (at := at + size)], own[: len(rows[number]) - 2])
        return found


def _batches(rows: Sequence[list[int]]) -> Iterator[tuple[list[int], dict[str, np.ndarray]]]:
    """Rows of about one length together, so that little is padding."""
    lengths = list(map(len, rows))
    order = sorted(range(len(rows)), key=lengths.__getitem__)
    for start in range(0, len(rows), _ROWS):
        numbers = order[start : start + _ROWS]
        padding = [0] * lengths[numbers[-1]]
        symbols = np.array([rows[number] + padding[lengths[number] :] for number in numbers], np.int32)
        yield numbers, {"symbols": symbols.T.copy(), "lengths": np.array([lengths[n] for n in numbers], np.int32)}
