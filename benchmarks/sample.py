"""The text that a benchmark runs on."""

import argparse
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path

from kanaseg.errors import KanasegError
from kanaseg.formats import conllu
from kanaseg.text.files import read_lines


def add_sample_options(parser: argparse.ArgumentParser, characters: int) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, help="CoNLL-U, or text with a sentence a line; plain, .gz or .xz"
    )
    parser.add_argument("--column", type=int, default=1, help="which tab-separated column to take (default: 1)")
    parser.add_argument("--characters", type=int, default=characters, help=f"how much to use (default: {characters})")


def sample(args: argparse.Namespace) -> list[str]:
    """The files' first sentences, each only once, and mixed if there are several files."""
    lines: dict[str, None] = {}
    size = 0
    for text in chain.from_iterable(zip_longest(*(_texts(path, args.column) for path in args.files), fillvalue="")):
        if text.strip() and text not in lines:
            lines[text] = None
            size += len(text)
        if size >= args.characters:
            break
    if not lines:
        raise KanasegError(f"there is no text in column {args.column}; name another file or column")
    return list(lines)


def _texts(path: Path, column: int) -> Iterator[str]:
    if ".conllu" in path.suffixes:
        return (sentence.text for sentence in conllu.read(path))
    return ("".join(line.split("\t")[column - 1 : column]) for line in read_lines(path))
