"""Labelled text as choices among homophones, laid out as the runtime sees them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kanaseg.annotate import collocations
from kanaseg.annotate.collocations import FAR, PAIRS, REACH
from kanaseg.annotate.homophones import CANDIDATE, candidates, packed, reader
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import BOUNDARY, Form
from kanaseg.dict_build.dictionary import encoding
from kanaseg.model.lexicon import Homophone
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
        rivalry = [_rivalry(word, words) for words in by_entry for word in words]
        self.rivalry = np.array([*rivalry, 0], np.float32)

    def steps(self, sentences: Iterable[list[Form]]) -> np.ndarray:
        """Rows of an entry and which of its words is meant."""
        numbers = {BOUNDARY: 0}
        ids = [0, *(numbers.setdefault(form, len(numbers)) for forms in sentences for form in (*forms, BOUNDARY))]
        return encoding.Encoder(self._entries, list(numbers))(np.array(ids))

    def blocks(self, corpus: Corpus) -> list[np.ndarray]:
        """A corpus's `steps`, in parts."""
        return [*map(encoding.Encoder(self._entries, corpus.forms), corpus.blocks())]

    def sample(self, blocks: Sequence[np.ndarray], chance: np.random.Generator) -> Examples:
        counts = sum(np.bincount(self._meant(steps)[0], minlength=len(self.table)) for steps in blocks)
        kept = np.minimum(_MOST_EXAMPLES / np.maximum(counts, 1), 1)
        parts = []
        for steps in blocks:
            rows, asked = self._meant(steps)
            parts.append(self._examples(steps, rows, asked[chance.random(len(asked)) < kept[rows[asked]]], kept))
        return joined(parts)

    def examples(self, steps: np.ndarray) -> Examples:
        return self._examples(steps, *self._meant(steps), np.ones(len(self.table)))

    def pairs(self, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The features that tie each word that was meant to the content words beside it, and its rivalry."""
        rows, asked = self._meant(steps)
        contexts, names = self.contexts(rows, asked)
        which, column = np.tile(contexts[:, FAR + REACH - 1 : FAR + REACH + 1] != 0, 2).nonzero()
        return contexts[:, PAIRS][which, column] * names[which], self.rivalry[rows[asked[which]]]

    def _meant(self, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each step's row, and the steps whose spelling shows which of several headwords was meant."""
        entries, ranks = steps.T
        shown = (ranks != encoding.NO_WORD) & (ranks < self._sizes[entries])
        rows = self._firsts[entries] + ranks * shown
        return rows, np.flatnonzero(shown & (self.rivalry[rows] > 0))

    def contexts(self, rows: np.ndarray, asked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The contexts and the names of some of a text's rows."""
        widths = np.where(rows == len(self.words), REACH, 1)
        edge = np.full(REACH, len(self.words))
        words = self.table.take(np.concatenate([edge, rows.repeat(widths), edge]))
        return collocations.contexts(words, widths.cumsum()[asked] - 1 + REACH), self.table["name"][rows[asked]]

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


def joined(parts: Iterable[Examples]) -> Examples:
    return Examples._make(map(np.concatenate, zip(*parts, strict=True)))


def _rivalry(word: Homophone, words: Sequence[Homophone]) -> float:
    """The share of an entry's weight that other headwords have."""
    return sum(other.weight for other in words if other.lemma != word.lemma) / (sum(w.weight for w in words) or 1)


def _runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return (starts - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())
