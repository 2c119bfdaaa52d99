"""The network in Keras: a forward and a backward LSTM language model that share their embeddings."""

from typing import Any

import keras
import numpy as np
from keras import ops

from kanaseg.dict_build.lm.data import Data

_NORMALISING = 0.2  # weight of the penalty on log Z, which lets one dot product stand for a log probability
_CHOICE_WIDTH = 64
Tensor = Any


class LanguageModel(keras.Model):
    def __init__(self, data: Data, width: int, units: int, dropout: float, choosing: float) -> None:
        super().__init__()

        def table(name: str, *shape: int, spread: float = 0.0) -> keras.Variable:
            start = keras.initializers.RandomNormal(stddev=spread) if spread else "zeros"
            return self.add_weight(shape=shape, initializer=start, name=name)

        self._classes, self._choosing = data.classes, choosing
        self.own = table("own", len(data.classes), width, spread=0.05)
        self.by_class = table("by_class", int(data.classes.max()) + 1, width)  # what rare words learn from each other
        self.bias = table("bias", len(data.classes))
        self.bias.assign(np.log((data.counts + 0.5) / (data.counts + 0.5).sum()))
        self.lstms = [keras.layers.LSTM(units, return_sequences=True) for _ in range(2)]
        for lstm in self.lstms:
            lstm.build((None, None, width))
        self.projections = table("projections", 2, units, width + _CHOICE_WIDTH, spread=0.05)
        self.headwords = table("headwords", data.sizes[0], _CHOICE_WIDTH)
        self.word_classes = table("word_classes", data.sizes[1], _CHOICE_WIDTH)
        self.dropout = keras.layers.Dropout(dropout)  # as Zaremba has it: never on the recurrent connections
        self.built = True

    def embeddings(self) -> Tensor:
        return self.own + ops.take(self.by_class, self._classes, axis=0)

    def read(self, vectors: Tensor, training: bool = False) -> tuple[Tensor, Tensor, Tensor]:
        """For rows of embeddings: what predicts each next symbol, each last symbol, and each place's homophone."""
        # Not go_backwards, with which the backward model learned wrongly under JAX on a GPU.
        inputs = zip(self.lstms, (vectors, ops.flip(vectors, 1)), strict=True)
        forward, backward = (lstm(self.dropout(rows, training=training)) for lstm, rows in inputs)
        forward = ops.matmul(self.dropout(forward, training=training), self.projections[0])
        backward = ops.matmul(self.dropout(ops.flip(backward, 1), training=training), self.projections[1])
        width = self.own.shape[1]
        return forward[:, :-1, :width], backward[:, 1:, :width], forward[..., width:] + backward[..., width:]

    def scores(self, symbols: np.ndarray, normalised: bool = False) -> list[np.ndarray]:
        """Log probabilities of each row's symbols: forward but for the first, and backward but for the last."""
        table = self.embeddings()
        *predictions, _ = self.read(ops.take(table, symbols, axis=0))
        found = []
        for prediction, targets in zip(predictions, (symbols[:, 1:], symbols[:, :-1]), strict=True):
            logits = ops.matmul(prediction, ops.transpose(table)) + self.bias
            logits = ops.log_softmax(logits) if normalised else logits
            found.append(ops.convert_to_numpy(ops.take_along_axis(logits, targets[..., None], axis=-1))[..., 0])
        return found

    def choices(self, contexts: Tensor, headwords: Tensor, word_classes: Tensor) -> Tensor:
        """How well each context suits each of its candidate words."""
        by_headword = ops.sum(contexts[:, None] * ops.take(self.headwords, headwords, axis=0), axis=-1)
        by_class = ops.matmul(contexts, ops.transpose(self.word_classes))
        return by_headword + ops.take_along_axis(by_class, word_classes, axis=1)

    def call(self, batch: dict[str, Tensor], training: bool = False) -> Tensor:
        """The loss: a sampled softmax in each direction, and a full one over homophones."""
        table, symbols, sampled = self.embeddings(), batch["symbols"], batch["sampled"]
        vectors, biases = ops.take(table, symbols, axis=0), ops.take(self.bias, symbols)
        *predictions, contexts = self.read(vectors, training)
        others = ops.transpose(ops.take(table, sampled, axis=0))
        other_biases = ops.take(self.bias, sampled) - batch["log_included"]
        loss = 0.0
        for prediction, part in zip(predictions, (slice(1, None), slice(-1)), strict=True):
            right = ops.sum(prediction * vectors[:, part], axis=-1) + biases[:, part]
            wrong = ops.where(symbols[:, part, None] == sampled, -50.0, ops.matmul(prediction, others) + other_biases)
            log_z = ops.logaddexp(right, ops.logsumexp(wrong, axis=-1))
            loss += ops.mean(log_z - right + _NORMALISING * log_z**2)

        contexts = ops.take(ops.reshape(contexts, (-1, _CHOICE_WIDTH)), batch["places"], axis=0)
        logits = self.choices(contexts, batch["headwords"], batch["word_classes"]) + batch["priors"]
        misses = ops.sparse_categorical_crossentropy(ops.maximum(batch["answers"], 0), logits, from_logits=True)
        return loss + self._choosing * ops.mean(ops.where(batch["answers"] >= 0, misses, 0.0))

    def compute_loss(self, x: Any = None, y: Any = None, y_pred: Any = None, *args: Any, **kwargs: Any) -> Tensor:
        return y_pred

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights that the runtime needs, each direction's side by side."""
        kernels, recurrents, biases = zip(*(lstm.get_weights() for lstm in self.lstms), strict=True)
        found = {name: getattr(self, name) for name in ("bias", "projections", "headwords", "word_classes")}
        found |= {"embeddings": self.embeddings(), "kernel": kernels, "recurrent": recurrents, "gate_bias": biases}
        return {name: np.array(ops.convert_to_numpy(value)) for name, value in found.items()}

    def borrow(self, arrays: dict[str, np.ndarray]) -> None:
        """Start from another network's vectors. The embeddings then stay as they are: it is quicker, and no worse."""
        self.assign(
            self.arrays() | {name: arrays[name] for name in ("embeddings", "bias", "headwords", "word_classes")}
        )
        self.own.trainable = self.by_class.trainable = False

    def assign(self, arrays: dict[str, np.ndarray]) -> None:
        self.own.assign(arrays["embeddings"])
        self.by_class.assign(ops.zeros_like(self.by_class))
        for name in "bias", "projections", "headwords", "word_classes":
            getattr(self, name).assign(arrays[name])
        for direction, lstm in enumerate(self.lstms):
            lstm.set_weights([arrays[name][direction] for name in ("kernel", "recurrent", "gate_bias")])
