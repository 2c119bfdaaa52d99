"""Ranks the paths that are still close by the forward and the backward word LSTM."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanaseg.model.lexicon import NAT
from kanaseg.model.network import Network
from kanaseg.model.settings import RerankWeights
from kanaseg.rerank.reranker import Ranking
from kanaseg.search.paths import Chunk, LatticePath, Step, one_cut
from kanaseg.search.sentences import Sentence


class _Question(NamedTuple):
    chunk: Chunk
    parts: list[list[Step]]  # of its close paths: the steps in which they differ
    left: list[int]  # the symbols on each side
    right: list[int]


class LstmReranker:
    """Adds the geometric mean of both directions' probabilities, of the words in which the close paths differ."""

    def __init__(self, network: Network, weights: RerankWeights) -> None:
        self._network, self._weights = network, weights

    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        if not (questions := [*self._questions(sentences, cuts_only)]):
            return {}
        rows = [[*q.left, *[step.symbol for step in part], *q.right] for q in questions for part in q.parts]
        scores = iter(self._network.scores(rows))
        return {question.chunk: self._answer(question, scores) for question in questions}

    def _questions(self, sentences: Sequence[Sentence], cuts_only: bool) -> Iterator[_Question]:
        near = NAT * self._weights.close
        for sentence in sentences:
            for chunk in sentence.chunks:
                if len(paths := chunk.paths) > 1 and paths[1].cost <= (limit := paths[0].cost + near):
                    close = [path for path in paths if path.cost <= limit]
                    if not (cuts_only and one_cut(close)):
                        yield self._question(sentence, chunk, [path.steps for path in close])

    def _question(self, sentence: Sentence, chunk: Chunk, close: list[list[Step]]) -> _Question:
        head, tail = _agreed(close)
        parts = [steps[head : len(steps) - tail] for steps in close]
        symbols, context = [0, *[step.symbol for step in sentence.steps()], 0], self._weights.context
        earlier = sentence.chunks[: sentence.chunks.index(chunk)]
        start = 1 + sum([len(other.paths[0].steps) for other in earlier]) + head
        end = start + len(parts[0])
        return _Question(chunk, parts, symbols[max(start - context, 0) : start], symbols[end : end + context])

    def _answer(self, question: _Question, scores: Iterator[tuple[float, float]]) -> Chunk:
        paths = question.chunk.paths
        read = zip(question.parts, paths, scores, strict=False)
        costs = [path.cost - NAT * self._bonus(part, *both) for part, path, both in read]
        shift = paths[0].cost - min(costs)  # so that they compare with the paths that the LSTMs did not read
        weighed = [LatticePath(cost + shift, path.steps) for cost, path in zip(costs, paths, strict=False)]
        return question.chunk.ranked(weighed + paths[len(costs) :])

    def _bonus(self, part: list[Step], forward: float, backward: float) -> float:
        weights, share = self._weights, sum([step.share for step in part])
        fluency = weights.forward * (forward + share) + weights.backward * (backward + share)
        return fluency + (weights.step * len(part) + weights.mistake * len([step for step in part if step.mistake]))


def _agreed(paths: list[list[Step]]) -> tuple[int, int]:
    """How many steps all the paths share at their start, and at their end."""
    best, *others = paths
    head = tail = min(map(len, paths))
    for steps in others:
        at = 0
        while at < head and steps[at].key == best[at].key:
            at += 1
        head, at = at, 0
        while at < tail and steps[~at].key == best[~at].key:
            at += 1
        tail = at
    return head, min(tail, min(map(len, paths)) - head)
