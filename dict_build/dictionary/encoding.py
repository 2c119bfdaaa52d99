"""Turns a labelled corpus into a model's entries, for the costs and the language models to learn from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary.entries import character_class, group
from kanaseg.grammar import tags
from kanaseg.model.lexicon import FIRST, KNOWN, NEXT, Entry, spelt
from kanaseg.text.script import has_kanji, is_katakana

BOUNDARY = -1  # between sentences: index a table by entries after appending the boundary's value to it
NO_WORD = -1
_AS_IF_UNKNOWN = 3.0  # names and loanwords rarer than this are spelt out, to teach what unknown words look like


class Encoder:
    def __init__(self, entries: Sequence[Entry], forms: Sequence[Form]) -> None:
        self.entries = entries
        self._numbers = defaultdict(list)
        for number, entry in enumerate(entries):
            self._numbers[entry.kind if entry.kind in (KNOWN, FIRST, NEXT) else None, entry.reading].append(number)
        encoded = [[(BOUNDARY, NO_WORD)], *map(self._encode, forms[1:])]
        self._sizes = np.array([len(pairs) for pairs in encoded])
        self._ends = np.cumsum(self._sizes)
        self.steps = np.array([pair for pairs in encoded for pair in pairs], np.int32)

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        """For a run of forms, rows of an entry and which of its words is meant, where the spelling shows that."""
        return self.steps[self.step_numbers(ids)]

    def runs(self, corpus: Corpus) -> Iterator[np.ndarray]:
        """The entries of each of the corpus's blocks."""
        return (self(block)[:, 0] for block in corpus.blocks())

    def step_numbers(self, ids: np.ndarray) -> np.ndarray:
        sizes = self._sizes[ids]
        return np.repeat(self._ends[ids] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())

    def _encode(self, form: Form) -> list[tuple[int, int]]:
        if name := character_class(form):
            return [(self._numbers[None, name][0], NO_WORD)]
        known = self._known(form)
        is_name = is_katakana(form.written) or form.tag.startswith(tags.PROPER_NOUN)
        if known is None or (is_name and not form.inflection and self.entries[known[0]].weight < _AS_IF_UNKNOWN):
            pieces = [self._numbers.get((NEXT if at else FIRST, kana)) for at, kana in enumerate(form.reading)]
            if all(pieces):
                return [(found[0], NO_WORD) for found in pieces if found]
        return [known or (self._numbers[None, "DEFAULT"][0], NO_WORD)]

    def _known(self, form: Form) -> tuple[int, int] | None:
        numbers = self._numbers.get((KNOWN, form.reading), [])
        for number in numbers:
            words = self.entries[number].words
            if alike := [word for word in words if (word.tag, word.inflection) == (form.tag, form.inflection)]:
                meant = [word for word in alike if word.lemma == form.lemma] or spelt(alike, form.written)
                return number, words.index(meant[0]) if len(meant) == 1 or has_kanji(form.written) else NO_WORD
        wanted = group(form.tag, form.inflection)
        best = max(numbers, key=lambda n: group(*self.entries[n].words[0][:2]) == wanted, default=None)
        return None if best is None else (best, NO_WORD)
