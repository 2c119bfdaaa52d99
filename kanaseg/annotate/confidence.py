"""How likely each word's span is to be right."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from kanaseg.model.lexicon import NAT, UNKNOWN
from kanaseg.model.settings import ConfidenceWeights
from kanaseg.search.paths import Chunk, LatticePath, Step, word_ends

_FLOOR, _MOST_SURPRISE, _LONGEST = 0.003, 20.0, 10  # a path that is less likely than the floor is no rival


def cut_probabilities(paths: list[LatticePath], temperature: float) -> dict[tuple[int, ...], float]:
    """Where each different cut's words end, with its probability, in the order of the cuts' best paths."""
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    least = min([path.cost for path in paths])
    for path in paths:
        odds[word_ends(path.steps)] += math.exp((least - path.cost) / (NAT * temperature))
    total = sum(odds.values())
    return {cut: value / total for cut, value in odds.items()}


def rivals(chunks: Iterable[Chunk], temperature: float) -> np.ndarray:
    """For each step of the best paths, the probability of the paths that lack the word which starts there."""
    found: list[float] = []
    far = -NAT * temperature * math.log(_FLOOR)
    for chunk in chunks:
        paths, steps = chunk.paths, chunk.paths[0].steps
        if len(paths) == 1 or paths[1].cost > (limit := paths[0].cost + far):
            found += [0.0] * len(steps)
            continue
        (best, _), *others = cut_probabilities([path for path in paths if path.cost <= limit], temperature).items()
        by_start = dict.fromkeys(accumulate([len(step.text) for step in steps[:-1]], initial=0), 0.0)
        for cut, probability in others:
            for start, _ in set(pairwise((0, *best))).difference(pairwise((0, *cut))):
                by_start[start] += probability
        found += by_start.values()
    return np.array(found)


def features(sentences: Sequence[list[Step]], surprises: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """A column for each word of the sentences, and a row for each of the weights from `rivals` to `not_kana`."""
    words = [*chain.from_iterable(sentences)]
    sizes = np.array([len(word.text.lstrip()) for word in words])
    surprises = np.minimum(np.maximum(surprises, 0), _MOST_SURPRISE)
    own = surprises / sizes
    pairs = np.zeros((2, len(words) + 1))  # at each boundary, the word before it and the word after it
    pairs[0, 1:] = pairs[1, :-1] = own
    if len(sentences) > 1:
        pairs[:, [*accumulate(map(len, sentences))]] = 0
    odds = np.log((rivals + _FLOOR) / (1 + _FLOOR - rivals))
    beside, not_kana = np.maximum(pairs[0, :-1], pairs[1, 1:]), [word.kind == UNKNOWN for word in words]
    return np.array([odds, np.log1p(surprises), own, beside, np.minimum(sizes, _LONGEST), not_kana])


def confidences(features: np.ndarray, weights: ConfidenceWeights) -> list[float]:
    # Not a matrix product, whose rounding would depend on the size of the batch.
    scores = (features * np.array(weights[1:-1])[:, None]).sum(0, initial=weights.base)
    return (1 / (1 + np.exp(scores))).tolist()
