"""How likely each word's span is to be right."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from kanaseg.lattice import Node
from kanaseg.lexicon import NAT
from kanaseg.search import Stretch, words_of
from kanaseg.sentences import Sentence

TEMPERATURE = 1.3


def cuts(paths: Stretch) -> dict[tuple[int, ...], float]:
    """Where each different cut's words end, with its probability, in the order of the cuts' best paths."""
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for cost, nodes in paths:
        odds[ends(nodes)] += math.exp((paths[0][0] - cost) / (NAT * TEMPERATURE))
    total = sum(odds.values())
    return {cut: value / total for cut, value in odds.items()}


def ends(nodes: list[Node]) -> tuple[int, ...]:
    return tuple(accumulate([len(word.text) for word in words_of(nodes)]))


def doubts(sentence: Sentence) -> dict[int, float]:
    """By where a word of the best path ends, the probability of the paths that lack its span."""
    found, at = {}, 0
    for paths in sentence.stretches:
        if len(paths) > 1:
            (best, _), *others = cuts(paths).items()
            for cut, probability in others:
                for _, end in set(pairwise((0, *best))).difference(pairwise((0, *cut))):
                    found[at + end] = found.get(at + end, 0.0) + probability
        at += sum([len(node.text) for node in paths[0][1]])
    return found


def confidences(sentence: Sentence, words: list[Node]) -> Iterator[float]:
    doubt, end = doubts(sentence), 0
    for word in words:
        yield 1 - doubt.get(end := end + len(word.text), 0.0)
