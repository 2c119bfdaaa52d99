"""Moriyama and Kinukawa's rule: the geometric mean of one model's probabilities over a path's words."""

from collections.abc import Sequence

from kanaseg.model.files import UNITS
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.rerank.reranker import Ranking
from kanaseg.search.paths import Chunk, LatticePath, Step, one_cut, words_of
from kanaseg.search.sentences import Sentence


class PaperReranker:
    """The mean favours paths of many short words, so the model's settings limit the paths that it weighs."""

    def __init__(self, model: Model, unit: str, backward: bool) -> None:
        self._network, self._column, self._backward = model.network(unit), UNITS.index(unit), backward
        self._symbol, self._share = model.lexicon.columns["symbols"].item, model.lexicon.columns["shares"].item
        self._margin, self._extra_words = NAT * model.settings.paper.margin, model.settings.extra_words

    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        weighed = {c: self.weighed(c) for sentence in sentences for c in sentence.chunks if len(c.paths) > 1}
        weighed = {chunk: paths for chunk, paths in weighed.items() if not (cuts_only and one_cut(paths))}
        rows = [self._row(path.steps) for paths in weighed.values() for path in paths]
        scores = (both[self._backward] for both in self._network.scores(rows))
        return {chunk: self._ranked(chunk, {path: next(scores) for path in paths}) for chunk, paths in weighed.items()}

    def weighed(self, chunk: Chunk) -> list[LatticePath]:
        best = chunk.paths[0]
        cost, words = best.cost + self._margin, len(words_of(best.steps)) + self._extra_words
        return [path for path in chunk.paths if path.cost <= cost and len(words_of(path.steps)) <= words]

    def _row(self, steps: list[Step]) -> list[int]:
        return [0, *[self._symbol(step.entry, self._column) for step in steps], 0]

    def _ranked(self, chunk: Chunk, scores: dict[LatticePath, float]) -> Chunk:
        size = len(words_of(chunk.paths[0].steps)) + 1  # puts the means on the scale of a path's cost
        paths = [LatticePath(-NAT * size * self._mean(path.steps, score), path.steps) for path, score in scores.items()]
        shift = min(path.cost for path in paths) - chunk.paths[0].cost  # the others stay as far behind as they were
        return chunk.ranked(paths + [LatticePath(p.cost + shift, p.steps) for p in chunk.paths if p not in scores])

    def _mean(self, steps: list[Step], score: float) -> float:
        spelling = sum(s.share - self._share(s.entry, 0) + self._share(s.entry, self._column) for s in steps)
        return (score + spelling) / (len(words_of(steps)) + 1)
