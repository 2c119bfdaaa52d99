import numpy as np
import pytest
from thinc.api import Ragged, fix_random_seed

from kanaseg.ud.lstm import bilstm

LENGTHS = np.array([2, 5, 1, 3], "i")


@pytest.fixture
def layer():
    fix_random_seed(0)
    return bilstm(3, 4).initialize()


def plain_lstm(rows, W, U, b):
    state = cell = np.zeros(4)
    for row in rows:
        *gates, new = np.split(row @ W + state @ U + b[0], 4)
        enter, keep, show = 1 / (1 + np.exp(-2 * np.array(gates)))
        cell = keep * cell + enter * np.tanh(new)
        yield (state := show * np.tanh(cell))


def test_a_batch_equals_the_textbook_lstm_on_each_sentence(layer):
    X = np.random.randn(LENGTHS.sum(), 3).astype("f")
    forward, backward = zip(*map(layer.get_param, "WUb"), strict=True)
    expected = [
        np.hstack([list(plain_lstm(rows, *forward)), list(plain_lstm(rows[::-1], *backward))[::-1]])
        for rows in np.split(X, np.cumsum(LENGTHS)[:-1])
    ]
    np.testing.assert_allclose(layer.predict(Ragged(X, LENGTHS)).data, np.vstack(expected), atol=1e-5)


@pytest.mark.parametrize("name", "XWUb")
def test_gradients_equal_finite_differences(layer, name):
    X, weights = (np.random.randn(LENGTHS.sum(), width).astype("f") for width in (3, 8))
    dX = layer.begin_update(Ragged(X, LENGTHS))[1](Ragged(weights, LENGTHS)).data
    array, gradient = (X, dX) if name == "X" else (layer.get_param(name), layer.get_grad(name))
    step = 1e-3 * np.random.randn(*array.shape).astype("f")
    losses = []
    for change in step, -2 * step:
        array += change
        losses.append((layer.predict(Ragged(X, LENGTHS)).data * weights).sum())
    assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * step).sum(), rel=0.01)
