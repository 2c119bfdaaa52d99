"""How likely each word's span is to be right."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from kanaseg.lattice import Node
from kanaseg.lexicon import NAT, NEXT, UNKNOWN
from kanaseg.search import Stretch, word_starts

# A logistic model of a span's being wrong, fitted to the dev sets. A word's surprise is its -log P in context.
_BASE, _RIVALS, _SURPRISE, _PER_CHARACTER, _BESIDE = -5.00, 0.72, 0.60, 0.33, 0.26
_LENGTH, _NOT_KANA = 0.25, 2.43  # the last is for what MeCab found by its kind of character alone
_TEMPERATURE = 0.9
_FLOOR, _MOST_SURPRISE = 0.003, 20.0
_FAR = -NAT * _TEMPERATURE * math.log(_FLOOR)  # a path that is this far behind is no rival


def cuts(paths: Stretch) -> dict[tuple[int, ...], float]:
    """Where each different cut's words end, with its probability, in the order of the cuts' best paths."""
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for cost, nodes in paths:
        odds[ends(nodes)] += math.exp((paths[0][0] - cost) / (NAT * _TEMPERATURE))
    total = sum(odds.values())
    return {cut: value / total for cut, value in odds.items()}


def ends(nodes: list[Node]) -> tuple[int, ...]:
    places = tuple(accumulate([len(node.text) for node in nodes]))
    if NEXT not in [node.kind for node in nodes]:
        return places
    return (*[places[start - 1] for start in word_starts(nodes)[1:]], places[-1])


def confidences(cut: Sequence[list[Node]], surprises: np.ndarray, rivals: np.ndarray) -> list[float]:
    """For each word of some sentences, which `cut` has by sentence."""
    words = [*chain.from_iterable(cut)]
    sizes = np.array([len(word.text.lstrip()) for word in words])
    surprises = surprises.clip(0, _MOST_SURPRISE)
    own = surprises / sizes
    left, right = np.append(0, own[:-1]), np.append(own[1:], 0)
    counts = np.array([*accumulate(map(len, cut))])
    left[counts[:-1]] = right[counts - 1] = 0
    scores = _BASE + _PER_CHARACTER * own + _BESIDE * np.maximum(left, right) + _LENGTH * np.minimum(sizes, 10)
    scores += _NOT_KANA * np.array([word.kind == UNKNOWN for word in words]) + _SURPRISE * np.log1p(surprises)
    scores += _RIVALS * np.log((rivals + _FLOOR) / (1 - rivals + _FLOOR))
    return (1 / (1 + np.exp(scores))).tolist()


def rivals(stretches: Iterable[Stretch]) -> np.ndarray:
    """For each step of the best paths, the probability of the paths that lack the word which starts there."""
    found: list[float] = []
    for paths in stretches:
        cost, nodes = paths[0]
        if len(paths) == 1 or paths[1][0] > (limit := cost + _FAR):
            found += [0.0] * len(nodes)
            continue
        (best, _), *others = cuts([path for path in paths if path[0] <= limit]).items()
        by_start = dict.fromkeys(accumulate([len(node.text) for node in nodes[:-1]], initial=0), 0.0)
        for cut, probability in others:
            for start, _ in set(pairwise((0, *best))).difference(pairwise((0, *cut))):
                by_start[start] += probability
        found += by_start.values()
    return np.array(found)
