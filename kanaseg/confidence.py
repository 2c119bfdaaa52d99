"""How likely each word's span is to be right."""

import math
from collections import defaultdict
from itertools import accumulate, pairwise
from operator import truediv

from kanaseg.lattice import Node
from kanaseg.lexicon import NAT, UNKNOWN
from kanaseg.search import Stretch, words_of
from kanaseg.sentences import Sentence

# A logistic model of a span's being wrong, fitted to the dev sets. A word's surprise is its -log P in context.
_BASE, _RIVALS, _SURPRISE, _PER_CHARACTER, _BESIDE = -4.51, 0.8, 0.5, 0.405, 0.274
_LENGTH, _NOT_KANA = 0.324, 2.31  # the last is for what MeCab found by its kind of character alone
_TEMPERATURE = 1.2
_FLOOR, _MOST_SURPRISE = 0.003, 20.0


def cuts(paths: Stretch) -> dict[tuple[int, ...], float]:
    """Where each different cut's words end, with its probability, in the order of the cuts' best paths."""
    odds: dict[tuple[int, ...], float] = defaultdict(float)
    for cost, nodes in paths:
        odds[ends(nodes)] += math.exp((paths[0][0] - cost) / (NAT * _TEMPERATURE))
    total = sum(odds.values())
    return {cut: value / total for cut, value in odds.items()}


def ends(nodes: list[Node]) -> tuple[int, ...]:
    return tuple(accumulate([len(word.text) for word in words_of(nodes)]))


def confidences(sentence: Sentence, words: list[Node], surprises: list[float]) -> list[float]:
    rivals = _rivals(sentence)
    surprises = [0.0 if value < 0 else value if value < _MOST_SURPRISE else _MOST_SURPRISE for value in surprises]
    sizes = [len(word.text.lstrip()) for word in words]
    dense = [0.0, *map(truediv, surprises, sizes), 0.0]
    found, end = [], 0
    for word, size, surprise, left, own, right in zip(
        words, sizes, surprises, dense, dense[1:], dense[2:], strict=False
    ):
        rival = rivals.get(end := end + len(word.text), 0.0)
        score = _BASE + _PER_CHARACTER * own + _BESIDE * (left if left > right else right)
        score += _LENGTH * (size if size < 10 else 10) + _NOT_KANA * (word.kind == UNKNOWN)
        odds = math.exp(score) * ((rival + _FLOOR) / (1 - rival + _FLOOR)) ** _RIVALS * (surprise + 1) ** _SURPRISE
        found.append(1 / (1 + odds))
    return found


def _rivals(sentence: Sentence) -> dict[int, float]:
    """By where a word of the best path ends, the probability of the paths that lack its span."""
    rivals: dict[int, float] = {}
    at = 0
    for paths in sentence.stretches:
        if len(paths) > 1:
            (best, _), *others = cuts(paths).items()
            spans = set(pairwise((0, *best)))
            for cut, probability in others:
                for _, end in spans.difference(pairwise((0, *cut))):
                    rivals[at + end] = rivals.get(at + end, 0.0) + probability
        at += sum([len(node.text) for node in paths[0][1]])
    return rivals
