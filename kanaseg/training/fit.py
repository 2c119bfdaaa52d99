"""Trains a network within a budget, with checkpoints."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

import keras
import numpy as np

from kanaseg.dict_build.progress import progress
from kanaseg.training.data import ROW, Data, batches
from kanaseg.training.network import Network

_CHECKPOINT_SECONDS = 120
_WARM_UP = 0.02  # of the budget


@dataclass(frozen=True)
class Plan:
    minutes: float  # training ends at whichever comes first
    epochs: float
    rate: float
    rows: int = 64
    negatives: int = 1024
    seed: int = 0


def fit(network: Network, data: Data, plan: Plan, checkpoint: Path, name: str) -> int:
    """Train, going on from the checkpoint if there is one. Returns the number of steps in all."""
    optimizer = keras.optimizers.AdamW(plan.rate, beta_2=0.98, weight_decay=0.02, global_clipnorm=1.0)
    optimizer.exclude_from_weight_decay(var_names=["bias"])
    network.compile(optimizer)
    optimizer.build(network.trainable_variables)
    variables = [*network.variables, *optimizer.variables]
    state = {"steps": 0, "seconds": 0.0}
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            state = json.loads(saved["state"].item())
            for number, variable in enumerate(variables):
                variable.assign(saved[f"arr_{number}"])

    sentences, _ = data.split()
    stream = batches(
        data, sentences, plan.rows, plan.negatives, np.random.default_rng([plan.seed, int(state["steps"])])
    )
    steps = max(plan.epochs * len(data.tokens) / (plan.rows * ROW), 1)
    saved_at = state["seconds"]
    with progress(None, name, total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:
        for number, batch in enumerate(stream):
            done = max(state["steps"] / steps, state["seconds"] / (60 * plan.minutes))
            if done >= 1:
                break
            optimizer.learning_rate = plan.rate * min(0.1 + done / _WARM_UP, 1, 1.4 * (1 - done))
            began = time.monotonic()
            loss = network.train_on_batch(batch)
            network.reset_metrics()
            state["steps"] += 1
            state["seconds"] += (time.monotonic() - began) * (number > 0)  # the first step compiles
            bar.set_postfix_str(f"loss {loss:.3f}", refresh=False)
            bar.update(100 * done - bar.n)
            if state["seconds"] - saved_at >= _CHECKPOINT_SECONDS:
                saved_at = state["seconds"]
                _save(checkpoint, variables, state)
    _save(checkpoint, variables, state)
    return int(state["steps"])


def perplexities(network: Network, data: Data) -> dict[str, float]:
    """Per symbol of the held-out sentences, by the full softmax."""
    symbols = data.symbols[data.joined(data.split()[1])]
    rows = np.resize(symbols, (-(-len(symbols) // ROW), ROW))
    scores = np.concatenate(
        [network.scores(rows[at : at + 64], normalised=True) for at in range(0, len(rows), 64)], axis=1
    )
    forward, backward = np.exp(-scores.mean(axis=(1, 2))).tolist()
    return {"forward_perplexity": round(forward, 2), "backward_perplexity": round(backward, 2)}


def _save(checkpoint: Path, variables: list[keras.Variable], state: dict) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    draft = checkpoint.with_suffix(".draft.npz")
    np.savez(draft, *map(keras.ops.convert_to_numpy, variables), state=json.dumps(state))
    draft.replace(checkpoint)
