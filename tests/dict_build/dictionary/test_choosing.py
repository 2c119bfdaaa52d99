from itertools import pairwise

import numpy as np
import pytest

from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.dictionary import tuning
from kanaseg.dict_build.dictionary.choosing import MarkedBatches, PathLearner
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.lm.ngrams import fit
from kanaseg.dict_build.lm.parts import Plan
from kanaseg.dict_build.sysdic import read_matrix
from kanaseg.model import manifest
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import load
from kanaseg.model.settings import Widths
from kanaseg.rerank.ngrams import BITS, Ngrams, added_up, laid_out
from kanaseg.search.chunks import chunks
from kanaseg.search.lattice import lattice_of

MODEL = load(manifest.SHIPPED)
LATTICE = lattice_of(MODEL, spelling=False)
# The same kana, in the cut that the shipped lattice likes less.
TEXT, WRITTEN = "ここではきものをぬぐ。", "ここで履物を脱ぐ。"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "text.txt").write_text(f"{WRITTEN}\n" * 4000, encoding="utf-8")
    return open_corpus([folder / "text.txt"], folder / "labels")


@pytest.fixture(scope="module")
def encoder(corpus):
    return Encoder(MODEL.lexicon.entries(), corpus.forms)


@pytest.fixture(scope="module")
def batches(corpus, encoder):
    return MarkedBatches(corpus, encoder, LATTICE, seed=0)


def searched(text):
    return list(chunks(text, LATTICE, Widths(8, 6.0, 64, 4), None))


def words(path):
    return [step.text for step in path.steps]


def right_paths(batch):
    return [path for chunk, marks in batch for path, mark in zip(chunk.paths, marks, strict=True) if mark]


def untrained():
    ngrams = Ngrams(MODEL)
    ngrams.weights = np.zeros_like(ngrams.weights)
    return ngrams


def test_the_right_paths_are_the_labelled_ones(batches):
    right = [cut for cut in map(words, right_paths(batches[0])) if cut[0] == "ここ"]
    assert right and all(cut[:2] == ["ここ", "で"] and cut[2] in ("はきもの", "履物") for cut in right)


def test_a_misspelt_word_is_right_as_the_word_that_was_meant(corpus, encoder):
    batches = MarkedBatches(corpus, encoder, lattice_of(MODEL, spelling=True), 0, MODEL.settings.penalties)
    right = [path for number in range(len(batches)) for path in right_paths(batches[number])]
    assert ("お", "particle") in {(step.text, step.mistake) for path in right for step in path.steps}


def test_n_grams_learn_to_overrule_the_lattice(batches):
    ngrams, chunk = untrained(), searched(TEXT)[0]
    learner = PathLearner(ngrams.hashes, np.zeros(1 << BITS, np.float32), rate=0.05, lattice=1.0)
    for number in range(len(batches)):
        learner.learn(batches[number])
    steps, starts = laid_out([chunk])
    scores = added_up(learner.weights, ngrams.hashes(steps), starts) - [path.cost / NAT for path in chunk.paths]
    assert "はきもの" not in words(chunk.paths[0])
    assert "はきもの" in words(chunk.paths[scores.argmax()])


def test_tuning_favours_the_labelled_cut_and_leaves_other_costs_alone(corpus):
    changes = tuning.tuned(manifest.SHIPPED, corpus, seed=0) - read_matrix(manifest.SHIPPED / "matrix.bin")
    for path in searched(TEXT)[0].paths[:2]:
        change = changes.T.take([b.left + a.right for a, b in pairwise(path.steps)]).sum()
        assert (change < 0) == ("はきもの" in words(path))
    assert np.count_nonzero(changes) < 100


def test_a_path_s_score_does_not_depend_on_its_neighbours():
    ngrams, found = MODEL.part(Ngrams), [*searched(TEXT), *searched("はい、にわにはにわいる")]
    alone = np.concatenate([ngrams.scores([chunk]) for chunk in found])
    assert len(set(alone)) > 3
    assert np.array_equal(ngrams.scores(found), alone)


def test_n_gram_training_keeps_its_budget_and_goes_on_from_its_checkpoint(batches, tmp_path):
    def train(name, **limits):
        return fit(untrained(), batches, Plan(epochs=0.5, **limits), tmp_path / f"{name}.npz", tmp_path / f"{name}.npy")

    assert 0 < train("stopped", minutes=1e-6) < train("stopped", steps=4) < train("stopped") == train("whole") == 0.5
    assert np.load(tmp_path / "whole.npy").any()
    assert np.array_equal(np.load(tmp_path / "stopped.npy"), np.load(tmp_path / "whole.npy"))
