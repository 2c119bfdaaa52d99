"""How likely each word's span is to be right."""

import math
from collections import defaultdict
from itertools import accumulate, pairwise

from kanaseg.lattice import CONTENT, Node
from kanaseg.lexicon import FIRST, NAT, NEXT, UNKNOWN
from kanaseg.search import Stretch, words_of
from kanaseg.sentences import Sentence

# Fitted to the dev sets by maximum likelihood.
TEMPERATURE = 1.2
RISK, FALL = 0.1, 0.4  # the risk for a word seen once, and the power of its count by which that falls
UNKNOWN_RISK = 0.2
SPREAD = 0.2  # the share of a word's risk that its neighbours bear


def cuts(paths: Stretch) -> dict[tuple[int, ...], float]:
    """Where each different cut's words end, with its probability, in the order of the cuts' best paths."""
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for cost, nodes in paths:
        odds[ends(nodes)] += math.exp((paths[0][0] - cost) / (NAT * TEMPERATURE))
    total = sum(odds.values())
    return {cut: value / total for cut, value in odds.items()}


def ends(nodes: list[Node]) -> tuple[int, ...]:
    return tuple(accumulate([len(word.text) for word in words_of(nodes)]))


def risk(node: Node, weight: float) -> float:
    """The chance that a word is wrong although no other path says so. It is rare words that are."""
    if node.kind in (FIRST, NEXT) or (node.kind == UNKNOWN and node.role == CONTENT and not node.text.isascii()):
        return UNKNOWN_RISK
    return RISK * (weight + 1 if weight else 1000) ** -FALL


def confidences(sentence: Sentence, words: list[Node], risks: list[float]) -> list[float]:
    rivals: dict[int, float] = {}  # by where a word ends, the probability of the paths that lack its span
    at = 0
    for paths in sentence.stretches:
        if len(paths) > 1:
            (best, _), *others = cuts(paths).items()
            spans = set(pairwise((0, *best)))
            for cut, probability in others:
                for _, end in spans.difference(pairwise((0, *cut))):
                    rivals[at + end] = rivals.get(at + end, 0.0) + probability
        at += sum([len(node.text) for node in paths[0][1]])
    parts = zip(accumulate([len(word.text) for word in words]), [0.0, *risks], risks, [*risks[1:], 0.0], strict=False)
    return [(1 - rivals.get(end, 0.0)) * (1 - own - SPREAD * (left + right)) for end, left, own, right in parts]
