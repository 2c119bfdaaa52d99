"""Cut Japanese written in kana into words. Each line of input gets one record, and the output is always UTF-8."""

import argparse
import os
import signal
import sys
from pathlib import Path

import kanaseg
from kanaseg.cli import options, streaming
from kanaseg.cli.rendering import DOCUMENT_FORMATS, FORMATS, Renderer
from kanaseg.errors import reported


def main(argv: list[str] | None = None) -> None:
    args = _arguments(argv)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, _unwind)
    with reported("kanaseg", extra="ud" if args.parse else None):
        _run(args)


def _unwind(number: int, _: object) -> None:
    """Leave no draft or worker behind, even if Ctrl-C comes again."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(128 + number)


def _run(args: argparse.Namespace) -> None:
    with streaming.output(args.output, [*args.files, *args.words]) as file:
        renderer = Renderer(options.segmenter(args), args.format, args.cuts, args.parse)
        batches = streaming.batches(args.files, args.encoding)
        if args.jobs == 1:
            results = map(renderer.render, batches)
        else:
            from kanaseg.cli.workers import in_processes

            results = in_processes(renderer.render, batches, args.jobs)
        names = ", ".join(path.name for path in args.files if path)
        renderer.write(results, file, title=names.encode(errors="replace").decode() or "kanaseg")


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="kanaseg", description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=_path, metavar="FILE", help="plain, .gz or .xz text (default, or -: standard input)")
    add("-O", "--format", choices=FORMATS, metavar="FORMAT", help=f"one of {', '.join(FORMATS)} (default: wakati)")
    add("-N", "--cuts", type=options.count, metavar="N", help="give up to N different cuts of each line")
    add("-o", "--output", type=_output, metavar="FILE", help="write to FILE, which changes only if all goes well")
    add("-j", "--jobs", type=options.count, default=1, metavar="N", help="use N processes")
    add("--parse", action="store_true", help="write dependency trees as CoNLL-U (needs kanaseg[ud])")
    options.add_segmenter_options(parser)
    add("-v", "--version", action="version", version=f"kanaseg {kanaseg.__version__}")
    args = parser.parse_intermixed_args(argv)
    args.files = args.files or [None]
    args.format = args.format or ("conllu" if args.parse else "wakati")
    if args.parse and args.format != "conllu":
        parser.error(f"--parse writes CoNLL-U; leave out -O {args.format}")
    if args.cuts and args.format in DOCUMENT_FORMATS:
        parser.error(f"{args.format} holds one cut of each line; leave out -N, or use -O json")
    return args


def _path(name: str) -> Path | None:
    return None if name == "-" else Path(name)


def _output(name: str) -> Path | None:
    if os.path.basename(name) in ("", ".", ".."):  # Path would drop the slash of new/
        raise argparse.ArgumentTypeError(f"{name!r} is a folder's name; give a file's")
    return _path(name)
