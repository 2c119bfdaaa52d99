"""The `kanaseg-train-parser` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from kanaseg.cli.options import add_encoding, add_force, count
from kanaseg.errors import reported
from kanaseg.model import manifest, staging


def main(argv: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    with reported("kanaseg-train-parser", extra="ud,build"):
        from kanaseg.dict_build.parser.training import train

        own = args.output if (args.output / manifest.NAME).exists() else manifest.SHIPPED
        base = args.base or own
        with staging.staged(args.output, base, discards=["parser/*"], force=args.force) as (draft, record):
            scores = train(
                args.treebanks,
                draft,
                record,
                base=base,
                dev=args.dev,
                text=args.text,
                epochs=args.epochs,
                patience=args.patience,
                seed=args.seed,
                label_embedding=not args.no_label_embedding,
                encoding=args.encoding,
            )
        for name, score in scores.items():
            print(f"dev {name}\t{score:.2f}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("kanaseg-train-parser", description="Train the dependency parser of a model.")
    add = parser.add_argument
    add("treebanks", type=Path, nargs="+", metavar="TREEBANK", help="CoNLL-U files: plain, .gz or .xz")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="the model to write or to update")
    add("--base", type=Path, metavar="FOLDER", help="the model that cuts words (default: the output, or the shipped)")
    add("--dev", type=Path, nargs="+", default=[], metavar="FILE", help="for early stopping (default: 5%% held out)")
    add("--text", type=Path, nargs="+", default=[], metavar="PATH", help="for word vectors (default: the base's)")
    add("--epochs", type=count, default=30, metavar="N", help="at most (default: %(default)s)")
    add("--patience", type=count, default=8, metavar="N", help="epochs with no gain on dev (default: %(default)s)")
    add("--seed", type=_seed, default=0, metavar="N")
    add("--no-label-embedding", action="store_true", help="take parts of speech from the conversion table alone")
    add_encoding(parser)
    add_force(parser)
    return parser


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)
