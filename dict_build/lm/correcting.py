"""Moves a model's n-gram weights just far enough for a few sentences to be cut as they are labelled."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.dictionary.choosing import miscut_words
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.model.model import Model
from kanaseg.rerank.methods import default_rerankers
from kanaseg.rerank.ngrams import Ngrams, laid_out
from kanaseg.rerank.reranker import reranked
from kanaseg.search.paths import Chunk
from kanaseg.search.search import Search
from kanaseg.search.sentences import Sentence

_ROUNDS, _STEP = 20, 2  # a weight moves by this many of its units in a round


def corrected(folder: Path, corpus: Corpus) -> np.ndarray:
    """The new weights. This is a perceptron that sees what the LSTMs make of each round."""
    model = Model(folder)
    ngrams, rerankers = model.part(Ngrams), default_rerankers(model, model.settings.rerank)
    search, encoder = Search(model, model.settings.search), Encoder(model.lexicon.entries(), corpus.forms)
    answers = {}
    for ids in corpus.sentences():
        words = [corpus.forms[number].reading for number in ids]
        for sentence in search.sentences("".join(words)):
            spans = set(pairwise(accumulate(map(len, words), initial=-sentence.start)))
            answers[sentence] = spans, set(encoder(ids)[:, 0].tolist())
    for _ in range(_ROUNDS):
        changes = np.zeros(len(ngrams.weights), np.int16)
        for sentence, answer in zip(reranked([*answers], rerankers), answers.values(), strict=True):
            for chunk, sign in _corrections(sentence, *answer):
                np.add.at(changes, ngrams.hashes(laid_out([chunk])[0]), sign * _STEP)
        if not changes.any():
            break
        ngrams.weights = (ngrams.weights + changes).clip(-127, 127).astype(np.int8)
    return ngrams.weights


def _corrections(sentence: Sentence, spans: set[tuple[int, int]], entries: set[int]) -> Iterator[tuple[Chunk, int]]:
    """Where the best path is wrong: the nearest to the labels, with 1, and the best, with -1."""
    for chunk, miscut in miscut_words(sentence.chunks, spans):
        others = (len({step.entry for step in path.steps} - entries) for path in chunk.paths)
        faults = [*zip(miscut, others, strict=True)]
        if right := faults.index(min(faults)):
            yield Chunk([chunk.paths[right]], chunk.before), 1
            yield Chunk([chunk.paths[0]], chunk.before), -1
