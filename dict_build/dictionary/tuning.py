"""Corrects the counted connection costs by how the compiled dictionary cuts the corpus in kana."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.dictionary.choosing import SENTENCES, MarkedBatches, PathLearner
from kanaseg.dict_build.dictionary.costs import FORBIDDEN
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.progress import progress
from kanaseg.dict_build.sysdic import read_matrix
from kanaseg.model import files
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Step

_MOST_SENTENCES = 1_500_000  # more would gain little
_RATE = 0.12
_STEP = NAT // 4  # coarse costs compress well


def tuned(folder: Path, corpus: Corpus, seed: int) -> np.ndarray:
    matrix, model = read_matrix(folder / files.MATRIX), Model(folder)
    batches = MarkedBatches(corpus, Encoder(model.lexicon.entries(), corpus.forms), Lattice(model), seed)
    learner = PathLearner(_connections, np.zeros(matrix.size, np.float32), _RATE, lattice=1.0)
    for number in progress(range(min(len(batches), _MOST_SENTENCES // SENTENCES)), "tuning"):
        learner.learn(batches[number])
    changes = np.round(learner.weights * NAT / _STEP).reshape(matrix.T.shape).T * _STEP
    return np.minimum(matrix - changes, FORBIDDEN).astype(np.int16)


def _connections(steps: list[Step]) -> np.ndarray:
    return np.array([[step.left + last.right for last, step in pairwise(steps[1:])]])
