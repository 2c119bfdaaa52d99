"""The builder's steps, in order."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus, count_ids
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary import costs, dictionary, entries, symbols, tuning, weights
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.sysdic import write_matrix
from kanaseg.errors import KanasegError
from kanaseg.model import staging
from kanaseg.model.lexicon import KNOWN, Entry

_ADAPTED_SHARE = 0.05  # how much of an adapted model's word counts come from the user's text, at most
_MOST_PER_WORD = 100.0  # and what one word of it counts for, at most
log = logging.getLogger(__name__)


def build(folder: Path, corpus: Corpus | None, frequencies: Counter[str]) -> None:
    log.info("making the lexicon")
    words = entries.merge(weights.expected(_counts(corpus, 1) if corpus else {}, frequencies))
    lexicon = words + entries.special_entries(words, spelling_model=corpus is not None)
    log.info("setting the costs of %d entries", len(lexicon))
    if corpus:
        runs = _Runs(lexicon, corpus)
        counts = count_ids((run[1:] + 1 for run in runs), len(lexicon) + 1)
        symbols.number(lexicon, counts[1:].tolist())
        matrix = costs.counted(lexicon, costs.count_pairs(lexicon, runs))
    else:
        symbols.number(lexicon, [0] * len(lexicon))
        matrix = costs.unidic_own(lexicon)
    log.info("compiling the dictionary")
    dictionary.write(folder, lexicon, matrix)


def adapt(folder: Path, base: Path, corpus: Corpus) -> None:
    """Add a corpus to the base model. Its symbols keep their numbers, so its language models still fit."""
    log.info("reading the base model")
    old, matrix = dictionary.read(base)
    if any(entry.left != entry.right for entry in old):
        raise KanasegError("the base model was built without text; build from your text without --base")
    scale = min(max(_ADAPTED_SHARE * sum(entry.weight for entry in old) / len(corpus.ids), 1), _MOST_PER_WORD)
    words = entries.merge(_counts(corpus, scale), (entry for entry in old if entry.kind == KNOWN))
    lexicon = words + [entry for entry in old if entry.kind != KNOWN]
    symbols.number_new(lexicon)
    log.info("setting the costs of %d entries", len(lexicon))
    matrix = costs.counted(lexicon, costs.count_pairs(lexicon, _Runs(lexicon, corpus)), matrix)
    log.info("compiling the dictionary")
    dictionary.write(folder, lexicon, matrix)


def tune(folder: Path, corpus: Corpus, seed: int) -> None:
    """The folder has a dictionary and its manifest."""
    log.info("tuning the connection costs")
    matrix = tuning.tuned(folder, corpus, seed)
    staging.unmap()
    write_matrix(folder / "matrix.bin", matrix)


def _counts(corpus: Corpus, scale: float) -> dict[Form, float]:
    return dict(zip(corpus.forms[1:], (scale * corpus.counts()[1:]).tolist(), strict=True))


class _Runs:
    """The corpus as runs of entries, as often as it is asked for."""

    def __init__(self, lexicon: Sequence[Entry], corpus: Corpus) -> None:
        self._encode, self._corpus = Encoder(lexicon, corpus.forms), corpus

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self._encode(block)[:, 0] for block in self._corpus.blocks())
