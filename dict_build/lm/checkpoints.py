"""What an interrupted run goes on from."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg.model import staging

SECONDS = 120  # between two


class State(NamedTuple):
    steps: int = 0
    seconds: float = 0.0


def load(path: Path) -> tuple[list[np.ndarray], State]:
    if not path.exists():
        return [], State()
    with np.load(path) as saved:
        return [saved[f"arr_{n}"] for n in range(len(saved) - 1)], State(**json.loads(saved["state"].item()))


def save(path: Path, arrays: Iterable[np.ndarray], state: State) -> None:
    with staging.scratch(path.parent) as draft:
        np.savez(draft / path.name, *arrays, state=json.dumps(state._asdict()))
        (draft / path.name).replace(path)
