"""What kanaseg-build-dict and kanaseg-train-lm have in common."""

import argparse
import logging
from pathlib import Path

from kanaseg.cli.options import add_encoding, add_force, add_words
from kanaseg.model import manifest


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "text",
        nargs="*",
        type=Path,
        help="kanji-kana text or .conllu (plain, .gz or .xz), folders of them, or one folder that --keep-labels made",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL", help="the model folder")
    parser.add_argument(
        "--base",
        type=Path,
        nargs="?",
        const=manifest.SHIPPED,
        metavar="MODEL",
        help="adapt this model to the text; with no MODEL, the shipped one",
    )
    parser.add_argument("--seed", type=whole_number, default=0, help="for every random choice (default: 0)")
    add_words(parser.add_argument)
    add_encoding(parser)
    add_force(parser)
    return parser


def parsed(parser: argparse.ArgumentParser, argv: list[str] | None) -> argparse.Namespace:
    args = parser.parse_args(argv)
    if args.words and not args.base:
        parser.error("--words is for adapting; add --base, or give the list to kanaseg itself")
    show_progress()
    return args


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number")
    return int(text)


def show_progress() -> None:
    log = logging.getLogger("kanaseg")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    log.propagate = False
