"""Build a kana dictionary for MeCab from UniDic, with costs learned from the text, or UniDic's own if there is none."""

import argparse
import gc
from functools import partial
from pathlib import Path
from typing import Any

from kanaseg.cli.options import listed_words
from kanaseg.dict_build import options
from kanaseg.errors import KanasegError, reported
from kanaseg.model import files, staging


def main(argv: list[str] | None = None) -> None:
    parser = options.parser_for(__doc__)
    parser.add_argument(
        "--frequencies",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="lines of a word, a tab and its count, to rank the words that the text lacks; may be repeated",
    )
    parser.add_argument(
        "--keep-labels", type=Path, metavar="FOLDER", help="save the labelled text, to use as TEXT later"
    )
    args = options.parsed(parser, argv)
    if args.base and args.frequencies:
        parser.error("--frequencies is for a new dictionary; leave it or --base out")
    with reported("kanaseg-build-dict", extra="build"):
        if args.base and not (args.text or args.words):
            raise KanasegError("--base needs text or --words to adapt to; name the text before --base")
        gc.disable()  # it would keep walking millions of words, which form no cycles
        discards = () if args.base else files.FITTED
        with (
            staging.staged(args.output, args.base, discards=discards, force=args.force) as (draft, about),
            staging.scratch() as scratch,
        ):
            (_adapt if args.base else _build)(args, draft, about, args.keep_labels or scratch)


def _build(args: argparse.Namespace, draft: Path, about: dict[str, Any], labels: Path) -> None:
    from kanaseg.dict_build.corpus.corpus import open_corpus
    from kanaseg.dict_build.dictionary.build import build
    from kanaseg.dict_build.dictionary.frequencies import read_frequencies

    listed = read_frequencies(args.frequencies, args.encoding)
    corpus = open_corpus(args.text, labels, args.encoding, args.seed) if args.text else None
    build(draft, about, corpus, listed, args.seed)


def _adapt(args: argparse.Namespace, draft: Path, about: dict[str, Any], labels: Path) -> None:
    from kanaseg.dict_build import adapting
    from kanaseg.dict_build.corpus.own_text import listed_forms
    from kanaseg.dict_build.dictionary.adapt import adapt

    words = listed_words(args)
    learn = partial(adapt, [*listed_forms(words)])
    if args.text:
        adapting.adapt(learn, adapting.own_corpus(args, words, labels), draft, about)
    else:
        learn(None, draft, about)
