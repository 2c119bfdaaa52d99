"""The text that a benchmark runs on."""

import argparse
from pathlib import Path

from kanaseg.errors import KanasegError
from kanaseg.text.files import read_lines


def add_sample_options(parser: argparse.ArgumentParser, characters: int) -> None:
    parser.add_argument("file", type=Path, help="plain, .gz or .xz text, a sentence a line")
    parser.add_argument("--column", type=int, default=1, help="which tab-separated column to take (default: 1)")
    parser.add_argument("--characters", type=int, default=characters, help=f"how much to use (default: {characters})")


def sample(args: argparse.Namespace) -> list[str]:
    """The file's first lines that are not blank, each only once."""
    lines: dict[str, None] = {}
    size = 0
    for line in read_lines(args.file):
        text = "".join(line.split("\t")[args.column - 1 : args.column])
        if text.strip() and text not in lines:
            lines[text] = None
            size += len(text)
        if size >= args.characters:
            break
    if not lines:
        raise KanasegError(f"{args.file} has no text in column {args.column}; name another file or column")
    return list(lines)
