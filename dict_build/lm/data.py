"""What a network learns from, as plain arrays, and batches of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

ROW = 32  # symbols. Rows start inside sentences too, as the windows that are scored at run time do.
_HELD_OUT, _MOST_HELD_OUT = 50, 1000  # one sentence in fifty, and no more than this many


@dataclass
class Data:
    tokens: np.ndarray  # the corpus, as rows of the tables below; 0 is the boundary before and after each sentence
    starts: np.ndarray  # where the boundaries are
    symbols: np.ndarray  # by token
    answers: np.ndarray  # by token: which candidate is meant, or -1 if there is nothing to learn
    headwords: np.ndarray  # by token and candidate
    word_classes: np.ndarray
    priors: np.ndarray  # log weights; very low where a token has fewer candidates
    classes: np.ndarray  # by symbol
    counts: np.ndarray  # by symbol
    sizes: tuple[int, int]  # how many headwords and word classes there are

    def split(self) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of the sentences to train on, and of those held out."""
        sentences = np.arange(len(self.starts) - 1)
        held_out = sentences[:: max(_HELD_OUT, len(sentences) // _MOST_HELD_OUT)]
        return np.setdiff1d(sentences, held_out) if len(sentences) > 1 else sentences, held_out

    def joined(self, sentences: np.ndarray) -> np.ndarray:
        sizes = self.starts[sentences + 1] - self.starts[sentences]
        return self.tokens[np.repeat(self.starts[sentences + 1] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())]


def batches(
    data: Data, sentences: np.ndarray, rows: int, negatives: int, chance: np.random.Generator
) -> Iterator[dict]:
    """Shuffled sentences without end, cut into rows, with a sample of symbols and of homophones to tell apart."""
    size = rows * ROW
    homophones = size // 2 if data.headwords.shape[1] > 1 else 1
    included = _inclusion(data.counts, min(negatives, len(data.counts)))
    edges = np.cumsum(included)
    waiting = np.zeros(0, data.tokens.dtype)
    while True:
        for some in np.array_split(chance.permutation(sentences), len(sentences) // rows + 1):
            waiting = np.concatenate([waiting, data.joined(some)])
            while len(waiting) >= size:
                tokens, waiting = waiting[:size], waiting[size:]
                sampled = np.searchsorted(edges[:-1], np.arange(round(edges[-1])) + chance.random())
                places = np.argsort(data.answers[tokens] < 0, kind="stable")[:homophones]
                asked = tokens[places]
                yield {
                    "symbols": data.symbols[tokens].reshape(rows, ROW),
                    "sampled": sampled.astype(np.int32),
                    "log_included": np.log(included[sampled]).astype(np.float32),
                    "places": places.astype(np.int32),
                    **{name: getattr(data, name)[asked] for name in ("answers", "headwords", "word_classes", "priors")},
                }


def _inclusion(counts: np.ndarray, size: int) -> np.ndarray:
    """Each symbol's chance of being in a sample of this size. The commonest always are."""
    weights = (counts + 1.0) ** 0.75
    chances = weights / weights.sum()
    for _ in range(50):
        chances = np.minimum(chances * size / chances.sum(), 1)
    return chances
