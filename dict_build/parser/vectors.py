"""Word vectors from unlabelled text: the SVD of their smoothed pointwise mutual information with contexts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus

_NEAR = (-2, -1, 1, 2)  # at these distances a common word counts by its place, which tells the word's grammar
_COMMON = 500
_WINDOW = 4  # within this distance a word counts wherever it stands, which tells the word's meaning
_TOPICAL = 5000
_MIN_COUNT = 5


class Vectors(NamedTuple):
    headwords: list[str]
    table: np.ndarray  # row 0 is zeros, for all other words


def learn(corpus: Corpus, words: int = 36_000, width: int = 96, seed: int = 0) -> Vectors:
    """Vectors of the commonest headwords. The corpus is read a block at a time."""
    counts: Counter[str] = Counter()
    for form, count in zip(corpus.forms, corpus.counts().tolist(), strict=True):
        counts[form.lemma] += count
    headwords = [word for word, count in counts.most_common(words) if count >= _MIN_COUNT]
    table = np.zeros((len(headwords) + 1, width), "f")
    if headwords:
        rank = {word: i for i, word in enumerate(headwords)}
        ranks = np.array([rank.get(form.lemma, len(headwords)) for form in corpus.forms])
        reduced = _reduced(
            _information(_contexts((ranks[block] for block in corpus.blocks()), len(headwords))), width, seed
        )
        table[1:, : reduced.shape[1]] = reduced / (np.linalg.norm(reduced, axis=1, keepdims=True) + 1e-6) * width**0.5
    return Vectors(headwords, table)


def _contexts(blocks: Iterable[np.ndarray], rows: int) -> np.ndarray:
    common, topical = min(_COMMON, rows), min(_TOPICAL, rows)
    counts = np.zeros((rows, topical + common * len(_NEAR)), "f")
    columns = [(distance, 0, topical) for distance in range(-_WINDOW, _WINDOW + 1) if distance]
    columns += [(distance, topical + common * i, common) for i, distance in enumerate(_NEAR)]
    for text in blocks:
        for distance, first, size in columns:
            context = np.roll(text, -distance)
            known = (text < rows) & (context < size)
            np.add.at(counts.reshape(-1), text[known] * counts.shape[1] + first + context[known], np.float32(1))
    return counts


def _information(counts: np.ndarray) -> np.ndarray:
    contexts = (counts.sum(0) + 1) ** 0.75  # smoothed, or rare contexts would weigh most
    counts /= counts.sum(1, keepdims=True) + 1
    counts *= contexts.sum() / contexts
    return np.log1p(counts, out=counts)


def _reduced(matrix: np.ndarray, width: int, seed: int) -> np.ndarray:
    """The leading left singular vectors, by a randomised SVD, weighted by the roots of their values."""
    matrix -= matrix.mean(0)
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[1], 2 * width), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    left, values, _ = np.linalg.svd(matrix @ basis, full_matrices=False)
    return left[:, :width] * values[:width] ** 0.5
