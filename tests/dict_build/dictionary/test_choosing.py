from itertools import pairwise

import numpy as np
import pytest

from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.dictionary import tuning
from kanaseg.dict_build.dictionary.choosing import Learner, Lessons
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.lm.ngrams import fit
from kanaseg.dict_build.sysdic import read_matrix
from kanaseg.model import manifest
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import load
from kanaseg.rerank.ngrams import BITS, Ngrams, added_up, laid_out
from kanaseg.search.chunks import Search, stretches

MODEL = load(manifest.SHIPPED)
LATTICE = MODEL.lattices[False]
# The same kana, in the cut that the shipped lattice likes less.
TEXT, WRITTEN = "ここではきものをぬぐ。", "ここで履物を脱ぐ。"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "text.txt").write_text(f"{WRITTEN}\n" * 4000, encoding="utf-8")
    return open_corpus([folder / "text.txt"], folder / "labels")


@pytest.fixture(scope="module")
def lessons(corpus):
    return Lessons(corpus, Encoder(MODEL.lexicon.entries(), corpus.forms), LATTICE, seed=0, misspell=False)


def searched(text):
    return list(stretches(text, LATTICE, Search(8, 6.0, 64, 4), None))


def words(nodes):
    return [node.text for node in nodes]


def test_the_right_paths_are_the_labelled_ones(lessons):
    marked = [zip(found[at], marks, strict=True) for (found, at), marks in lessons[0]]
    right = [words(nodes) for paths in marked for (_, nodes), mark in paths if mark and nodes[0].text == "ここ"]
    assert right and all(cut[:2] == ["ここ", "で"] and cut[2] in ("はきもの", "履物") for cut in right)


def test_a_misspelt_word_is_right_as_the_word_that_was_meant(corpus):
    lessons = Lessons(corpus, Encoder(MODEL.lexicon.entries(), corpus.forms), MODEL.lattices[True], 0, misspell=True)
    lesson = [found for number in range(len(lessons)) for found in lessons[number]]
    right = [nodes for (found, at), marks in lesson for (_, nodes), mark in zip(found[at], marks, strict=True) if mark]
    assert ("お", "particle") in {(node.text, node.mistake) for nodes in right for node in nodes}


def test_n_grams_learn_to_overrule_the_lattice(lessons):
    ngrams, found = Ngrams(MODEL.lexicon, None), searched(TEXT)
    learner = Learner(ngrams.hashes, np.zeros(1 << BITS, np.float32), rate=0.05, lattice=1.0)
    for number in range(len(lessons)):
        learner.learn(lessons[number])
    steps, starts = laid_out([(found, 0)])
    scores = added_up(learner.weights, ngrams.hashes(steps), starts) - [cost / NAT for cost, _ in found[0]]
    assert "はきもの" not in words(found[0][0][1])
    assert "はきもの" in words(found[0][scores.argmax()][1])


def test_tuning_favours_the_labelled_cut_and_leaves_other_costs_alone(corpus):
    changes = tuning.tuned(manifest.SHIPPED, corpus, seed=0) - read_matrix(manifest.SHIPPED / "matrix.bin")
    for _, nodes in searched(TEXT)[0][:2]:
        change = changes.T.take([b.left + a.right for a, b in pairwise(nodes)]).sum()
        assert (change < 0) == ("はきもの" in words(nodes))
    assert np.count_nonzero(changes) < 100


def test_a_path_s_score_does_not_depend_on_its_neighbours():
    doubts = [(found, at) for found in map(searched, [TEXT, "はい、にわにはにわいる"]) for at in range(len(found))]
    alone = np.concatenate([MODEL.ngrams.scores([doubt]) for doubt in doubts])
    assert len(set(alone)) > 3
    assert np.array_equal(MODEL.ngrams.scores(doubts), alone)


def test_n_gram_training_keeps_its_budget_and_goes_on_from_its_checkpoint(lessons, tmp_path):
    def train(minutes, name):
        return fit(Ngrams(MODEL.lexicon, None), lessons, minutes, tmp_path / f"{name}.npz", tmp_path / f"{name}.npy")

    assert 0 < train(1e-6, "stopped") < train(9, "stopped") == train(9, "whole") == 1
    assert np.load(tmp_path / "whole.npy").any()
    assert np.array_equal(np.load(tmp_path / "stopped.npy"), np.load(tmp_path / "whole.npy"))
