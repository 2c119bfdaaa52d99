"""Cut Japanese written in kana into words, check it, look it up or convert it. The output is always UTF-8."""

import argparse
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

import kanaseg
from kanaseg.cli import inputs, options
from kanaseg.cli.output import output
from kanaseg.cli.rendering import CUT_FORMATS, FORMATS, Renderer
from kanaseg.dictionary.word import LEVELS
from kanaseg.errors import reported
from kanaseg.segmenter import Romanisation

# The options that only some uses take. All but `hints` are passed on to the call.
_USES = {
    "kinds": ["--check", "-O corrected", "-O html"],
    "confidence": ["--check", "-O corrected", "-O html"],
    "language": ["--check", "-O html"],
    "hints": ["--check", "-O html"],
    "grade": ["-O kanji"],
    "level": ["-O kanji"],
    "system": ["-O romaji"],
}


def main(argv: list[str] | None = None) -> None:
    args = _arguments(argv)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, _unwind)
    with reported("kanaseg", extra="ud" if args.parse else None, status=2 if args.check else 1):
        written = _run(args)
    if args.check and written:
        sys.exit(1)


def _unwind(number: int, _: object) -> None:
    """Leave no draft or worker behind, even if Ctrl-C comes again."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(128 + number)


def _run(args: argparse.Namespace) -> bool:
    files, unread = inputs.find(args.files, args.encoding)
    for reason in unread:
        print(f"kanaseg: left out: {reason}", file=sys.stderr)
    with output(args.output, [*files, *args.words]) as file:
        chosen = {name: value for name in _USES if (value := getattr(args, name)) is not None}
        hints = chosen.pop("hints", False)
        renderer = Renderer(options.segmenter(args), args.format, args.cuts, args.parse, args.check, hints, chosen)
        batches = inputs.batches(files, args.encoding, args.wrapped)
        results: Iterable[Iterable[Any]] = map(renderer.render, batches)
        if args.jobs > 1:
            from kanaseg.cli.workers import in_processes  # slow to import, and seldom needed

            results = in_processes(renderer.render, batches, args.jobs)
        is_class = len(files) > 1 or files != args.files
        return renderer.write(results, file, list(map(inputs.source, files)) if is_class else [], unread)


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    args.files = args.files or [None]
    if args.check and (args.parse or args.cuts or args.format not in (None, "json")):
        parser.error("--check writes a line or, with -O json, an object for each mistake; leave out -N, --parse or -O")
    args.format = args.format or ("conllu" if args.parse else "wakati")
    if args.parse and args.format != "conllu":
        parser.error(f"--parse writes CoNLL-U; leave out -O {args.format}")
    if args.cuts and args.format not in CUT_FORMATS:
        parser.error(f"{args.format} holds one cut of each line; leave out -N, or use -O json")
    use = "--check" if args.check else "-N" if args.cuts else f"-O {args.format}"
    for name, uses in _USES.items():
        if getattr(args, name) is not None and use not in uses:
            parser.error(f"--{name} goes with {' or '.join(uses)}, not with {use}")
    return args


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kanaseg", description=__doc__)
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=_path,
        metavar="FILE",
        help="text, .gz, .xz, .docx or a folder (default: -, standard input)",
    )
    add("-O", "--format", choices=FORMATS, metavar="FORMAT", help=f"one of {', '.join(FORMATS)} (default: wakati)")
    add("-N", "--cuts", type=options.count, metavar="N", help="give up to N different cuts of each line")
    add("-o", "--output", type=_output, metavar="FILE", help="write to FILE, which changes only if all goes well")
    add("-j", "--jobs", type=options.count, default=1, metavar="N", help="use N processes")
    add("--check", action="store_true", help="list the mistakes; the status is 1 if there are any, and 2 on trouble")
    add("--parse", action="store_true", help="write dependency trees as CoNLL-U (needs kanaseg[ud])")
    add("-v", "--version", action="version", version=f"kanaseg {kanaseg.__version__}")
    options.add_check_options(parser)
    add = parser.add_argument_group("converting").add_argument
    add("--grade", type=options.count, metavar="N", help="for -O kanji: only the kanji taught up to school year N")
    add("--level", type=str.upper, choices=LEVELS, help="for -O kanji: only the words up to a JLPT level")
    add("--system", choices=get_args(Romanisation), help="for -O romaji (default: hepburn)")
    options.add_segmenter_options(parser)
    return parser


def _path(name: str) -> Path | None:
    return None if name == "-" else Path(name)


def _output(name: str) -> Path | None:
    if os.path.basename(name) in ("", ".", ".."):  # Path would drop the slash of new/
        raise argparse.ArgumentTypeError(f"{name!r} is a folder's name; give a file's")
    return _path(name)
