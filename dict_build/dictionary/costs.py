"""Word and connection costs: a class bigram counted on the text, or UniDic's own."""

from collections.abc import Iterable, Sequence

import numpy as np

from kanaseg.dict_build.corpus import unidic
from kanaseg.dict_build.dictionary import symbols
from kanaseg.dict_build.sysdic import SourceRow, read_matrix
from kanaseg.model.lexicon import KNOWN, NAT, NEXT, STAND_IN, UNKNOWN, Entry

FORBIDDEN = 30000
_STEP = NAT // 2  # coarse connection costs compress well
_DISCOUNT = 0.9
# log P(this word | an unknown word of its class). Unknown kanji pay for each character, by being short.
_UNKNOWN = {"NUMERIC": 0.0, "ALPHA": 0.0, "KANJI": -8.0, "DEFAULT": -6.0}


def count_pairs(entries: Sequence[Entry], runs: Iterable[np.ndarray]) -> np.ndarray:
    contexts = np.array([*(entry.left for entry in entries), 0])
    size = int(contexts.max()) + 1
    pairs = np.zeros(size * size)
    for run in runs:
        pairs += np.bincount(contexts[run[:-1]] * size + contexts[run[1:]], minlength=size * size)
    return pairs.reshape(size, size)


def set_own(entries: Sequence[Entry], whole: Sequence[Entry]) -> None:
    """Each entry's own cost and shares, by its weight in the lexicon `whole`."""
    for entry, share in zip(entries, symbols.share_out(entries, whole), strict=True):
        if entry.kind == UNKNOWN:
            share = _UNKNOWN[entry.reading]
            entry.shares = share, share, 0.0
        entry.cost = round(-NAT * share / 50) * 50


def counted(entries: Sequence[Entry], pairs: np.ndarray) -> np.ndarray:
    """The connection costs of a new model."""
    exact = -NAT * np.log(_smoothed(entries, pairs) + 1e-30)
    matrix = np.minimum(np.round(exact / _STEP) * _STEP, FORBIDDEN).astype(np.int16)
    scripts = symbols.pieces_by_script(entries)
    hiragana, katakana = ([entry.left for entry in script] for script in scripts)
    matrix[katakana] = matrix[hiragana]
    matrix[:, katakana] = matrix[:, hiragana]
    for script, own in zip(scripts, (hiragana, katakana), strict=True):
        others = sorted(set(range(len(matrix))).difference(own))
        matrix[np.ix_(others, [entry.left for entry in script if entry.kind == NEXT])] = FORBIDDEN
    return matrix


def _smoothed(entries: Sequence[Entry], pairs: np.ndarray) -> np.ndarray:
    """Absolute discounting, backing off from words to their classes as Kneser and Ney do."""
    parent = np.zeros(len(pairs), int)
    for entry in entries:
        parent[entry.left] = entry.symbols[2]
    member = np.eye(parent.max() + 1)[parent]
    kinds = np.minimum(pairs, 1) + 0.02 * np.sqrt(pairs)  # how many contexts a word follows matters more than how often
    unigram = kinds.sum(0) + 0.5
    class_unigram = unigram @ member
    to_class = kinds @ member
    class_to_class = _discounted(member.T @ to_class, class_unigram / class_unigram.sum())
    word_to_class = _discounted(to_class, class_to_class[parent])
    class_to_word = _discounted(member.T @ kinds, class_to_class[:, parent] * unigram / class_unigram[parent])
    within_class = class_to_word / (class_to_word @ member)[:, parent]
    return _discounted(pairs, word_to_class[:, parent] * within_class[parent])


def _discounted(counts: np.ndarray, fallback: np.ndarray) -> np.ndarray:
    kept = np.maximum(counts - _DISCOUNT, 0)
    totals = counts.sum(1, keepdims=True) + 1
    return (kept + (totals - kept.sum(1, keepdims=True)) * fallback) / totals


def unidic_own(entries: Sequence[Entry]) -> np.ndarray:
    """Give each entry the costs of its cheapest row in UniDic, and return UniDic's connection costs."""
    symbols.share_out(entries, entries)
    cheapest: dict[object, SourceRow] = {}
    rows = sorted((row for rows in unidic.rows_by_spelling().values() for row in rows), key=lambda row: -row.cost)
    for row in rows:
        form = unidic.parse_form(row.surface, row.feature)
        cheapest[form.reading, form.tag, form.inflection] = row
        cheapest.setdefault(form.tag, row)  # a rare word, whose context ids are those of its whole class
    for entry in entries:
        keys = [(w.reading, w.tag, w.inflection) if entry.kind == KNOWN else w.tag for w in entry.words]
        row = min((cheapest[key] for key in keys), key=lambda row: row.cost)
        entry.left, entry.right = row.left, row.right
        entry.cost = row.cost if entry.kind == KNOWN else 3000 if entry.kind == STAND_IN else 13000
    return read_matrix(unidic.FOLDER / "matrix.bin")
