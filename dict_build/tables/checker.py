"""Makes the checker's files: the words that it proposes, its network of particles, and its judge."""

import json
from pathlib import Path

import numpy as np

from kanaseg.checker.checker import Checker
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.tables import checker_examples, checker_gaps, checker_judge, checker_words
from kanaseg.model import files
from kanaseg.segmenter import Segmenter
from kanaseg.text.files import read_lines
from kanaseg.text.script import hiragana

_GAPS = 18_000_000  # that the network is trained on
_EASY = "N5", "N4"


def make(inputs: Path, work: Path, model: Path) -> None:
    corpus, easy = Corpus(work / "labels"), easy_words(inputs / "lexicon" / "jlpt.tsv.xz")
    names, network = checker_gaps.train(corpus, _GAPS)
    tables = checker_words.tables(corpus, easy) | {"names": names, "fillings": network.fillings, "judge": {}}
    weights = packed(dict(network.weights))
    analyser, words = (segmenter := Segmenter(model)).analyser, sorted(easy)
    examples = list(checker_examples.examples(inputs / "eval", segmenter, words, checker_words.unknown_names(corpus)))
    choices = checker_judge.choices(analyser, Checker(analyser.model, tables, weights), examples)
    tables["judge"] = checker_judge.fit(list(choices))
    np.savez_compressed(model / files.CHECKER_TABLES, **weights)  # type: ignore[arg-type]
    (model / files.CHECKER).write_text(json.dumps(tables, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def easy_words(path: Path) -> set[tuple[str, str]]:
    """The spellings and readings of a JLPT list's first levels. Each word is also listed in kana."""
    rows = (line.rstrip().split("\t") for line in read_lines(path))
    listed = [(row[0], row[1] or row[0]) for row in rows if row[-1] in _EASY]
    return {(spelling, hiragana(kana)) for word, kana in listed for spelling in (word, kana)}


def packed(weights: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The vectors as bytes with a scale each, and the rest at half precision."""
    scales = np.abs(weights["vectors"]).max(1, keepdims=True) / 63
    halves = {name: values.astype(np.float16) for name, values in (weights | {"scales": scales}).items()}
    return halves | {"vectors": np.round(weights["vectors"] / scales).astype(np.int8)}
