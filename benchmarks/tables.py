"""Print the tables of docs/evaluation.md that kanaseg-eval does not.

python benchmarks/tables.py paper everyday-test.conllu
python benchmarks/tables.py parts gsd-dev.conllu everyday-dev.conllu children-dev.conllu
"""

import argparse
import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

from kanaseg import Segmenter
from kanaseg.errors import reported
from kanaseg.evaluation.tally import Tally
from kanaseg.formats import conllu
from kanaseg.model.network import Network
from kanaseg.rerank.default import Weights
from kanaseg.rerank.ngrams import Ngrams
from kanaseg.search.chunks import words_of

Gold = list[conllu.GoldSentence]


def spans(words: Iterable[str], start: int = 0) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((len("".join(word.split())) for word in words), initial=start)))


def score(gold: Gold, cuts: Iterable[list[str]]) -> tuple[int, float]:
    """The sentences cut without a fault, and word F1."""
    tally, exact = Tally(), 0
    for sentence, words in zip(gold, cuts, strict=True):
        wanted, found = spans(word.form for word in sentence.words), spans(words)
        tally.match("word", wanted, found)
        exact += wanted == found
    return exact, tally.f1()["word"]


def cut(segmenter: Segmenter, gold: Gold) -> Iterator[list[str]]:
    return segmenter.segment_many(sentence.text for sentence in gold)


def best_among(segmenter: Segmenter, gold: Gold) -> Iterator[list[str]]:
    """What a perfect reranker would choose."""
    for sentence in gold:
        wanted, words = spans(word.form for word in sentence.words), list[str]()
        for paths in (paths for found in segmenter._sentences(sentence.text) for paths in found.stretches):
            start = len("".join(words))
            options = ([word.text.lstrip() for word in words_of(nodes)] for _, nodes in paths)
            words += max(options, key=lambda option: 2 * len(spans(option, start) & wanted) - len(option))
        yield words


def varied(search: dict[str, Any] | None = None, spelling: bool = True, **weights: Any) -> Segmenter:
    segmenter = Segmenter(spelling=spelling)
    segmenter._search = segmenter._search._replace(**search or {})
    segmenter._rerank = partial(segmenter._rerank, weights=Weights(**weights))
    return segmenter


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def paper(gold: Gold) -> None:
    def cell(cuts: Iterable[list[str]]) -> str:
        exact, f1 = score(gold, cuts)
        return f"{exact} / {len(gold) - exact} ({f1:.2f})"

    for unit in "pos", "reading", "word":
        row(f"N ({unit})", "forward", "backward", "best among the N")
        for n in 1, 2, 4, 8, 16, 32, 64:
            both = [Segmenter(method=f"{unit}-{way}", nbest=n, spelling=False) for way in ("forward", "backward")]
            row(n, *(cell(cut(segmenter, gold)) for segmenter in both), cell(best_among(both[0], gold)))
    row("default", cell(cut(Segmenter(), gold)))


def parts(golds: list[Gold]) -> None:
    both = Weights().forward + Weights().backward
    systems = {
        "the lattice alone": Segmenter(method="lattice"),
        "with the n-grams": varied(close=0),
        "with both LSTMs": varied(ngrams=0),
        "with the n-grams and the forward LSTM": varied(forward=both, backward=0),
        "with the n-grams and the backward LSTM": varied(forward=0, backward=both),
        "with all: the default": Segmenter(),
        "the default, with `spelling=False`": varied(spelling=False),
        "the default, with the LSTMs on 8 paths of every stretch": varied({"margin": math.inf}, close=math.inf),
    }
    for name, segmenter in systems.items():
        row(name, *(f"{score(gold, cut(segmenter, gold))[1]:.2f}" for gold in golds))
    default = Segmenter()
    row("the best of the default's paths", *(f"{score(gold, best_among(default, gold))[1]:.2f}" for gold in golds))
    for name, part in ("n-grams", Ngrams), ("LSTMs", Network):
        row(f"sentences that the {name} read", *(f"{share_scored(part, gold):.0%}" for gold in golds))


def share_scored(part: Any, gold: Gold) -> float:
    segmenter, marks = Segmenter(), []
    with patch.object(part, "scores", autospec=True, side_effect=part.scores) as spy:
        for sentence in gold:
            spy.reset_mock()
            segmenter.segment(sentence.text)
            marks.append(any(call.args[1] for call in spy.call_args_list))
    return sum(marks) / len(marks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=["paper", "parts"])
    parser.add_argument("gold", nargs="+", type=Path)
    args = parser.parse_args()
    with reported("tables.py"):
        golds = [list(conllu.read(path)) for path in args.gold]
        paper(golds[0]) if args.table == "paper" else parts(golds)


if __name__ == "__main__":
    main()
