"""Score kanaseg against gold files. All figures but the counts are percentages.

A gold file is CoNLL-U; or a .tsv or .txt file of sentences with spaces between their phrases (in the last column); or
a .tsv file of mistakes, under a header that begins with kind.
"""

import argparse
import json
from collections.abc import Callable
from itertools import starmap
from pathlib import Path
from typing import IO

from kanaseg.cli import options
from kanaseg.cli.output import output
from kanaseg.errors import KanasegError, reported
from kanaseg.evaluation import mistakes
from kanaseg.evaluation.confidence import confidence_figures
from kanaseg.evaluation.phrases import phrase_figures, spacing_figures
from kanaseg.evaluation.tally import Figures
from kanaseg.evaluation.trees import tree_figures
from kanaseg.evaluation.words import Result, differences, spelling_figures, word_figures
from kanaseg.formats import conllu
from kanaseg.model import manifest, staging
from kanaseg.segmenter import Segmenter
from kanaseg.text.files import read_lines


def main(argv: list[str] | None = None) -> None:
    args = _arguments(argv)
    with reported("kanaseg-eval", extra="ud" if args.parse else None), output(None, args.gold) as out:
        if args.record:
            with staging.staged(args.model or manifest.SHIPPED, force=args.force) as (_, about):
                about["scores"]["word_f1"] = _report(args, out)
        else:
            _report(args, out)


def _report(args: argparse.Namespace, out: IO[str]) -> dict[str, float]:
    """Returns each file's word F1."""
    segmenter = options.segmenter(args, args.nbest)
    word_f1 = {}
    for path in args.gold:
        figures, notes = _scorer(path, args.encoding)(path, segmenter, args)
        if "word F1" in figures:
            word_f1[path.stem] = round(figures["word F1"], 2)
        name = str(path).encode(errors="replace").decode()
        if args.json:
            rounded = {key: round(value, 2) for key, value in figures.items()}
            record = {"file": name, **rounded, **({"differences": notes} if args.differences else {})}
            print(json.dumps(record, ensure_ascii=False), file=out, flush=True)
        else:
            print(name, *notes, *starmap(_row, figures.items()), sep="\n", file=out, flush=True)
    return word_f1


def _scorer(path: Path, encoding: str) -> Callable[[Path, Segmenter, argparse.Namespace], tuple[Figures, list[str]]]:
    if not {".tsv", ".txt"} & set(map(str.lower, path.suffixes)):
        return _score_conllu
    rows = (line for line in read_lines(path, encoding) if "\t" in line.strip())
    return _score_mistakes if next(rows, "").lower().split()[:1] == ["kind"] else _score_spaced


def _score_mistakes(path: Path, segmenter: Segmenter, args: argparse.Namespace) -> tuple[Figures, list[str]]:
    rows = list(mistakes.read(path, args.encoding))
    return {"sentences": len(rows), **mistakes.score(rows, segmenter.correct)}, []


def _score_conllu(path: Path, segmenter: Segmenter, args: argparse.Namespace) -> tuple[Figures, list[str]]:
    gold = list(conllu.read(path, args.encoding))
    if not gold:
        raise KanasegError(f"{path} has no sentences; name a CoNLL-U file")
    results = list(map(Result, gold, segmenter.sentences_many(sentence.text for sentence in gold)))
    figures: Figures = {"sentences": len(gold), "words": sum(len(sentence.words) for sentence in gold)}
    figures |= word_figures(results) | phrase_figures(results) | spelling_figures(results)
    if args.parse:
        from kanaseg.ud import trees

        parsed = trees([sentence.text for sentence in gold], segmenter, one_sentence=args.gold_sentences)
        figures |= tree_figures(zip(gold, parsed, strict=True))
    return figures | confidence_figures(results), list(differences(results)) if args.differences else []


def _score_spaced(path: Path, segmenter: Segmenter, args: argparse.Namespace) -> tuple[Figures, list[str]]:
    gold = [line.strip().split("\t")[-1].split() for line in read_lines(path, args.encoding) if line.strip()]
    if not any(len(phrases) > 1 for phrases in gold):
        raise KanasegError(f"{path} has no spaces between phrases; if it is CoNLL-U, end its name in .conllu")
    figures = spacing_figures((phrases, segmenter.sentences("".join(phrases))) for phrases in gold)
    return {"sentences": len(gold), **figures}, []


def _row(name: str, value: float) -> str:
    return f"  {name:42}{value:8}" if isinstance(value, int) else f"  {name:42}{value:8.2f}"


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="kanaseg-eval", description=__doc__)
    add = parser.add_argument
    add("gold", nargs="+", type=Path, metavar="GOLD")
    add("--differences", action="store_true", help="also show each CoNLL-U sentence with a wrong cut or suggestion")
    add("--json", action="store_true", help="write one JSON object for each file")
    add("--parse", action="store_true", help="also score trees, by the CoNLL 2018 rules (needs kanaseg[ud])")
    add("--gold-sentences", action="store_true", help="with --parse, make one tree of each gold sentence")
    add("--record", action="store_true", help="write each word F1 into the model's manifest")
    options.add_force(parser)
    add("--nbest", type=options.count, metavar="N", help="rerank the N best paths")
    options.add_segmenter_options(parser)
    return parser.parse_intermixed_args(argv)
