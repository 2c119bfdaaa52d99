"""Labelled text as choices among homophones, laid out as the runtime sees them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from kanaseg.annotate import collocations
from kanaseg.annotate.homophones import CANDIDATE, candidates, packed, reader
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import BOUNDARY, Form
from kanaseg.dict_build.dictionary import encoding
from kanaseg.model.model import Model

_ROW = 128  # steps that the LSTMs read at a time
_MOST_EXAMPLES = 3000  # of one word, on average: more would teach little


class Examples(NamedTuple):
    contexts: np.ndarray  # by example
    answers: np.ndarray  # by example: the name of the word that was meant
    sizes: np.ndarray  # by example: how many candidates it has
    names: np.ndarray  # by candidate, one example after another
    scores: np.ndarray  # by candidate: without collocations

    @property
    def owners(self) -> np.ndarray:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def features(self) -> np.ndarray:
        return self.contexts.repeat(self.sizes, 0) * self.names[:, None]

    def chances(self, support: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's probability, and the same if it were known which headword was meant."""
        owners, scores = self.owners, self.scores + support
        odds = np.exp(scores - np.maximum.reduceat(scores, self.sizes.cumsum() - self.sizes)[owners]) + 1e-20
        right = odds * (self.names == self.answers[owners])
        return odds / np.bincount(owners, odds)[owners], right / np.bincount(owners, right)[owners]

    def batches(self, size: int, chance: np.random.Generator) -> Iterator["Examples"]:
        starts = self.sizes.cumsum() - self.sizes
        for some in np.array_split(chance.permutation(len(starts)), len(starts) // size + 1):
            rows = _runs(starts[some], self.sizes[some])
            yield Examples(
                self.contexts[some], self.answers[some], self.sizes[some], self.names[rows], self.scores[rows]
            )


class Candidates:
    """Every entry's candidates in one table. Its last row, and last entry, stand for the boundary of sentences."""

    def __init__(self, model: Model) -> None:
        self._entries, self._network = model.lexicon.entries(), reader(model)
        self._symbols = np.append(model.lexicon.columns["symbols"][:, 0], 0)
        by_entry = [candidates(entry.words) for entry in self._entries]
        self.words = [word for words in by_entry for word in words]
        self.table = np.frombuffer(b"".join([*map(packed, by_entry), bytes(CANDIDATE.itemsize)]), CANDIDATE)
        self._sizes = np.array([*map(len, by_entry), 1])
        self._firsts = self._sizes.cumsum() - self._sizes
        doubtful = np.array([*(len({word.lemma for word in words}) > 1 for words in by_entry), False])
        self.doubtful = doubtful.repeat(self._sizes)  # by row: whether it has a rival with another headword

    def steps(self, sentences: Iterable[list[Form]]) -> np.ndarray:
        """Rows of an entry and which of its words is meant."""
        numbers = {BOUNDARY: 0}
        ids = [0, *(numbers.setdefault(form, len(numbers)) for forms in sentences for form in (*forms, BOUNDARY))]
        return encoding.Encoder(self._entries, list(numbers))(np.array(ids))

    def of_corpus(self, corpus: Corpus, chance: np.random.Generator) -> Examples:
        encoder = encoding.Encoder(self._entries, corpus.forms)
        counts = sum(np.bincount(self.meant(encoder(ids))[0], minlength=len(self.table)) for ids in corpus.blocks())
        kept = np.minimum(_MOST_EXAMPLES / np.maximum(counts, 1), 1)
        parts = []
        for steps in map(encoder, corpus.blocks()):
            rows, asked = self.meant(steps)
            parts.append(self._examples(steps, rows, asked[chance.random(len(asked)) < kept[rows[asked]]], kept))
        return Examples._make(map(np.concatenate, zip(*parts, strict=True)))

    def examples(self, steps: np.ndarray) -> Examples:
        return self._examples(steps, *self.meant(steps), np.ones(len(self.table)))

    def meant(self, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each step's row, and the steps whose spelling shows which of several headwords was meant."""
        entries, ranks = steps.T
        shown = (ranks != encoding.NO_WORD) & (ranks < self._sizes[entries])
        rows = self._firsts[entries] + ranks * shown
        return rows, np.flatnonzero(shown & self.doubtful[rows])

    def contexts(self, rows: np.ndarray, asked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The contexts and the names of some of a text's rows."""
        widths = np.where(rows == len(self.words), collocations.REACH, 1)
        readings, topics = (
            np.pad(self.table[k][rows].repeat(widths), collocations.REACH) for k in ("reading", "topic")
        )
        places = widths.cumsum()[asked] - 1 + collocations.REACH
        return collocations.contexts(readings, topics, places), self.table["name"][rows[asked]]

    def _examples(self, steps: np.ndarray, rows: np.ndarray, asked: np.ndarray, kept: np.ndarray) -> Examples:
        """A word that is kept in only some of its examples counts as that much rarer, so the weights stay true."""
        entries = steps[asked, 0]
        sizes = self._sizes[entries]
        rivals = _runs(self._firsts[entries], sizes)
        table = self.table[rivals]
        scores = table["prior"] + np.log(kept, dtype=np.float32)[rivals]
        if self._network:
            symbols = np.pad(self._symbols[steps[:, 0]], 1).tolist()
            text = [symbols[at : at + _ROW + 2] for at in range(0, len(steps), _ROW)]
            scores += self._network.read(text, asked.repeat(sizes), table["headword"], table["word_class"])[0]
        return Examples(*self.contexts(rows, asked), sizes, table["name"].copy(), scores)


def _runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return (starts - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())
