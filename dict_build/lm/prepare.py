"""Turns a labelled corpus into training data for one unit."""

from pathlib import Path

import numpy as np

from kanaseg.annotate.homophones import MOST, candidates
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.dictionary.encoding import NO_WORD, Encoder
from kanaseg.dict_build.lm.data import Data
from kanaseg.model.files import UNITS


def prepare(corpus: Corpus, encoder: Encoder, unit: str, scratch: Path) -> Data:
    entries = encoder.entries
    kinds, token_of_step = np.unique(encoder.steps, axis=0, return_inverse=True)  # the boundary sorts first
    starts, counts, written = [], np.zeros(len(kinds)), 0
    with scratch.open("wb") as file:
        for block in corpus.blocks():
            tokens = token_of_step.ravel()[encoder.step_numbers(block[1:] if written else block)].astype("<u4")
            starts.append(np.flatnonzero(tokens == 0) + written)
            counts += np.bincount(tokens, minlength=len(kinds))
            written += len(tokens)
            tokens.tofile(file)

    symbol_of = np.array([*(entry.symbols[UNITS.index(unit)] for entry in entries), 0], np.int32)
    symbols = symbol_of[kinds[:, 0]]
    classes = np.zeros(symbol_of.max() + 1, np.int32)
    answers = np.full(len(kinds), -1, np.int32)
    table = np.zeros((3, len(kinds), MOST if unit == "word" else 1), np.float32)
    table[2] = -50
    sizes = 1, 1
    if unit == "word":
        classes[symbol_of[:-1]] = [entry.words[0].word_class for entry in entries]
        every = [word for entry in entries for word in entry.words]
        sizes = max(word.headword for word in every) + 1, max(word.word_class for word in every) + 1
        for token, (entry, meant) in enumerate(kinds.tolist()):
            if meant != NO_WORD and max(meant, 1) < len(words := candidates(entries[entry].words)):
                answers[token] = meant
                table[:, token, : len(words)] = np.array(
                    [(w.headword, w.word_class, np.log(w.weight)) for w in words]
                ).T
    return Data(
        np.memmap(scratch, "<u4", "r"),
        np.concatenate(starts),
        symbols,
        answers,
        table[0].astype(np.int32),
        table[1].astype(np.int32),
        table[2],
        classes,
        np.bincount(symbols, counts, len(classes)),
        sizes,
    )
