"""Print the tables of docs/paper.md, and those of docs/evaluation.md that kanaseg-eval does not.

python benchmarks/tables.py paper everyday-test.conllu
python benchmarks/tables.py parts gsd-dev.conllu everyday-dev.conllu children-dev.conllu
"""

import argparse
import math
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from kanaseg import Segmenter
from kanaseg.annotate.analyser import Analyser
from kanaseg.errors import reported
from kanaseg.evaluation.tally import Tally
from kanaseg.formats import conllu
from kanaseg.model.model import Model
from kanaseg.rerank.methods import default_rerankers, method_of
from kanaseg.rerank.paper import PaperReranker
from kanaseg.rerank.reranker import reranked
from kanaseg.search.search import Search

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


def cut(analyser: Analyser, gold: Gold) -> Iterator[list[str]]:
    return analyser.words_many(sentence.text for sentence in gold)


def best_among(analyser: Analyser, gold: Gold) -> Iterator[list[str]]:
    """What a perfect reranker would choose from the same paths."""
    first = analyser.rerankers[0]
    for sentence in gold:
        wanted, words = spans(word.form for word in sentence.words), list[str]()
        for found in analyser.search.sentences(sentence.text):
            start = len("".join(words))
            for chunk in found.chunks:
                paths = first.weighed(chunk) if isinstance(first, PaperReranker) else chunk.paths
                options = (found.with_chunks([c.ranked([p]) if c is chunk else c for c in found.chunks]) for p in paths)
                found = max(options, key=lambda one: 2 * len(spans(cut := one.surfaces(), start) & wanted) - len(cut))
            words += found.surfaces()
        yield words


def varied(margin: float | None = None, **weights: Any) -> Analyser:
    model = Segmenter().analyser.model
    search = Search(model, model.settings.search._replace(margin=margin or model.settings.search.margin))
    return Analyser(model, search, default_rerankers(model, model.settings.rerank._replace(**weights)))


def by_paper(model: Model, method: Any, n: int) -> Analyser:
    widths, rerankers = method_of(model, method)
    return Analyser(model, Search(model, widths._replace(most=n), spelling=False), rerankers)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def paper(gold: Gold) -> None:
    def cell(cuts: Iterable[list[str]]) -> str:
        exact, f1 = score(gold, cuts)
        return f"{exact} / {len(gold) - exact} ({f1:.2f})"

    default = Segmenter()
    model, unlimited = default.analyser.model, Model(default.model)
    unlimited.settings = model.settings._replace(paper=model.settings.paper._replace(margin=math.inf), extra_words=256)
    for unit in "pos", "reading", "word":
        row(f"N ({unit})", "forward", "backward", "best among the paths", "forward, with no limit")
        for n in 1, 2, 4, 8, 16, 32, 64:
            both = [by_paper(model, f"{unit}-{way}", n) for way in ("forward", "backward")]
            plain = by_paper(unlimited, f"{unit}-forward", n)
            row(n, *map(cell, [*(cut(one, gold) for one in both), best_among(both[0], gold), cut(plain, gold)]))
    row("default", cell(cut(default.analyser, gold)))


def parts(golds: list[Gold]) -> None:
    default = Segmenter().analyser
    both = default.model.settings.rerank.forward + default.model.settings.rerank.backward
    systems = {
        "the lattice alone": Segmenter(method="lattice").analyser,
        "with the n-grams": varied(close=0),
        "with both LSTMs": varied(ngrams=0),
        "with the n-grams and the forward LSTM": varied(forward=both, backward=0),
        "with the n-grams and the backward LSTM": varied(forward=0, backward=both),
        "with all: the default": default,
        "the default, with `spelling=False`": Segmenter(spelling=False).analyser,
        "the default, with the LSTMs on 8 paths of every chunk": varied(math.inf, close=math.inf),
    }
    for name, analyser in systems.items():
        row(name, *(f"{score(gold, cut(analyser, gold))[1]:.2f}" for gold in golds))
    row("the best of the default's paths", *(f"{score(gold, best_among(default, gold))[1]:.2f}" for gold in golds))
    for stage, name in enumerate(["n-grams", "LSTMs"]):
        row(f"sentences that the {name} read", *(f"{share_read(default, stage, gold):.0%}" for gold in golds))


def share_read(analyser: Analyser, stage: int, gold: Gold) -> float:
    found = (reranked([*analyser.search.sentences(s.text)], analyser.rerankers[:stage], True) for s in gold)
    return sum(bool(analyser.rerankers[stage].rank(sentences, True)) for sentences in found) / len(gold)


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
