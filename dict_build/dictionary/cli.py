"""Build a kana dictionary for MeCab from UniDic, with costs learned from the text, or UniDic's own if there is none."""

import argparse
import gc
import shutil
from pathlib import Path
from typing import Any

from kanaseg.dict_build import options
from kanaseg.errors import KanasegError, reported
from kanaseg.model import manifest, staging
from kanaseg.model.files import ENTRIES, TRAINED

_NOTICE = Path("licences", "unidic.txt")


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
    args = parser.parse_args(argv)
    if args.base and args.frequencies:
        parser.error("--frequencies is for a new dictionary; leave it or --base out")
    options.show_progress()
    with reported("kanaseg-build-dict", extra="build"):
        if args.base and not args.text:
            raise KanasegError("--base needs text to adapt to; name the text before --base")
        discards = () if args.base else TRAINED.values()
        with (
            staging.staged(args.output, args.base, discards=discards, force=args.force) as (draft, about),
            staging.scratch() as scratch,
        ):
            _build(args, draft, about, args.keep_labels or scratch)


def _build(args: argparse.Namespace, draft: Path, about: dict[str, Any], labels: Path) -> None:
    from kanaseg.dict_build.corpus import corpus
    from kanaseg.dict_build.dictionary import build, weights

    gc.disable()  # it would keep walking millions of words, which form no cycles
    frequencies = weights.read_frequencies(args.frequencies, args.encoding)
    text = corpus.open_corpus(args.text, labels, args.encoding, args.seed) if args.text else None
    sources = (text.sources if text else []) + [path.name for path in args.frequencies]
    if text and args.base:
        build.adapt(draft, args.base, text)
        about["sources"]["dictionary"] = [*about["sources"].get("dictionary", []), *sources]
    else:
        build.build(draft, text, frequencies)
        for name in TRAINED.values():  # an earlier dictionary's language models number their symbols otherwise
            (draft / name).unlink(missing_ok=True)
            about["sources"].pop(name, None)
            about["scores"].pop(name, None)
        about["sources"]["dictionary"] = ["unidic-lite", *sources]
        about["numbering"] = manifest.checksum(draft / ENTRIES)
    if text:
        staging.write(draft, about)
        build.tune(draft, text, args.seed)
    about["scores"].pop("word_f1", None)  # they were the old dictionary's
    (draft / _NOTICE).parent.mkdir(exist_ok=True)
    shutil.copyfile(manifest.SHIPPED / _NOTICE, draft / _NOTICE)
