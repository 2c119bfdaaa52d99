from types import SimpleNamespace

import keras
import numpy as np
import pytest

from kanaseg.dict_build.lm import export
from kanaseg.dict_build.lm.data import Data
from kanaseg.dict_build.lm.fit import Plan, fit, perplexities
from kanaseg.dict_build.lm.network import LanguageModel
from kanaseg.model import network

SYMBOLS = 40
PLAN = Plan(minutes=5, epochs=30, rate=0.02, rows=4, negatives=24)


@pytest.fixture(scope="module")
def data():
    """Sentences that count upwards. Each symbol has two homophones, and means the second at the start."""
    chance = np.random.default_rng(0)
    sentences = [[0, start + SYMBOLS, *range(start + 1, start + 6)] for start in chance.integers(1, SYMBOLS - 6, 300)]
    tokens = np.array([*np.concatenate(sentences), 0])
    symbols = np.arange(2 * SYMBOLS, dtype=np.int32) % SYMBOLS
    answers, pairs = np.arange(2 * SYMBOLS, dtype=np.int32) // SYMBOLS, np.tile(np.int32([0, 1]), (2 * SYMBOLS, 1))
    tables = answers, pairs, pairs, np.zeros(pairs.shape, np.float32), symbols[:SYMBOLS] % 3
    return Data(
        tokens, np.flatnonzero(tokens == 0), symbols, *tables, np.bincount(symbols[tokens], minlength=SYMBOLS), (2, 2)
    )


def fresh(data):
    keras.utils.set_random_seed(0)
    return LanguageModel(data, width=14, units=22, dropout=0.05, choosing=1.0)


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("trained"), fresh(data)
    steps = fit(model, data, PLAN, folder / "checkpoint.npz", "test")
    export.write(folder / "word.onnx", model.arrays())
    opened = SimpleNamespace(read=lambda name: (folder / name).read_bytes())
    return model, network.Network(opened, "word.onnx"), folder, steps


ROWS = [[0, 3, 4, 5, 6, 7, 8, 0], [0, 9, 2, 0], [11, 12], [0, 30, 31, 1, 33, 34]]


def test_the_runtime_s_scores_equal_keras_s(trained):
    model, runtime, *_ = trained
    for row, scores in zip(ROWS, runtime.scores(ROWS), strict=True):
        expected = [direction.sum() for direction in model.scores(np.array([row]))]
        assert scores == pytest.approx(expected, abs=0.1 + 0.05 * len(row))  # what rounding to 8 bits costs


def test_the_runtime_s_choices_equal_keras_s(trained):
    model, runtime, *_ = trained
    *_, contexts = model.read(keras.ops.take(model.embeddings(), np.array(ROWS[:1]), axis=0))
    both = np.tile([0, 1], (2, 1))
    expected = np.array(model.choices(contexts[0, 1:3], both, both))
    scores, _ = runtime.read(ROWS[:1], np.array([0, 0, 1, 1]), *np.int32([[0, 1, 0, 1]] * 2))
    assert scores == pytest.approx(expected.ravel(), abs=0.15)
    assert list(expected.argmax(axis=1)) == [1, 0]


def test_the_runtime_s_surprises_equal_keras_s(trained):
    model, runtime, *_ = trained
    none = np.zeros(0, np.int32)
    both = [model.scores(np.array([row])) for row in ROWS]
    expected = np.concatenate([(forward[0, :-1] + backward[0, 1:]) / -2 for forward, backward in both])
    assert runtime.read(ROWS * 9, none, none, none)[1] == pytest.approx(np.tile(expected, 9), abs=0.15)


def test_borrowed_embeddings_stay_as_they_are(trained, data, tmp_path):
    source, model = trained[0].arrays(), fresh(data)
    model.borrow(source)
    before = perplexities(model, data)
    fit(model, data, PLAN, tmp_path / "checkpoint.npz", "test")
    assert np.array_equal(model.arrays()["embeddings"], source["embeddings"])
    assert perplexities(model, data)["forward_perplexity"] < before["forward_perplexity"] / 2


def test_one_dot_product_is_a_log_probability(trained):
    model, row = trained[0], np.array(ROWS[:1])
    assert np.abs(np.subtract(model.scores(row), model.scores(row, normalised=True))).mean() < 0.5


def test_scores_do_not_depend_on_the_batch(trained):
    runtime = trained[1]
    assert runtime.scores(ROWS * 20) == [runtime.scores([row])[0] for row in ROWS] * 20


def test_exported_weights_read_back(trained):
    model, _, folder, _ = trained
    read = export.read(folder / "word.onnx")
    for name, values in model.arrays().items():
        assert np.abs(read[name] - values).max() <= np.abs(values).max() / 120, name


def test_the_seed_fixes_the_result(trained, data, tmp_path):
    again = fresh(data)
    fit(again, data, PLAN, tmp_path / "checkpoint.npz", "test")
    assert np.allclose(again.arrays()["recurrent"], trained[0].arrays()["recurrent"], atol=1e-3)


def test_training_goes_on_from_its_checkpoint(trained, data):
    model, _, folder, steps = trained
    resumed = fresh(data)
    assert fit(resumed, data, PLAN, folder / "checkpoint.npz", "test") == steps
    assert perplexities(resumed, data) == perplexities(model, data)


def test_the_time_budget_ends_training(data, tmp_path):
    assert 1 < fit(fresh(data), data, Plan(0.002, 1e6, 0.01, rows=4), tmp_path / "checkpoint.npz", "test") < 1000
