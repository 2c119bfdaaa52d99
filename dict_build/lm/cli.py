"""Train the LSTM language models and the n-gram weights of a model that kanaseg-build-dict made.

An interrupted run goes on from its last checkpoint when it is started again.
"""

import argparse
import math
import os
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kanaseg.cli.options import count, listed_words
from kanaseg.dict_build import options
from kanaseg.dict_build.lm.parts import ADAPTED, SHARES, Plan
from kanaseg.errors import KanasegError, reported
from kanaseg.model import manifest, staging
from kanaseg.model.files import TRAINED

if TYPE_CHECKING:
    from kanaseg.dict_build.lm.train import Trainer


def main(argv: list[str] | None = None) -> None:
    parser = options.parser_for(__doc__)
    add = parser.add_argument
    add(
        "--unit",
        choices=SHARES,
        action="append",
        help="may be repeated (default: all; with --base, headword, ngrams)",
    )
    add("--minutes", type=_positive, help="the time budget for all units together (default: 60; with --base, 5)")
    add("--epochs", type=_positive, help="stop sooner after this many passes (default: 20; with --base, 4)")
    add("--steps", type=count, help="or after this many batches")
    add("--rate", type=_positive, help="the highest learning rate (default: 0.004; with --base, 0.001)")
    add("--rows", type=count, help="rows of 32 symbols in a batch (default: by the size of the text, 4 to 256)")
    add("--negatives", type=count, default=512, help="symbols in the sampled softmax (default: 512)")
    add("--hidden", type=count, help="units in each LSTM (default: 254 for word, 126 for headword, else 94)")
    args = options.parsed(parser, argv)
    if not args.text:
        parser.error("name the text to train on, before any --base")
    with reported("kanaseg-train-lm", extra="train"):
        for name in "keras", os.environ.get("KERAS_BACKEND", "tensorflow"):  # they are imported only after labelling
            if not find_spec(name):
                raise ModuleNotFoundError(name=name)
        from kanaseg.dict_build.lm.train import trainer

        output = args.output
        model = args.base if args.base and not (output / manifest.NAME).exists() else output
        plans = _plans(args, _parts(args, model))
        with (
            trainer(output, model, args.base) as own,
            staging.staged(output, model, discards=_discards(args, model, plans), force=args.force) as (draft, about),
        ):
            _train(args, own, plans, draft, about)
        for part in plans:
            scores = about["scores"][TRAINED[part]].items()
            print(part, *(f"{name.replace('_', ' ')} {value}" for name, value in scores), sep="\t")


def _train(
    args: argparse.Namespace, own: "Trainer", plans: dict[str, Plan], draft: Path, about: dict[str, Any]
) -> None:
    from kanaseg.dict_build import adapting
    from kanaseg.dict_build.corpus.corpus import open_corpus

    if args.base:
        adapting.adapt(
            partial(own.train, plans), adapting.own_corpus(args, listed_words(args), own.scratch), draft, about
        )
    else:
        own.train(plans, open_corpus(args.text, own.scratch, args.encoding, args.seed), draft, about)


def _parts(args: argparse.Namespace, model: Path) -> list[str]:
    own, base = manifest.read(model), manifest.read(args.base or model)
    if own.get("numbering") != base.get("numbering"):
        raise KanasegError(f"{model} was not adapted from {args.base}; build it with --base too, or name a new folder")
    usual = {part for part in ADAPTED if TRAINED[part] in base["files"]} or {"word"} if args.base else SHARES
    parts = [part for part in SHARES if part in (args.unit or usual)]
    if "headword" in parts and not (args.base or "word" in parts or TRAINED["word"] in own["files"]):
        raise KanasegError("the headword model starts from the word model; add --unit word")
    return parts


def _discards(args: argparse.Namespace, model: Path, parts: Iterable[str]) -> list[str]:
    """Adapting loses nothing that it starts from: the model's n-grams, and the base's LSTMs."""
    names = [TRAINED[part] for part in parts]
    if not args.base:
        return names
    own, base = manifest.read(model)["files"], manifest.read(args.base)["files"]
    return [name for name in names if name != TRAINED["ngrams"] and own.get(name) != base.get(name)]


def _plans(args: argparse.Namespace, parts: list[str]) -> dict[str, Plan]:
    usual = Plan(epochs=4, minutes=5, rate=0.001) if args.base else Plan(epochs=20, minutes=60)
    plan = usual._replace(**{name: value for name in Plan._fields if (value := vars(args).get(name)) is not None})
    minutes = plan.minutes / sum(SHARES[part] for part in parts)
    return {
        part: plan._replace(minutes=minutes * SHARES[part], epochs=1 if part == "ngrams" else plan.epochs)
        for part in parts
    }


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)
