"""Trains the n-gram weights within a budget, with checkpoints."""

import math
import time
from pathlib import Path

import numpy as np

from kanaseg.dict_build.dictionary.choosing import MarkedBatches, PathLearner
from kanaseg.dict_build.lm import checkpoints
from kanaseg.dict_build.lm.parts import Plan
from kanaseg.dict_build.progress import progress
from kanaseg.rerank import ngrams

_FIRST_RATE, _LATER_RATE = 0.045, 0.03
_LATTICE = 0.7  # the weight of its cost


def fit(start: ngrams.Ngrams, batches: MarkedBatches, plan: Plan, checkpoint: Path, path: Path) -> float:
    """Train, going on from the checkpoint if there is one, and write the weights. Returns the passes that it made."""
    rate = _LATER_RATE if start.weights.any() else _FIRST_RATE
    learner = PathLearner(start.hashes, start.weights * np.float32(ngrams.UNIT), rate, _LATTICE)
    arrays, state = checkpoints.load(checkpoint)
    if arrays:
        learner.weights, learner.squares = arrays
    began, saved_at = time.monotonic() - state.seconds, state.seconds
    for number in progress(range(state.steps, math.ceil(min(plan.steps, plan.epochs * len(batches)))), "ngrams"):
        if state.seconds >= 60 * plan.minutes:
            break
        learner.learn(batches[number])
        state = checkpoints.State(number + 1, time.monotonic() - began)
        if state.seconds - saved_at >= checkpoints.SECONDS:
            saved_at = state.seconds
            checkpoints.save(checkpoint, [learner.weights, learner.squares], state)
    checkpoints.save(checkpoint, [learner.weights, learner.squares], state)
    np.save(path, (learner.weights / ngrams.UNIT).round().clip(-127, 127).astype(np.int8))
    return state.steps / len(batches)
