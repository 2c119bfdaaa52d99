"""Learns weights by choosing among the lattice's own paths through a corpus in kana."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.dictionary.misspellings import misspelt
from kanaseg.grammar.misspellings import PENALTIES
from kanaseg.model.lexicon import NAT
from kanaseg.model.settings import Widths
from kanaseg.rerank.ngrams import added_up, laid_out
from kanaseg.search.chunks import chunks
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, Step, word_ends

SENTENCES = 200  # in a lesson
_SEARCH = Widths(most=8, margin=6.0, longest=64, shortest=4)  # wider than at run time, for more to learn from
_WRITTEN = (0.0,) * 8 + (0.5, 1.0)  # a sentence keeps one of these shares of its words as they were written
_MOST_MISSPELT = 0.02  # no word is misspelt more often, so most need no look at the rules
_MARGIN = 1.5  # nats by which a right path is to win
_FIRST_SQUARE = 0.3  # AdaGrad's

Lesson = list[tuple[Chunk, list[bool]]]  # with each doubt, which of its paths are right


class Lessons:
    """A corpus's sentences in a shuffled order, a few at a time. With `misspell`, words are misspelt at times."""

    def __init__(self, corpus: Corpus, encoder: Encoder, lattice: Lattice, seed: int, misspell: bool) -> None:
        self._corpus, self._encoder, self._lattice, self._seed = corpus, encoder, lattice, seed
        self._misspell = misspell
        self._bounds = np.flatnonzero(corpus.ids == 0)
        self._order = np.random.default_rng(seed).permutation(len(self._bounds) - 1)

    def __len__(self) -> int:
        return -(-len(self._order) // SENTENCES)

    def __getitem__(self, number: int) -> Lesson:
        chance, ids = np.random.default_rng([self._seed, number]), np.asarray(self._corpus.ids)
        some = self._order[number * SENTENCES :][:SENTENCES]
        sentences = map(slice, self._bounds[some] + 1, self._bounds[some + 1])
        return [found for sentence in sentences for found in self._doubts(ids[sentence], chance)]

    def _doubts(self, ids: np.ndarray, chance: np.random.Generator) -> Iterator[tuple[Chunk, list[bool]]]:
        """The right paths are the nearest to the labels: by their cuts or, if those are as good, by their entries."""
        forms = [self._corpus.forms[number] for number in ids.tolist()]
        written = _WRITTEN[chance.integers(len(_WRITTEN))]
        draws = zip(forms, *chance.random((2, len(forms))).tolist(), strict=True)
        words = [form.written if draw < written else self._typed(form, slip) for form, draw, slip in draws]
        if " " in (text := "".join(words)):
            return
        spans, start = set(pairwise(accumulate(map(len, words), initial=0))), 0
        for chunk in chunks(text, self._lattice, _SEARCH, None):
            paths = chunk.paths
            cuts = [[start, *[start + end for end in word_ends(path.steps)]] for path in paths]
            start = cuts[0][-1]
            faults = [len(cut) - 2 * len(spans.intersection(pairwise(cut))) for cut in cuts]
            if len(paths) > 1 and min(faults) == max(faults):
                entries = set(self._encoder(ids)[:, 0].tolist())
                faults = [len({step.entry for step in path.steps} - entries) for path in paths]
            if (fewest := min(faults)) < max(faults):
                yield chunk, [count == fewest for count in faults]

    def _typed(self, form: Form, draw: float) -> str:
        if draw < _MOST_MISSPELT and self._misspell:
            for spelling, kind in misspelt(form.reading, form.tag, form.pronunciation):
                if (draw := draw - math.exp(-PENALTIES[kind])) < 0:
                    return spelling
        return form.reading


@dataclass
class Learner:
    """AdaGrad on the log probability that each doubt gives to its right paths."""

    places: Callable[[list[Step]], np.ndarray]  # among the weights: a column for each step but the first two
    weights: np.ndarray  # in nats
    rate: float
    lattice: float  # the weight of the lattice's own cost
    squares: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        self.squares, self._gradient = np.full_like(self.weights, _FIRST_SQUARE), np.zeros_like(self.weights)

    def learn(self, lesson: Lesson) -> None:
        if not lesson:
            return
        steps, starts = laid_out(doubt for doubt, _ in lesson)
        places = self.places(steps)
        costs = np.array([path.cost for chunk, _ in lesson for path in chunk.paths])
        right = np.concatenate([marks for _, marks in lesson])
        doubt = np.repeat(np.arange(len(lesson)), [len(marks) for _, marks in lesson])
        scores = added_up(self.weights, places, starts) - self.lattice * costs / NAT - _MARGIN * right
        odds = np.exp(scores - scores[doubt.searchsorted(doubt)])
        pulls = odds * (right / np.bincount(doubt, odds * right)[doubt] - 1 / np.bincount(doubt, odds)[doubt])

        by_step = pulls.astype(np.float32).repeat(np.diff(starts, append=places.shape[1]))
        np.add.at(self._gradient, places.ravel(), np.tile(by_step, len(places)))
        moved = places[np.abs(self._gradient.take(places)) > 1e-4]  # what all of a doubt's paths share cancels out
        gradient = self._gradient[moved]
        self._gradient[places] = 0
        self.squares[moved] += gradient * gradient
        self.weights[moved] += self.rate * gradient / np.sqrt(self.squares[moved])
