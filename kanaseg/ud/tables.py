"""The paper's four tables as Markdown: `python -m kanaseg.ud.tables GOLD.conllu NAME=MODEL...`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from kanaseg.errors import reported
from kanaseg.evaluation.tally import percent
from kanaseg.evaluation.trees import tree_figures
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar.pos import provisional_pos
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Token
from kanaseg.ud.alignment import gold_token, stretches
from kanaseg.ud.labels import Node, is_possibility_based

Trees = Sequence[Sequence[Node]]
# What must be right, besides a word's span. The paper's UPOS is UAS with the part of speech.
_MEASURES = {
    "LAS": ("head", "dep"),
    "UAS": ("head",),
    "LAS+POS": ("head", "dep", "pos"),
    "UAS+POS": ("head", "pos"),
    "POS": ("pos",),
    "words": (),
}


def main(argv: Sequence[str] | None = None) -> None:
    options = argparse.ArgumentParser("python -m kanaseg.ud.tables", description=__doc__)
    options.add_argument("gold", type=Path, metavar="GOLD.conllu")
    options.add_argument("models", nargs="+", metavar="NAME=MODEL", help="the first model cuts the words for all")
    args = options.parse_args(argv)
    with reported(options.prog, extra="ud,build"):
        from kanaseg.dict_build.parser import treebank
        from kanaseg.ud import parser

        sentences = treebank.read([args.gold])
        models = {name or path: Path(path) for name, _, path in (model.rpartition("=") for model in args.models)}
        cuts = list(Segmenter(model=next(iter(models.values()))).analyze_many(s.text for s in sentences))
        gold_cuts = list(map(_with_gold_boundaries, sentences, cuts))
        raw = {name: list(parser.load(path).parse(cuts)) for name, path in models.items()}
        given = {name: list(parser.load(path).parse(gold_cuts)) for name, path in models.items()}
        for table in (
            _corpus(sentences, cuts),
            _given(sentences, given),
            _raw(sentences, raw),
            _pos(sentences, cuts, raw),
        ):
            print(_markdown(*table))


def _with_gold_boundaries(sentence: GoldSentence, tokens: Sequence[Token]) -> list[Token]:
    found = {(token.start, token.end): token for token in tokens}
    return [found.get((word.start, word.end)) or gold_token(word) for word in sentence.words]


def _corpus(sentences: Sequence[GoldSentence], cuts: Sequence[Sequence[Token]]) -> Iterable[Sequence[object]]:
    counts: Counter[str] = Counter(sentences=len(sentences))
    for sentence, tokens in zip(sentences, cuts, strict=True):
        for stretch in stretches(sentence.words, tokens):
            for word in (sentence.words[i] for i in stretch.words):
                counts.update(["words", stretch.kind])
                counts["possibility-based"] += is_possibility_based(word.tag)
                if stretch.kind == "same":
                    counts["same, with POS"] += provisional_pos(tokens[stretch.tokens[0]].tag) == word.upos
    names = ["sentences", "words", "possibility-based", "same", "same, with POS", "joined", "split", "crossing"]
    return names, [counts[name] for name in names]


def _given(sentences: Sequence[GoldSentence], parses: Mapping[str, Trees]) -> Iterator[Sequence[object]]:
    yield "gold boundaries", "LAS", "UAS", "LAS, sentences", "UAS, sentences", "root"
    for name, trees in parses.items():
        labelled, unlabelled = (_matches(sentences, trees, _MEASURES[measure]) for measure in ("LAS", "UAS"))
        yield name, labelled[0], unlabelled[0], labelled[2], unlabelled[2], _roots(sentences, trees)


def _raw(sentences: Sequence[GoldSentence], parses: Mapping[str, Trees]) -> Iterator[Sequence[object]]:
    yield "raw text", "", *_MEASURES, "root"
    for name, trees in parses.items():
        recall, precision, whole = zip(
            *(_matches(sentences, trees, parts) for parts in _MEASURES.values()), strict=True
        )
        yield name, "recall", *recall, ""
        yield "", "precision", *precision, ""
        yield "", "sentences", *whole, _roots(sentences, trees)


def _pos(
    sentences: Sequence[GoldSentence], cuts: Sequence[Sequence[Token]], parses: Mapping[str, Trees]
) -> Iterator[Sequence[object]]:
    table = [[Node(token._replace(pos=provisional_pos(token.tag)), 0, "") for token in tokens] for tokens in cuts]
    yield "part of speech", "possibility-based tags", "all words (UPOS F1)"
    for name, trees in {**parses, "conversion table alone": table}.items():
        figures = tree_figures(zip(sentences, ([tree] for tree in trees), strict=True))
        yield name, figures.get("UPOS of possibility-based tags", ""), figures["UPOS"]


def _matches(sentences: Sequence[GoldSentence], trees: Trees, parts: Sequence[str]) -> tuple[float, float, float]:
    """Recall and precision over words, and the share of sentences that are wholly right."""
    counts: Counter[str] = Counter()
    for sentence, tree in zip(sentences, trees, strict=True):
        gold, found = _facts(_gold_tree(sentence), parts), _facts(tree, parts)
        counts.update(gold=len(gold), found=len(found), right=len(gold & found), whole=int(gold == found))
    right = counts["right"]
    return percent(right, counts["gold"]), percent(right, counts["found"]), percent(counts["whole"], len(trees))


def _facts(tree: Sequence[Node], parts: Sequence[str]) -> set[object]:
    spans = [None, *((token.start, token.end) for token, _, _ in tree)]
    words = [{"head": spans[head], "dep": dep.partition(":")[0], "pos": token.pos} for token, head, dep in tree]
    return {(span, *(word[part] for part in parts)) for span, word in zip(spans[1:], words, strict=True)}


def _roots(sentences: Sequence[GoldSentence], trees: Trees) -> float:
    def root(tree: Sequence[Node]) -> list[tuple[int, int]]:
        return [(token.start, token.end) for token, head, _ in tree if not head]

    return percent(sum(root(_gold_tree(s)) == root(tree) for s, tree in zip(sentences, trees, strict=True)), len(trees))


def _gold_tree(sentence: GoldSentence) -> list[Node]:
    return [Node(gold_token(word), word.head or 0, word.deprel) for word in sentence.words]


def _markdown(header: Sequence[object], *rows: Sequence[object]) -> str:
    cells = [
        [f"{c:.2f}" if isinstance(c, float) else str(c) for c in row] for row in (header, ["---"] * len(header), *rows)
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


if __name__ == "__main__":
    main()
