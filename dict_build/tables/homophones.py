"""Makes a model's collocations: weights learned from the text and evidence from dictionaries, mixed on dev files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg.annotate import collocations
from kanaseg.annotate.collocations import FAR, OWN, PAIRS, Collocations
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.tables import homophone_sources as sources
from kanaseg.dict_build.tables.homophone_examples import Candidates, Examples, joined
from kanaseg.formats import conllu
from kanaseg.model import files
from kanaseg.model.model import Model

_DEV = "typed", "blogs", "everyday", "gsd"
_CELLS = 1 << 23
_LEARNED, _KEPT = 5_000_000, 1_900_000  # features. Each that is kept takes about three bytes of the wheel.
_HARD = 0.02  # only an example that the LSTMs give this chance of a mistake brings features of its own
_FAR_WORTH = 0.5  # of a topic among the features, beside a neighbour
_RATE, _CAUTION = 0.3, 0.05  # AdaGrad's step, and its sum of squares at the start
_HEDGE = 0.7  # nats for a word in kana: of two close candidates it is the safer, since it may spell the other too
_FAULTY = 0.003  # the chance that a dev label is wrong
_ROUNDS = 6  # of adapting
_BATCH, _MOST_PASSES = 4096, 8  # a large text is read once


class Weights(NamedTuple):
    features: np.ndarray  # sorted
    weights: np.ndarray

    def of(self, features: np.ndarray) -> np.ndarray:
        at = self.features.searchsorted(features)
        return np.append(self.weights, 0)[at] * (np.append(self.features, np.uint64(0))[at] == features)


def make(inputs: Path, work: Path, model: Path) -> None:
    candidates, labeller, chance = Candidates(Model(model)), Labeller(), np.random.default_rng(0)
    blocks = candidates.blocks(Corpus(work / "labels"))
    learned = learn(candidates.sample(blocks, chance), chance)
    in_kana, *listed = _listed(inputs / "lexicon", candidates, labeller)
    parts = [in_kana, learned, _counted(candidates, blocks), *listed]
    dev = [s.words for name in _DEV for path in inputs.glob(f"eval/{name}-dev.conllu") for s in conllu.read(path)]
    columns = (zip(*((w.misc.get("Orig", w.form), w.tag, w.lemma) for w in words), strict=True) for words in dev)
    examples = candidates.examples(candidates.steps(labeller.label_words(*sentence) for sentence in columns))
    shares = mix(parts, examples)
    shares[0] += _HEDGE
    weights = np.concatenate([share * part.weights for share, part in zip(shares, parts, strict=True)])
    total = _summed(np.concatenate([part.features for part in parts]), weights)
    # A word's own feature is asked for every time, so no other may take its cell.
    order = np.lexsort((np.abs(total.weights), np.isin(total.features, in_kana.features, assume_unique=True)))[-_KEPT:]
    table = Collocations(np.zeros(_CELLS, "<u2"))
    table.put(total.features[order], total.weights[order])
    _write(table, model)


def adapt(corpus: Corpus, model: Path) -> None:
    """Train a model's collocations further, on what it gets wrong in a text of its user's."""
    loaded, chance = Model(model), np.random.default_rng(0)
    old = collocations.load(loaded)
    table = Collocations(old.cells.copy() if old else np.zeros(_CELLS, "<u2"))
    candidates = Candidates(loaded)
    batches = candidates.sample(candidates.blocks(corpus), chance).batches(_BATCH, chance)
    del loaded, old  # they map the file that is to be written
    examples = joined(batches)
    # Only the content words around it learn a correction, so that it does not spread to other text.
    specific = examples._replace(contexts=np.zeros_like(examples.contexts))
    for columns in PAIRS, slice(FAR, None):
        specific.contexts[:, columns] = examples.contexts[:, columns]
    for _ in range(_ROUNDS):
        learned = learn(specific._replace(scores=examples.scores + table.weights(examples.features()).sum(1)), chance)
        features, weights = (column[np.abs(learned.weights) >= collocations.UNIT] for column in learned)
        table.put(features, weights + table.weights(features))
    _write(table, model)


def learn(examples: Examples, chance: np.random.Generator) -> Weights:
    """Logistic regression on top of the examples' scores."""
    features = _promising(examples, chance)
    shift = np.uint64(64 - (4 * len(features) + 1).bit_length())
    held = np.ones(1 << 64 - int(shift), np.uint64)  # each cell's feature
    held[features >> shift] = features
    weights, squares = np.zeros(len(held), np.float32), np.full(len(held), _CAUTION, np.float32)
    for _ in range(-(-_MOST_PASSES * _BATCH // max(len(examples.sizes), _BATCH))):
        for some in examples.batches(_BATCH, chance):
            asked = some.features()
            cells = (asked >> shift).view(np.int64)
            rows, columns = (held.take(cells) == asked).nonzero()
            cells = cells[rows, columns]
            guessed, wanted = some.chances(np.bincount(rows, weights[cells], len(asked)))
            slopes = (wanted - guessed).astype(np.float32)[rows]
            np.add.at(squares, cells, slopes**2)
            np.add.at(weights, cells, _RATE * slopes / np.sqrt(squares[cells]))
    return _summed(held[weights != 0], weights[weights != 0])


def mix(parts: Sequence[Weights], dev: Examples) -> np.ndarray:
    """Each part's share, by Newton's method. It is 1 as far as the dev examples say nothing."""
    shares, owners, features = np.ones(len(parts)), dev.owners, dev.features()
    support = np.stack([part.of(features).sum(1) for part in parts], axis=1)
    for _ in range(30 if len(owners) else 0):
        guessed, wanted = dev.chances(support @ shares)
        right = np.bincount(owners, guessed * (wanted > 0))
        trust = (right / (right + _FAULTY))[owners]
        spread = support - np.add.reduceat(guessed[:, None] * support, dev.sizes.cumsum() - dev.sizes)[owners]
        curvature = (spread.T * guessed * trust) @ spread + np.eye(len(parts))
        shares += np.linalg.solve(curvature, ((wanted - guessed) * trust) @ support + 1 - shares) / 2
    return shares


def _promising(examples: Examples, chance: np.random.Generator) -> np.ndarray:
    """The right answers' features that are seen with the most mistakes, the best last."""
    features, worths = [], []
    for some in examples.batches(_BATCH, chance):
        guessed, wanted = some.chances(0)
        wrong = np.bincount(some.owners, guessed * (wanted == 0))
        own = some.contexts * some.answers[:, None]
        rows, columns = ((own != 0) & (wrong > _HARD)[:, None]).nonzero()
        features.append(own[rows, columns])
        worths.append((wrong[rows] * np.where(columns < FAR, 1, _FAR_WORTH)).astype(np.float32))
    seen = _summed(np.concatenate(features), np.concatenate(worths))
    return seen.features[np.argsort(seen.weights, kind="stable")[-_LEARNED:]]


def _counted(candidates: Candidates, blocks: Sequence[np.ndarray]) -> Weights:
    """The text's pairs of words, each counted as far as frequency alone would have missed it.

    The LSTMs have seen the text, so they err too seldom on its plainest pairs for `learn` to find those.
    """
    parts = (_summed(*candidates.pairs(steps)) for steps in blocks)
    seen = _summed(*map(np.concatenate, zip(*parts, strict=True)))
    return Weights(seen.features, np.log1p(seen.weights) / 4)


def _listed(lexicon: Path, candidates: Candidates, labeller: Labeller) -> Iterator[Weights]:
    """Whether a word is in kana, how common it is, and then each dictionary's compounds."""
    rows = np.flatnonzero(candidates.rivalry)
    contexts, names = candidates.contexts(np.arange(len(candidates.table)), rows)
    own, firsts = np.unique(contexts[:, OWN] * names, return_index=True)  # a headword's commonest word stands for it
    rows = rows[firsts]
    yield Weights(own, np.array([float(word.kanji == word.reading) for word in candidates.words])[rows])
    yield Weights(own, (candidates.table["prior"][rows] - candidates.table["prior"].mean()) / 10)
    lists: list[Iterable[str]] = [sources.jmdict(lexicon / "jmdict-readings.tsv.xz")]
    if (matrix := lexicon / "mozc-matrix.bin").exists():
        chances = sources.mozc(lexicon / "mozc.dic", matrix)
        yield Weights(own, sources.log_ratios(chances, candidates.words)[rows])
        lists.append(spelling for _, spelling in chances)
    for spellings in lists:
        features = sources.compounds(spellings, candidates, labeller)
        yield Weights(features, np.ones(len(features)))


def _summed(features: np.ndarray, weights: np.ndarray) -> Weights:
    distinct, which = np.unique(features, return_inverse=True)
    return Weights(distinct, np.bincount(which, weights, len(distinct)))


def _write(table: Collocations, model: Path) -> None:
    (model / files.COLLOCATIONS).unlink(missing_ok=True)  # a new file, since the old one may be mapped
    np.save(model / files.COLLOCATIONS, table.cells)
