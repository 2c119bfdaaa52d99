"""Trains the checker's network of particles on the labelled corpus."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from kanaseg.checker.gaps import GROUPS, GapModel, describe, filling_codes, spell
from kanaseg.dict_build.corpus.corpus import Corpus

_NAMES, _FILLINGS, _WIDTH, _HIDDEN = 24000, 48, 48, 320
_LONG = 26  # words: a longer sentence is taken less often, since beginners' are short
_COMMON = 300  # a gap between two words is taken less often once it has been seen this many times
_BATCH, _RATE, _VECTOR_RATE = 1024, 2e-3, 0.08


def train(corpus: Corpus, most: int, seed: int = 0) -> tuple[list[str], GapModel]:
    """The names that have vectors, and the network after `most` gaps or two passes."""
    chance = np.random.default_rng(seed)
    names, fillings = _vocabulary(corpus)
    weights: dict[str, np.ndarray] = {}
    model = GapModel(names, fillings, weights)
    shapes = {"vectors": (model.size, _WIDTH), "hidden": (GROUPS * _WIDTH, _HIDDEN), "output": (_HIDDEN, len(fillings))}
    weights.update({name: 0.05 * chance.standard_normal(shape, np.float32) for name, shape in shapes.items()})
    weights.update({f"{name}_bias": np.zeros(shapes[name][1], np.float32) for name in ("hidden", "output")})
    examples = np.concatenate(list(_examples(corpus, model, chance)))
    pairs = np.unique(examples[:, 0].astype(int) << 16 | examples[:, 2], return_inverse=True, return_counts=True)
    kept = (chance.random(len(examples)) < np.sqrt(_COMMON / pairs[2][pairs[1]])).nonzero()[0]
    order = np.concatenate([chance.permutation(kept) for _ in range(2)])[:most]
    moments = {name: (np.zeros_like(w), np.zeros_like(w)) for name, w in weights.items() if name != "vectors"}
    squares = np.full(model.size, 1e-3, np.float32)
    for step, start in enumerate(range(0, len(order), _BATCH), 1):
        batch, left = examples[order[start : start + _BATCH]], min(1, step / 50, 2 * (1 - start / len(order)))
        slopes, rows, by_row = _gradients(model, batch[:, :-1], batch[:, -1])
        for name, (mean, square) in moments.items():  # Adam
            mean += 0.1 * (slopes[name] - mean)
            square += max(0.002, 1 / step) * (slopes[name] ** 2 - square)
            weights[name] -= _RATE * left * mean / (np.sqrt(square) + 1e-6)
        squares[rows] += (by_row**2).mean(1)  # Adagrad, which touches only the rows that were used
        weights["vectors"][rows] -= (_VECTOR_RATE * left / np.sqrt(squares[rows]))[:, None] * by_row
    return names, model


def _vocabulary(corpus: Corpus) -> tuple[list[str], list[str]]:
    described = [describe(form.lemma, form.reading, form.tag, form.inflection) for form in corpus.forms]
    counts, codes = Counter[str](), Counter[int]()
    for (name, shape, *_), count in zip(described, corpus.counts().tolist(), strict=True):
        counts.update({name: count, shape: count})
    roles, fillers = np.array([row[2:] for row in described]).T
    for block in corpus.blocks():
        found = np.bincount(filling_codes(roles[block], fillers[block])[1])
        codes.update({code: int(found[code]) for code in found.nonzero()[0].tolist() if code})
    return ["?", *dict(counts.most_common(_NAMES))], ["", "?", *map(spell, dict(codes.most_common(_FILLINGS)))]


def _examples(corpus: Corpus, model: GapModel, chance: np.random.Generator) -> Iterator[np.ndarray]:
    """Each gap's inputs, and last its filling."""
    rows = np.array([model.row(form.lemma, form.reading, form.tag, form.inflection) for form in corpus.forms])
    for block in corpus.blocks():
        starts = (block == 0).nonzero()[0]
        sizes = np.diff(starts)
        taken = np.repeat(chance.random(len(sizes)) < (_LONG / sizes) ** 2, sizes)
        gaps = model.gaps(rows[np.append(block[starts[0] : starts[-1]][taken], 0)])
        yield np.column_stack([gaps.inputs, gaps.fillings]).astype(np.uint16)


def _gradients(
    model: GapModel, inputs: np.ndarray, fillings: np.ndarray
) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """Of the dense layers by name; then the vectors' rows that were used, and theirs."""
    joined, hidden, chances = model.layers(inputs)
    error = np.exp(chances)
    error[np.arange(len(inputs)), fillings] -= 1
    inner = (error @ model.weights["output"].T) * (hidden > 0)
    slopes = {"output": hidden.T @ error, "hidden": joined.T @ inner}
    slopes |= {"output_bias": error.sum(0), "hidden_bias": inner.sum(0)}
    by_pair = (inner @ model.weights["hidden"].T).reshape(-1, _WIDTH)
    order = inputs.ravel().argsort(kind="stable")
    rows, firsts = np.unique(inputs.ravel()[order], return_index=True)
    return slopes, rows, np.add.reduceat(by_pair[order // 2], firsts)
