"""The command-line options that the commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from kanaseg.checker.mistake import KINDS, Language
from kanaseg.rerank.methods import METHODS
from kanaseg.segmenter import Segmenter
from kanaseg.text.wordlist import read_words
from kanaseg.tokens import UserWord


def add_segmenter_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading").add_argument
    add("-d", "--model", type=Path, metavar="FOLDER", help="a model of your own (default: the shipped one)")
    add("--method", choices=METHODS, default="default", metavar="NAME", help=f"one of {', '.join(METHODS)}")
    add_words(add)
    add("--no-spelling", action="store_true", help="assume that the text is spelt correctly")
    add("--wrapped", action="store_true", help="read across single line breaks; an empty line ends a paragraph")
    add("--romaji", action="store_true", help="read romaji as Japanese")
    add_encoding(parser)


def add_words(add: Callable[..., object]) -> None:
    add("--words", type=Path, action="append", default=[], metavar="FILE", help="your own words, as a list or CSV")
    add("--words-encoding", type=_encoding, metavar="NAME", help="of the word lists, if not that of the text")


def add_check_options(parser: argparse.ArgumentParser) -> None:
    """Each is None unless it is given."""
    add = parser.add_argument_group("checking").add_argument
    groups = ", ".join(dict.fromkeys(kind.group for kind in KINDS.values()))
    add("--kinds", type=_names, metavar="KIND,...", help=f"only these kinds of mistake, or these groups: {groups}")
    add("--confidence", type=float, metavar="P", help="only mistakes that are at least this likely, from 0 to 1")
    add("--language", choices=get_args(Language), help="explain in English or in easy Japanese")
    add("--hints", action="store_true", default=None, help="show where a mistake is and its kind, but not the answer")


def add_encoding(parser: argparse.ArgumentParser) -> None:
    about = "of all that is read (default: utf-8)"
    parser.add_argument("--encoding", type=_encoding, default="utf-8", metavar="NAME", help=about)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="even if that destroys trained work or the installed model"
    )


def listed_words(args: argparse.Namespace) -> list[UserWord]:
    encoding = args.words_encoding or args.encoding
    return [word for path in args.words for word in read_words(path, encoding, "--words-encoding")]


def segmenter(args: argparse.Namespace, nbest: int | None = None) -> Segmenter:
    words = listed_words(args)
    return Segmenter(
        args.model, args.method, nbest, words, spelling=not args.no_spelling, wrapped=args.wrapped, romaji=args.romaji
    )


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is unknown; try utf-8, utf-16, cp932 or euc-jp") from None
    return name
