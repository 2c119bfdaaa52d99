"""Moves a model just far enough for a few sentences to come out as they are labelled."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from kanaseg.annotate.homophones import CANDIDATE, HOPELESS, MOST, RAREST, packed, reader
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.dictionary.choosing import miscut_words
from kanaseg.dict_build.dictionary.encoding import NO_WORD, Encoder
from kanaseg.dict_build.tables import homophones
from kanaseg.model import files, lexicon, staging
from kanaseg.model.lexicon import Entry, Homophone
from kanaseg.model.model import Model
from kanaseg.rerank.methods import default_rerankers
from kanaseg.rerank.ngrams import Ngrams, laid_out
from kanaseg.rerank.reranker import reranked
from kanaseg.search.paths import Chunk
from kanaseg.search.search import Search
from kanaseg.search.sentences import Sentence

_ROUNDS, _STEP = 20, 4  # a weight moves by this many of its units in a round
_SHORTEST_RUN, _WORD_PAIR = 3, "symbol -1, symbol 0"
_SAFELY = 2.0  # a word's weight is stored rounded


def correct(draft: Path, about: dict[str, Any], corpus: Corpus) -> None:
    """The draft is a whole model, before and after."""
    entries, weights, inflections = _corrected(Model(draft), corpus)
    staging.unmap()
    lexicon.write(draft, entries, inflections)
    if (ngrams := draft / files.TRAINED["ngrams"]).exists():
        np.save(ngrams, weights)
    staging.write(draft, about)
    if (draft / files.COLLOCATIONS).exists():
        homophones.adapt(corpus, draft)
        staging.write(draft, about)


def _corrected(model: Model, corpus: Corpus) -> tuple[Sequence[Entry], np.ndarray, list[str]]:
    encoder = Encoder(model.lexicon.entries(), corpus.forms)
    weights = _ngram_weights(model, corpus, encoder)
    for entry, word, weight in [*_least_weights(model, corpus, encoder)]:
        raised = (w._replace(weight=max(w.weight, weight)) if w[:7] == word[:7] else w for w in entry.words)
        entry.words = sorted(raised, key=lambda word: -word.weight)
    return encoder.entries, weights, model.lexicon.inflections


def _least_weights(model: Model, corpus: Corpus, encoder: Encoder) -> Iterator[tuple[Entry, Homophone, float]]:
    """What each word that was meant must weigh for the collocations to be asked about it."""
    network = reader(model)
    for steps in map(encoder, corpus.sentences()):
        entries = [encoder.entries[number] for number in steps[:, 0]]
        table = np.frombuffer(b"".join(packed(entry.words) for entry in entries), CANDIDATE)
        owners, scores = (table["rank"] == 0).cumsum() - 1, table["prior"]
        if network:
            symbols = [0, *(entry.symbols[0] for entry in entries), 0]
            scores = scores + network.read([symbols], owners, table["headword"], table["word_class"])[0]
        for at, (entry, rank) in enumerate(zip(entries, steps[:, 1], strict=True)):
            if rank != NO_WORD:
                own, words = scores[owners == at], entry.words
                listed = max(RAREST * words[0].weight, words[MOST - 1].weight if rank >= MOST else 0)
                in_reach = words[rank].weight * math.exp(own.max() - own[rank] - HOPELESS)
                yield entry, words[rank], _SAFELY * max(listed, in_reach)


def _ngram_weights(model: Model, corpus: Corpus, encoder: Encoder) -> np.ndarray:
    """By a perceptron that sees what the LSTMs make of each round."""
    ngrams, rerankers = model.part(Ngrams), default_rerankers(model, model.settings.rerank)
    search = Search(model, model.settings.search)
    # Short runs and classes are common in other text, which must not change.
    specific = [name.count("character") >= _SHORTEST_RUN or name == _WORD_PAIR for name in model.settings.templates]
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
                np.add.at(changes, ngrams.hashes(laid_out([chunk])[0])[specific], sign * _STEP)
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
