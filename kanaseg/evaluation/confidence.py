"""How well `Token.confidence` tells wrong spans from right ones."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from kanaseg.evaluation.tally import Figures, percent
from kanaseg.evaluation.words import Result

_EDGES = (0, 0.5, 0.7, 0.85, 0.95, 0.99, 1)  # one band lies around 0.9


def confidence_figures(results: Sequence[Result]) -> Figures:
    pairs = [(token.confidence, word is not None) for result in results for token, word in result.pairs()]
    pairs.sort(key=lambda pair: pair[0])  # by confidence alone: a tie must not put the wrong tokens first
    wrong = [not right for _, right in pairs]
    figures = {}
    if any(wrong):
        figures["wrong words in the least sure tenth"] = percent(sum(wrong[: len(wrong) // 10]), sum(wrong))
    for band, members in groupby(pairs, key=lambda pair: bisect(_EDGES[1:-1], pair[0])):
        confidences, rights = zip(*members, strict=True)
        name = f"confidence {_EDGES[band]:.2f}-{_EDGES[band + 1]:.2f}"
        figures[f"{name}: words"] = len(rights)
        figures[f"{name}: expected right"] = 100 * fmean(confidences)
        figures[f"{name}: right"] = 100 * fmean(rights)
    return figures
