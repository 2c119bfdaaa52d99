"""Train the LSTM language models and the n-gram weights of a model that kanaseg-build-dict made.

An interrupted run goes on from its last checkpoint when it is started again.
"""

import argparse
import math
import os
from importlib.util import find_spec

from kanaseg.cli.options import count
from kanaseg.dict_build import options
from kanaseg.dict_build.lm.parts import SHARES
from kanaseg.errors import reported


def main(argv: list[str] | None = None) -> None:
    parser = options.parser_for(__doc__)
    add = parser.add_argument
    add("--unit", choices=SHARES, action="append", help="may be repeated (default: all; with --base, the first three)")
    add("--minutes", type=_positive, help="the time budget for all units together (default: 60; with --base, 5)")
    add("--epochs", type=_positive, help="stop sooner after this many passes (default: 20; with --base, 4)")
    add("--rate", type=_positive, help="the highest learning rate (default: 0.004; with --base, 0.001)")
    add("--rows", type=count, help="rows of 32 symbols in a batch (default: by the size of the text, 4 to 256)")
    add("--negatives", type=count, default=512, help="symbols in the sampled softmax (default: 512)")
    add("--hidden", type=count, help="units in each LSTM (default: 254 for word, 126 for headword, else 94)")
    args = parser.parse_args(argv)
    if not args.text:
        parser.error("name the text to train on, before any --base")
    options.show_progress()
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    with reported("kanaseg-train-lm", extra="train"):
        for name in "keras", os.environ.get("KERAS_BACKEND", "tensorflow"):  # they are imported only after labelling
            if not find_spec(name):
                raise ModuleNotFoundError(name=name)
        from kanaseg.dict_build.lm.train import train

        train(args)


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)
