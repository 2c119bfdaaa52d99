"""Learns weights by choosing among the lattice's own paths through a corpus in kana."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.grammar.misspellings import misspelt
from kanaseg.model.lexicon import NAT
from kanaseg.model.settings import Widths
from kanaseg.rerank.ngrams import added_up, laid_out
from kanaseg.search.chunks import chunks
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, Step, word_ends

SENTENCES = 200  # in a batch
_SEARCH = Widths(most=8, margin=6.0, longest=64, shortest=4)  # wider than at run time, for more to learn from
_WRITTEN = (0.0,) * 8 + (0.5, 1.0)  # a sentence keeps one of these shares of its words as they were written
_MOST_MISSPELT = 0.02  # no word is misspelt more often, so most need no look at the rules
_MARGIN = 1.5  # nats by which a right path is to win
_FIRST_SQUARE = 0.3  # AdaGrad's


class Marked(NamedTuple):
    chunk: Chunk
    right: list[bool]  # for each of its paths


def miscut_words(found: Iterable[Chunk], spans: set[tuple[int, int]]) -> Iterator[tuple[Chunk, list[int]]]:
    """Each chunk of a sentence, and for each of its paths, the wrong words less the right ones."""
    start = 0
    for chunk in found:
        cuts = [[start, *[start + end for end in word_ends(path.steps)]] for path in chunk.paths]
        start = cuts[0][-1]
        yield chunk, [len(cut) - 2 * len(spans.intersection(pairwise(cut))) for cut in cuts]


class MarkedBatches:
    """A corpus's doubtful chunks, shuffled, a few sentences at a time. With `penalties`, some words are misspelt."""

    def __init__(
        self, corpus: Corpus, encoder: Encoder, lattice: Lattice, seed: int, penalties: dict[str, float] | None = None
    ) -> None:
        self._corpus, self._encoder, self._lattice, self._seed = corpus, encoder, lattice, seed
        self._penalties = penalties
        self._bounds = np.flatnonzero(corpus.ids == 0)
        self._order = np.random.default_rng(seed).permutation(len(self._bounds) - 1)

    def __len__(self) -> int:
        return -(-len(self._order) // SENTENCES)

    def __getitem__(self, number: int) -> list[Marked]:
        """Past the last batch comes the first again, with other words misspelt."""
        chance, ids = np.random.default_rng([self._seed, number]), np.asarray(self._corpus.ids)
        some = self._order[number % len(self) * SENTENCES :][:SENTENCES]
        sentences = map(slice, self._bounds[some] + 1, self._bounds[some + 1])
        return [found for sentence in sentences for found in self._marked(ids[sentence], chance)]

    def _marked(self, ids: np.ndarray, chance: np.random.Generator) -> Iterator[Marked]:
        """The right paths are the nearest to the labels: by their cuts or, if those are as good, by their entries."""
        forms = [self._corpus.forms[number] for number in ids.tolist()]
        written = _WRITTEN[chance.integers(len(_WRITTEN))]
        draws = zip(forms, *chance.random((2, len(forms))).tolist(), strict=True)
        words = [form.written if draw < written else self._typed(form, slip) for form, draw, slip in draws]
        if " " in (text := "".join(words)):
            return
        spans = set(pairwise(accumulate(map(len, words), initial=0)))
        for chunk, faults in miscut_words(chunks(text, self._lattice, _SEARCH, None), spans):
            paths = chunk.paths
            if len(paths) > 1 and min(faults) == max(faults):
                entries = set(self._encoder(ids)[:, 0].tolist())
                faults = [len({step.entry for step in path.steps} - entries) for path in paths]
            if (fewest := min(faults)) < max(faults):
                yield Marked(chunk, [count == fewest for count in faults])

    def _typed(self, form: Form, draw: float) -> str:
        if draw < _MOST_MISSPELT and self._penalties:
            for spelling, kind in misspelt(form.reading, form.tag, form.pronunciation):
                if (draw := draw - math.exp(-self._penalties[kind])) < 0:
                    return spelling
        return form.reading


@dataclass
class PathLearner:
    """AdaGrad on the log probability that each chunk gives to its right paths."""

    places: Callable[[list[Step]], np.ndarray]  # among the weights: a column for each step but the first two
    weights: np.ndarray  # in nats
    rate: float
    lattice: float  # the weight of the lattice's own cost
    squares: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        self.squares, self._gradient = np.full_like(self.weights, _FIRST_SQUARE), np.zeros_like(self.weights)

    def learn(self, batch: list[Marked]) -> None:
        if not batch:
            return
        steps, starts = laid_out(chunk for chunk, _ in batch)
        places = self.places(steps)
        costs = np.array([path.cost for chunk, _ in batch for path in chunk.paths])
        right = np.concatenate([marks for _, marks in batch])
        owner = np.repeat(np.arange(len(batch)), [len(marks) for _, marks in batch])
        scores = added_up(self.weights, places, starts) - self.lattice * costs / NAT - _MARGIN * right
        odds = np.exp(scores - scores[owner.searchsorted(owner)])
        pulls = odds * (right / np.bincount(owner, odds * right)[owner] - 1 / np.bincount(owner, odds)[owner])

        by_step = pulls.astype(np.float32).repeat(np.diff(starts, append=places.shape[1]))
        np.add.at(self._gradient, places.ravel(), np.tile(by_step, len(places)))
        moved = places[np.abs(self._gradient.take(places)) > 1e-4]  # what all of a chunk's paths share cancels out
        gradient = self._gradient[moved]
        self._gradient[places] = 0
        self.squares[moved] += gradient * gradient
        self.weights[moved] += self.rate * gradient / np.sqrt(self.squares[moved])
