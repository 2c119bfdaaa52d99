"""Trains a parser on a treebank, and puts it into a model folder."""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.parser import treebank, vectors
from kanaseg.dict_build.parser.learner import Learner
from kanaseg.dict_build.progress import progress
from kanaseg.errors import KanasegError
from kanaseg.evaluation.tally import Figures
from kanaseg.evaluation.trees import tree_figures
from kanaseg.formats.conllu import GoldSentence
from kanaseg.model import files, manifest, staging
from kanaseg.model.model import Model
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Token
from kanaseg.ud import parser
from kanaseg.ud.alignment import align, aligned_spans
from kanaseg.ud.labels import Node
from kanaseg.ud.network import Shape
from kanaseg.ud.parser import Parser

_HELD_OUT = 20  # with no dev set, one sentence in this many


def make(inputs: Path, work: Path, model: Path, epochs: int = 30) -> Figures:
    """The recipe's stage. It keeps the word vectors of the model's parser, if it has one."""
    record, text = manifest.read(model), [] if (model / files.PARSER).exists() else [work / "labels"]
    treebanks, dev = sorted(inputs.glob("treebank/*.conllu*")), [*inputs.glob("eval/gsd-dev.conllu")]
    scores = train(treebanks, model, record, base=model, dev=dev, text=text, epochs=epochs, patience=epochs)
    staging.write(model, record)
    return scores


def train(
    treebanks: Sequence[Path],
    draft: Path,
    record: dict[str, Any],
    *,
    base: Path,
    dev: Sequence[Path],
    text: Sequence[Path],
    epochs: int,
    patience: int,
    seed: int = 0,
    label_embedding: bool = True,
    encoding: str = "utf-8",
) -> Figures:
    """Put a new parser into `draft`, a copy of the model `base` whose manifest is `record`. Returns its dev scores."""
    sentences, held_out = _split(treebank.read(treebanks, encoding), treebank.read(dev, encoding), seed)
    segmenter, labeller = Segmenter(model=base), Labeller()
    word_vectors = _learn_vectors(text, encoding, seed) if text else _base_vectors(base)
    written = _aligned("as written", sentences, segmenter)
    kana = _aligned("in kana", [treebank.in_kana(sentence, labeller) for sentence in sentences], segmenter)
    learner = Learner(list(zip(written, kana, strict=True)), word_vectors, Shape(), seed, label_embedding)
    held_out = [treebank.in_kana(sentence, labeller) for sentence in held_out]
    tokens = list(segmenter.analyze_many(sentence.text for sentence in held_out))
    best, best_epoch = -1.0, 0
    for epoch in range(1, epochs + 1):
        learner.epoch((epoch - 1) / epochs, 1 / epochs)
        with learner.averaged() as averaged:
            scores = _scores(averaged, held_out, tokens)
            _say(f"epoch {epoch} of {epochs}: dev LAS {scores['LAS']:.2f}, UPOS {scores['UPOS']:.2f}")
            if (score := scores["LAS"] + scores["UPOS"]) >= best:  # a small dev set ties, and later is safer
                averaged.write(draft / files.PARSER)
        if score > best:
            best, best_epoch = score, epoch
        if epoch - best_epoch >= patience:
            break
    scores = _scores(
        Parser.read(*((draft / files.PARSER / name).read_bytes() for name in parser.FILES)), held_out, tokens
    )
    record["scores"]["parser"] = {f"dev {name}": round(score, 2) for name, score in scores.items()}
    kept = [] if text else record["sources"].get("parser", {}).get("vectors", [])
    record["sources"]["parser"] = {
        "treebanks": _names(treebanks),
        "dev": _names(dev),
        "vectors": _names(text) or kept,
    }
    return scores


def _split(
    sentences: list[GoldSentence], dev: list[GoldSentence], seed: int
) -> tuple[list[GoldSentence], list[GoldSentence]]:
    usable = [sentence for sentence in sentences if treebank.is_projective(sentence)]
    if len(usable) < (1 if dev else 2):
        raise KanasegError("the treebank has too few sentences without crossing arcs; give a larger one")
    if len(usable) < len(sentences):
        _say(f"{len(sentences) - len(usable)} sentences have crossing arcs, and are left out")
    if dev:
        return usable, dev
    random.Random(seed).shuffle(usable)
    size = max(1, len(usable) // _HELD_OUT)
    return usable[size:], usable[:size]


def _learn_vectors(text: Sequence[Path], encoding: str, seed: int) -> vectors.Vectors:
    with staging.scratch() as scratch:
        return vectors.learn(open_corpus(text, scratch, encoding, seed), seed=seed)


def _base_vectors(base: Path) -> vectors.Vectors:
    if not (base / files.PARSER).exists():
        raise KanasegError(f"the model in {base} has no word vectors; give --text, to learn them from")
    old = parser.load(Model(base))
    return vectors.Vectors(list(old.vocabulary.headwords), old.vectors)


def _aligned(spelling: str, sentences: Sequence[GoldSentence], segmenter: Segmenter) -> list[list[Node]]:
    analyses = segmenter.analyze_many(sentence.text for sentence in sentences)
    trees = []
    kinds: Counter[str] = Counter()
    for sentence, tokens in zip(progress(sentences, f"cutting, {spelling}", unit=" sentences"), analyses, strict=True):
        trees.append(align(sentence.words, tokens))
        kinds.update(span.kind for span in aligned_spans(sentence.words, tokens) for _ in span.words)
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    _say(f"{spelling}: {len(trees)} sentences, {kinds.total()} words ({counts})")
    return trees


def _scores(trained: Parser, sentences: Sequence[GoldSentence], tokens: Sequence[Sequence[Token]]) -> Figures:
    return tree_figures(zip(sentences, ([tree] for tree in trained.parse(tokens)), strict=True))


def _names(paths: Sequence[Path]) -> list[str]:
    return [path.resolve().name for path in paths]


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
