"""Trains a network within a budget, with checkpoints."""

import time
from pathlib import Path

import keras
import numpy as np

from kanaseg.dict_build.lm import checkpoints
from kanaseg.dict_build.lm.data import ROW, Data, batches
from kanaseg.dict_build.lm.network import LanguageModel
from kanaseg.dict_build.lm.parts import Plan
from kanaseg.dict_build.progress import progress

_WARM_UP = 0.02  # of the budget


def fit(network: LanguageModel, data: Data, plan: Plan, checkpoint: Path, name: str) -> int:
    """Train, going on from the checkpoint if there is one. Returns how many symbols it has seen in all."""
    optimizer = keras.optimizers.AdamW(plan.rate, beta_2=0.98, weight_decay=0.02, global_clipnorm=1.0)
    optimizer.exclude_from_weight_decay(var_names=["bias"])
    network.compile(optimizer)
    optimizer.build(network.trainable_variables)
    variables = [*network.variables, *optimizer.variables]
    arrays, state = checkpoints.load(checkpoint)
    for variable, array in zip(variables, arrays, strict=bool(arrays)):
        variable.assign(array)

    sentences, _ = data.split()
    rows = plan.rows or min(max(len(data.tokens) // (100 * ROW), 4), plan.most_rows)
    stream = batches(data, sentences, rows, plan.negatives, np.random.default_rng([plan.seed, state.steps]))
    steps = min(max(plan.epochs * len(data.tokens) / (rows * ROW), 1), plan.steps)
    saved_at = state.seconds
    with progress(None, name, total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:
        for number, batch in enumerate(stream):
            done = max(state.steps / steps, state.seconds / (60 * plan.minutes))
            if done >= 1:
                break
            optimizer.learning_rate = plan.rate * min(0.1 + done / _WARM_UP, 1, 1.4 * (1 - done))
            began = time.monotonic()
            loss = network.train_on_batch(batch)
            network.reset_metrics()
            taken = (time.monotonic() - began) * (number > 0)  # the first step compiles
            state = checkpoints.State(state.steps + 1, state.seconds + taken)
            bar.set_postfix_str(f"loss {loss:.3f}", refresh=False)
            bar.update(100 * done - bar.n)
            if state.seconds - saved_at >= checkpoints.SECONDS:
                saved_at = state.seconds
                checkpoints.save(checkpoint, map(keras.ops.convert_to_numpy, variables), state)
    checkpoints.save(checkpoint, map(keras.ops.convert_to_numpy, variables), state)
    return state.steps * rows * ROW


def perplexities(network: LanguageModel, data: Data) -> dict[str, float]:
    """Per symbol of the held-out sentences, by the full softmax."""
    symbols = data.symbols[data.joined(data.split()[1])]
    rows = np.resize(symbols, (-(-len(symbols) // ROW), ROW))
    scores = np.concatenate(
        [network.scores(rows[at : at + 64], normalised=True) for at in range(0, len(rows), 64)], axis=1
    )
    forward, backward = np.exp(-scores.mean(axis=(1, 2))).tolist()
    return {"forward_perplexity": round(forward, 2), "backward_perplexity": round(backward, 2)}
