"""Runs a trained pair of LSTMs."""

import os
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from kanaseg.errors import ModelError
from kanaseg.model.folder import Folder

_ROWS = 16  # for one run: more would gain little, and need more padding
_NO_CANDIDATES = {
    "places": np.zeros((0, 2), np.int64),
    "headword": np.zeros(0, np.int32),
    "word_class": np.zeros(0, np.int32),
}


class Network:
    """A row's results never depend on the other rows. Threads can share it."""

    def __init__(self, folder: Folder, name: str) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or the import itself stores a device id and queues an event
        import onnxruntime  # a tenth of a second that `method="lattice"` need not pay

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        graph = folder.read(name)[:]  # given as bytes, it can name no file of external weights beside it
        try:
            self._run = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"]).run
        except Exception:  # ONNX Runtime's errors share no narrower class
            raise ModelError(f"ONNX Runtime cannot read {folder.path / name}; train or copy it again") from None

    def scores(self, rows: Sequence[list[int]]) -> list[tuple[float, float]]:
        """Each row's log probability: forward of all symbols but the first, and backward of all but the last."""
        found = [(0.0, 0.0)] * len(rows)
        order = sorted(range(len(rows)), key=[*map(len, rows)].__getitem__)
        for start in range(0, len(rows), _ROWS):
            numbers = order[start : start + _ROWS]
            forward, backward = self._run(["forward", "backward"], _feed([rows[n] for n in numbers]) | _NO_CANDIDATES)
            for number, ahead, back in zip(numbers, forward.T.tolist(), backward.T.tolist(), strict=True):
                size = len(rows[number]) - 1
                found[number] = sum(ahead[:size]), sum(back[:size])
        return found

    def read(
        self, rows: Sequence[list[int]], steps: np.ndarray, headwords: np.ndarray, word_classes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How well each candidate word suits its step, and each step's surprise: both directions' mean of -log P.

        The steps are the symbols between each row's first and last, counted through all the rows. The candidates
        come in their order. It is quickest if the rows are sorted by length.
        """
        fits, surprises, done = [], [], 0
        for start in range(0, len(rows), _ROWS):
            feed = _feed(rows[start : start + _ROWS])
            row, place = (np.arange(len(feed["symbols"])) < feed["lengths"][:, None] - 2).nonzero()
            asked = slice(*steps.searchsorted([done, done + len(row)]))
            feed["places"] = np.array([place + 1, row], np.int64).T[steps[asked] - done]
            feed["headword"], feed["word_class"] = headwords[asked], word_classes[asked]
            forward, backward, choices = self._run(["forward", "backward", "choices"], feed)
            fits.append(choices)
            surprises.append((forward[:-1] + backward[1:])[place, row])
            done += len(row)
        return np.concatenate(fits), np.concatenate(surprises) / -2


def _feed(rows: Sequence[list[int]]) -> dict[str, np.ndarray]:
    symbols = np.array(list(zip_longest(*rows, fillvalue=0)), np.int32)
    return {"symbols": symbols, "lengths": np.array([*map(len, rows)], np.int32)}
