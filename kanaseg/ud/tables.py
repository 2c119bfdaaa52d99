"""The paper's four tables as Markdown: `python -m kanaseg.ud.tables GOLD.conllu NAME=MODEL...`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

from kanaseg.errors import reported
from kanaseg.evaluation.tally import Figures, Tally
from kanaseg.evaluation.trees import attachments, tree_figures
from kanaseg.formats import conllu
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar.pos import provisional_pos
from kanaseg.grammar.tags import is_possibility_based
from kanaseg.model.model import load
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Token
from kanaseg.ud.alignment import aligned_spans, gold_token
from kanaseg.ud.labels import Node

Trees = Sequence[Sequence[Node]]
# What must be right, besides a word's span. The paper's UPOS is UAS with the part of speech.
_MEASURES = {
    "LAS": ("head", "relation"),
    "UAS": ("head",),
    "LAS+POS": ("head", "relation", "pos"),
    "UAS+POS": ("head", "pos"),
    "POS": ("pos",),
    "words": (),
}


def main(argv: Sequence[str] | None = None) -> None:
    options = argparse.ArgumentParser("python -m kanaseg.ud.tables", description=__doc__)
    options.add_argument("gold", type=Path, metavar="GOLD.conllu")
    options.add_argument("models", nargs="+", metavar="NAME=MODEL", help="the first model cuts the words for all")
    args = options.parse_args(argv)
    with reported(options.prog, extra="ud"):
        from kanaseg.ud import parser

        sentences = [*conllu.read(args.gold)]
        models = {name or path: Path(path) for name, _, path in (model.rpartition("=") for model in args.models)}
        cuts = list(Segmenter(model=next(iter(models.values()))).analyze_many(s.text for s in sentences))
        gold_cuts = list(map(_with_gold_boundaries, sentences, cuts))
        raw = {name: list(parser.load(load(path)).raw_trees(cuts)) for name, path in models.items()}
        given = {name: list(parser.load(load(path)).raw_trees(gold_cuts)) for name, path in models.items()}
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
        for span in aligned_spans(sentence.words, tokens):
            for word in (sentence.words[i] for i in span.words):
                counts.update(["words", span.kind])
                counts["possibility-based"] += is_possibility_based(word.tag)
                if span.kind == "same":
                    counts["same, with POS"] += provisional_pos(tokens[span.tokens[0]].tag) == word.upos
    names = ["sentences", "words", "possibility-based", "same", "same, with POS", "joined", "split", "crossing"]
    return names, [counts[name] for name in names]


def _given(sentences: Sequence[GoldSentence], parses: Mapping[str, Trees]) -> Iterator[Sequence[object]]:
    yield "gold boundaries", "LAS", "UAS", "LAS, sentences", "UAS, sentences", "root"
    for name, trees in parses.items():
        scores = _scores(sentences, trees)
        yield name, *(scores[key] for key in ("LAS recall", "UAS recall", "LAS sentences", "UAS sentences", "root"))


def _raw(sentences: Sequence[GoldSentence], parses: Mapping[str, Trees]) -> Iterator[Sequence[object]]:
    yield "raw text", "", *_MEASURES, "root"
    for name, trees in parses.items():
        scores = _scores(sentences, trees)
        for first, kind, last in (name, "recall", ""), ("", "precision", ""), ("", "sentences", scores["root"]):
            yield first, kind, *(scores[f"{measure} {kind}"] for measure in _MEASURES), last


def _pos(
    sentences: Sequence[GoldSentence], cuts: Sequence[Sequence[Token]], parses: Mapping[str, Trees]
) -> Iterator[Sequence[object]]:
    table = [[Node(token._replace(pos=provisional_pos(token.tag)), 0, "") for token in tokens] for tokens in cuts]
    yield "part of speech", "possibility-based tags", "all words (UPOS F1)"
    for name, trees in {**parses, "conversion table alone": table}.items():
        figures = tree_figures(zip(sentences, ([tree] for tree in trees), strict=True))
        yield name, figures.get("UPOS of possibility-based tags", ""), figures["UPOS"]


def _scores(sentences: Sequence[GoldSentence], trees: Trees) -> Figures:
    """Each measure's recall and precision over words, and the share of sentences that it finds wholly right."""
    tally = Tally()
    for sentence, tree in zip(sentences, trees, strict=True):
        both = attachments(sentence, [tree])
        for name, parts in _MEASURES.items():
            gold, found = ({attrgetter("word", *parts)(word) for word in words} for words in both)
            tally.match(name, gold, found)
            tally.share(f"{name} sentences", gold == found)
        gold_root, root = ([word.word for word in words if not word.head] for words in both)
        tally.share("root", gold_root == root)
    return tally.figures()


def _markdown(header: Sequence[object], *rows: Sequence[object]) -> str:
    cells = [
        [f"{c:.2f}" if isinstance(c, float) else str(c) for c in row] for row in (header, ["---"] * len(header), *rows)
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


if __name__ == "__main__":
    main()
