"""The network that scores the moves of spaCy's parser: embeddings, then bidirectional LSTMs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.ml.models.parser import build_tb_parser_model
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps, Ragged, chain, ragged2list

from kanaseg.ud.features import LEXICAL
from kanaseg.ud.lstm import bilstm

ROWS = "rows"  # the key in Doc.user_data of what Vocabulary.encode made
_HIDDEN_WORDS = 0.15
_GAIN = 2.0
_VECTOR_GAIN = 0.7


class Shape(NamedTuple):
    embedding: int = 96
    units: int = 128
    layers: int = 2
    hidden: int = 64  # 128 is a little more accurate, but every move pays for it


def build(shape: Shape, features: int, vectors: np.ndarray) -> Model:
    layers = [_embedding(features, shape.embedding, vectors)]
    for _ in range(shape.layers):
        layers += [bilstm(layers[-1].get_dim("nO"), shape.units), _dropout(2 * shape.units)]
    encoder: Model = chain(*layers, ragged2list())
    encoder.set_dim("nO", 2 * shape.units)
    model = build_tb_parser_model(encoder, "parser", False, shape.hidden, maxout_pieces=2, use_upper=True)
    for layer in model.walk():
        layer.ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is several times as fast
    return model


def _mask(model: Model, shape: tuple[int, ...], is_train: bool) -> Any:
    rate = model.attrs["dropout_rate"]
    return (np.random.random(shape) >= rate) / np.float32(1 - rate) if is_train else 1


def _dropout(width: int) -> Model:
    def forward(model: Model, batch: Ragged, is_train: bool) -> tuple[Ragged, Callable]:
        mask = _mask(model, batch.data.shape, is_train)
        return Ragged(batch.data * mask, batch.lengths), lambda d: Ragged(d.data * mask, d.lengths)

    return Model("dropout", forward, dims={"nO": width}, attrs={"dropout_rate": 0.0})


def _embedding(features: int, width: int, vectors: np.ndarray) -> Model:
    """The sum of a token's feature embeddings, beside its headword's fixed vector."""

    def initialize(model: Any, X: Any = None, Y: Any = None) -> None:
        model.set_param("E", np.random.normal(0, 0.1, (features + 1, width)).astype("f"))

    def forward(model: Any, docs: Sequence[Doc], is_train: bool) -> tuple[Ragged, Callable]:
        table = model.get_param("E")
        rows = np.concatenate([doc.user_data[ROWS] for doc in docs])
        if is_train:
            rows[:, : 1 + LEXICAL] *= np.random.random((len(rows), 1 + LEXICAL)) >= _HIDDEN_WORDS
        mask = _mask(model, (len(rows), model.get_dim("nO")), is_train)
        output = np.hstack([_GAIN * table[rows[:, 1:]].sum(1), _VECTOR_GAIN * vectors[rows[:, 0]]]) * mask

        def backward(d_output: Ragged) -> None:
            d_sum = _GAIN * (d_output.data * mask)[:, :width]
            d_table = np.zeros_like(table)
            for column in rows[:, 1:].T:
                model.ops.scatter_add(d_table, np.ascontiguousarray(column), d_sum)
            model.inc_grad("E", d_table)

        return Ragged(output, model.ops.asarray1i([len(doc) for doc in docs])), backward

    dims = {"nO": width + vectors.shape[1]}
    return Model("embedding", forward, init=initialize, dims=dims, params={"E": None}, attrs={"dropout_rate": 0.0})
