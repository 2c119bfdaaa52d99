"""What both commands do when they adapt a model: hold some text out, score it before and after, and refit."""

import argparse
import copy
import shutil
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from kanaseg.dict_build.corpus.corpus import Corpus, open_corpus
from kanaseg.dict_build.corpus.own_text import OwnLabeller
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.lm import calibration, correcting
from kanaseg.evaluation.tally import Figures
from kanaseg.evaluation.words import Result, word_figures
from kanaseg.formats.conllu import GoldSentence, GoldWord
from kanaseg.model import staging
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import UserWord

_SHARE, _MOST = 5, 1000  # one sentence in five is held out, and no more than this many
_SMALL = 500  # sentences. Fewer are taken for corrections, and are all to come out right.

Learn = Callable[[Corpus, Path, dict[str, Any]], None]  # changes a draft and its manifest


def own_corpus(args: argparse.Namespace, words: Sequence[UserWord], labels: Path) -> Corpus:
    return open_corpus(args.text, labels, args.encoding, labeller=OwnLabeller(args.seed, args.base, words))


def adapt(learn: Learn, corpus: Corpus, draft: Path, about: dict[str, Any]) -> None:
    with staging.scratch() as scratch:
        (_by_small if len(corpus) < _SMALL else _by_large)(learn, corpus, draft, about, scratch)


def _by_large(learn: Learn, corpus: Corpus, draft: Path, about: dict[str, Any], scratch: Path) -> None:
    rest, held_out = corpus.split(_SHARE, _MOST, scratch / "rest")
    _report("before", draft, held_out)
    learn(rest, draft, about)
    staging.write(draft, about)
    _report("after", draft, held_out)
    if held_out:
        calibration.refit(draft, about, [[*map(_in_kana, held_out)]])


def _by_small(learn: Learn, corpus: Corpus, draft: Path, about: dict[str, Any], scratch: Path) -> None:
    """It can spare no sentence, so they are held out only from a trial."""
    rest, held_out = corpus.split(_SHARE, _MOST, scratch / "rest")
    if held_out:
        _report("before", draft, held_out)
        _learn_exactly(learn, rest, trial := shutil.copytree(draft, scratch / "trial"), copy.deepcopy(about))
        _report("after", trial, held_out)
    _learn_exactly(learn, corpus, draft, about)


def _learn_exactly(learn: Learn, corpus: Corpus, draft: Path, about: dict[str, Any]) -> None:
    """For a large text, correcting would cost other text more than it gains."""
    learn(corpus, draft, about)
    staging.write(draft, about)
    correcting.correct(draft, about, corpus)


def scored(segmenter: Segmenter, gold: list[GoldSentence]) -> Figures:
    return word_figures([*map(Result, gold, segmenter.sentences_many(sentence.text for sentence in gold))])


def _in_kana(forms: list[Form]) -> GoldSentence:
    spans = pairwise(accumulate((len(form.reading) for form in forms), initial=0))
    words = (GoldWord(f.reading, f.lemma, "", f.tag, None, "", {}, *span) for f, span in zip(forms, spans, strict=True))
    return GoldSentence("", "".join(form.reading for form in forms), tuple(words))


def _report(when: str, model: Path, held_out: list[list[Form]]) -> None:
    figures = scored(Segmenter(model), [*map(_in_kana, held_out)])
    scores = (f"{name} {figures[name]:.2f}" for name in ("word F1", "headword accuracy") if name in figures)
    print(when, f"held-out sentences {len(held_out)}", *scores, sep="\t", flush=True)
    staging.unmap()
