"""Moriyama and Kinukawa's rule: the geometric mean of one model's probabilities over a path's words."""

from collections.abc import Sequence

from kanaseg.model.files import UNITS
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.rerank.reranker import Ranking
from kanaseg.search.paths import Chunk, LatticePath, Step, one_cut, words_of
from kanaseg.search.sentences import Sentence


class PaperReranker:
    def __init__(self, model: Model, unit: str, backward: bool) -> None:
        self._network, self._column, self._backward = model.network(unit), UNITS.index(unit), backward
        self._symbol, self._share = model.lexicon.columns["symbols"].item, model.lexicon.columns["shares"].item

    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        chunks = (chunk for sentence in sentences for chunk in sentence.chunks if len(chunk.paths) > 1)
        doubtful = [chunk for chunk in chunks if not (cuts_only and one_cut(chunk.paths))]
        rows = [self._row(path.steps) for chunk in doubtful for path in chunk.paths]
        scores = (both[self._backward] for both in self._network.scores(rows))
        return {chunk: self._ranked(chunk, [next(scores) for _ in chunk.paths]) for chunk in doubtful}

    def _row(self, steps: list[Step]) -> list[int]:
        return [0, *[self._symbol(step.entry, self._column) for step in steps], 0]

    def _ranked(self, chunk: Chunk, scores: list[float]) -> Chunk:
        size = len(words_of(chunk.paths[0].steps)) + 1  # puts the means on the scale of a path's cost
        paths = []
        for path, score in zip(chunk.paths, scores, strict=True):
            spelling = sum(s.share - self._share(s.entry, 0) + self._share(s.entry, self._column) for s in path.steps)
            paths.append(LatticePath(-NAT * size * (score + spelling) / (len(words_of(path.steps)) + 1), path.steps))
        return chunk.ranked(paths)
