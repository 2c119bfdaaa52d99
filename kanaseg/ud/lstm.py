"""A bidirectional LSTM layer for Thinc, over sentences laid end to end.

Both directions of all sentences take each step together, with no padding.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from thinc.api import Model, Ragged


def bilstm(inputs: int, units: int) -> Model:
    return Model(
        "bilstm",
        _forward,
        init=_initialize,
        dims={"nI": inputs, "nO": 2 * units},
        params={"W": None, "U": None, "b": None},
    )


def _initialize(model: Any, X: Any = None, Y: Any = None) -> None:
    inputs, units = model.get_dim("nI"), model.get_dim("nO") // 2
    for name, rows in ("W", inputs), ("U", units):
        model.set_param(name, np.random.normal(0, 0.5 / rows**0.5, (2, rows, 4 * units)).astype("f"))
    model.set_param("b", np.zeros((2, 1, 4 * units), "f"))


def _schedule(lengths: np.ndarray) -> tuple[np.ndarray, list[slice]]:
    """Each direction's rows in the order that they are read, and the part of that order in each step."""
    longest_first = np.argsort(-lengths, kind="stable")
    ends, lengths = np.cumsum(lengths)[longest_first], lengths[longest_first]
    time, sentence = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    order = np.stack([(ends - lengths)[sentence] + time, ends[sentence] - 1 - time])
    return order, [slice(*step) for step in pairwise([0, *np.cumsum(np.bincount(time)).tolist()])]


def _forward(model: Model, batch: Ragged, is_train: bool) -> tuple[Ragged, Callable]:
    W, U, b = (np.asarray(model.get_param(name)) for name in "WUb")
    units = U.shape[1]
    order, steps = _schedule(np.asarray(batch.lengths))
    X = np.asarray(batch.data)[order]
    gates = X @ W
    gates += b
    sigmoids = gates[..., : 3 * units]
    enter, keep, show, new = np.split(gates, 4, axis=2)
    cells, squashed, states = np.empty((3, 2, order.shape[1], units), "f")
    # The rows of the step before, less the sentences that have ended.
    befores = [slice(last.start, last.start + step.stop - step.start) for last, step in pairwise(steps)]
    for step, before in zip(steps, [None, *befores], strict=True):
        if before:
            gates[:, step] += states[:, before] @ U
        np.tanh(gates[:, step], out=gates[:, step])
        sigmoids[:, step] = 0.5 * sigmoids[:, step] + 0.5  # the sigmoid of twice the input
        np.multiply(enter[:, step], new[:, step], out=cells[:, step])
        if before:
            cells[:, step] += keep[:, step] * cells[:, before]
        np.tanh(cells[:, step], out=squashed[:, step])
        np.multiply(show[:, step], squashed[:, step], out=states[:, step])
    places = np.argsort(order)

    def backward(d_batch: Ragged) -> Ragged:
        d_output = np.asarray(d_batch.data)
        d_states = np.stack([d_output[order[0], :units], d_output[order[1], units:]])
        d_cells, d_gates, earlier = np.zeros_like(cells), np.zeros_like(gates), np.zeros_like(states)
        d_enter, d_keep, d_show, d_new = np.split(d_gates, 4, axis=2)
        back = np.ascontiguousarray(U.swapaxes(1, 2))
        for step, before in zip(steps[::-1], [*befores[::-1], None], strict=True):
            d_cell = d_cells[:, step] + d_states[:, step] * show[:, step] * (1 - squashed[:, step] ** 2)
            d_enter[:, step] = d_cell * new[:, step]
            d_show[:, step] = d_states[:, step] * squashed[:, step]
            d_new[:, step] = d_cell * enter[:, step] * (1 - new[:, step] ** 2)
            if before:
                d_keep[:, step] = d_cell * cells[:, before]
            d_gates[:, step, : 3 * units] *= 2 * sigmoids[:, step] * (1 - sigmoids[:, step])
            if before:
                d_cells[:, before] = d_cell * keep[:, step]
                d_states[:, before] += d_gates[:, step] @ back
                earlier[:, step] = states[:, before]
        model.inc_grad("W", X.swapaxes(1, 2) @ d_gates)
        model.inc_grad("U", earlier.swapaxes(1, 2) @ d_gates)
        model.inc_grad("b", d_gates.sum(1, keepdims=True))
        dX = d_gates @ W.swapaxes(1, 2)
        return Ragged(dX[0, places[0]] + dX[1, places[1]], batch.lengths)

    output: Any = np.hstack([states[0, places[0]], states[1, places[1]]])
    return Ragged(output, batch.lengths), backward
