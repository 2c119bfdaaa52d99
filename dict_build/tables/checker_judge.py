"""Fits the checker's judge to real mistakes, and to correct text that must be left alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from kanaseg.annotate.analyser import Analyser
from kanaseg.checker import judge
from kanaseg.checker.checker import Checker
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import shared_ends
from kanaseg.dict_build.tables.checker_examples import Example
from kanaseg.evaluation import mistakes
from kanaseg.search.chunks import finder
from kanaseg.search.lattice import lattice_of

_DECAY, _STEPS, _RATE = 0.8, 300, 0.1


class Choice(NamedTuple):
    """Rival proposals' features, and which of them are right. If none is, the text should stay."""

    example: int
    features: list[list[tuple[str, float]]]
    right: list[bool]
    weight: float


def choices(analyser: Analyser, checker: Checker, given: Sequence[Example]) -> Iterator[Choice]:
    find = finder(lattice_of(analyser.model, False), None)
    analysed = enumerate(analyser.sentences_many(example.text for example in given))
    sentences = ((number, Passage(tokens, 0, find)) for number, found in analysed for tokens in found)
    while batch := list(islice(sentences, 64)):
        for (number, passage), proposals in zip(batch, checker.weighed([p for _, p in batch]), strict=True):
            (text, corrections, weight), places = given[number], passage.places
            right = [*map(mistakes.plain, corrections)]
            for group in judge.rivals(proposals):
                results = [mistakes.plain(text[: places[p.start]] + p.new + text[places[p.end] :]) for p in group]
                good = [result in right for result in results]
                if any(good) or not any(_is_nearer(result, mistakes.plain(text), right) for result in results):
                    yield Choice(number, [list(judge.features(p)) for p in group], good, weight)


def _is_nearer(result: str, text: str, corrections: Sequence[str]) -> bool:
    """Whether a change mends a part of the mistake, and so is neither right nor wrong."""

    def distance(one: str, other: str) -> int:
        return len(one) + len(other) - 2 * sum(shared_ends(one, other))

    return any(distance(text, result) + distance(result, right) <= distance(text, right) for right in corrections)


def fit(given: Sequence[Choice]) -> dict[str, float]:
    """The weights under which the right choices are likeliest, each drawn towards 0."""
    rows = [features for choice in given for features in choice.features]
    numbers = {name: number for number, name in enumerate(Counter(name for row in rows for name, _ in row))}
    columns = np.array([numbers[name] for row in rows for name, _ in row], int)
    values = np.array([value for row in rows for _, value in row])
    owners = np.repeat(np.arange(len(rows)), [*map(len, rows)]) if rows else columns
    groups = np.array([number for number, choice in enumerate(given) for _ in choice.right], int)
    right = np.array([good for choice in given for good in choice.right], bool)
    counts = np.array([choice.weight for choice in given])[groups]
    weights, mean, square = np.zeros((3, len(numbers)))
    for step in range(1, _STEPS + 1):
        odds = np.exp(np.bincount(owners, weights[columns] * values).clip(-30, 30))
        wanted = odds * right / (np.bincount(groups, odds * right)[groups] + 1e-300)
        error = counts * (odds / (1 + np.bincount(groups, odds))[groups] - wanted)
        slope = np.bincount(columns, error[owners] * values, len(numbers)) + _DECAY * weights
        mean += 0.1 * (slope - mean)  # Adam
        square += max(0.05, 1 / step) * (slope**2 - square)
        weights -= _RATE * min(1, 2 * (1 - step / _STEPS)) * mean / (np.sqrt(square) + 1e-8)
    return {
        name: round(weight, 3) for name, weight in zip(numbers, weights.tolist(), strict=True) if abs(weight) > 0.005
    }
