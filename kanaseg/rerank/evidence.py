"""Ranks every chunk that has several paths, by the quick evidence: the lattice, the n-grams, spaces and kanji."""

import math
from collections.abc import Sequence
from itertools import pairwise

from kanaseg.model.lexicon import NAT
from kanaseg.model.settings import RerankWeights
from kanaseg.rerank.ngrams import Ngrams
from kanaseg.rerank.reranker import Ranking
from kanaseg.search.paths import CONTENT, GRAMMAR, LatticePath, Step
from kanaseg.search.sentences import Sentence


class EvidenceReranker:
    def __init__(self, ngrams: Ngrams, weights: RerankWeights) -> None:
        self._ngrams, self._weights = ngrams, weights

    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        doubtful = {chunk: sentence for sentence in sentences for chunk in sentence.chunks if len(chunk.paths) > 1}
        if not doubtful:
            return {}
        bonuses = iter((NAT * self._weights.ngrams * self._ngrams.scores(doubtful)).tolist())
        ranking, weight = {}, self._weights.lattice
        for chunk, sentence in doubtful.items():
            paths = [LatticePath(weight * path.cost - next(bonuses), path.steps) for path in chunk.paths]
            if sentence.kanji or sentence.spaced:
                paths = [LatticePath(p.cost - NAT * self._written(p.steps, sentence.kanji), p.steps) for p in paths]
            ranking[chunk] = chunk.ranked(paths)
        return ranking

    def _written(self, steps: list[Step], kanji: float) -> float:
        """What the writer's spaces and kanji say of a path."""
        weights = self._weights
        spaced = [(a.role, b.role) for a, b in pairwise(steps) if a.text[0] == " " != b.text[0]]
        # The more kanji a writer uses, the less likely they are to put a kanji word in hiragana.
        skips = max(1 - kanji / weights.ordinary, weights.skipped)
        in_kana = sum([math.log(skips + (1 - skips) * step.in_kana) for step in steps])
        return weights.stray * spaced.count((GRAMMAR, CONTENT)) + in_kana
