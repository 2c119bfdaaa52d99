"""Refits a model's settings to gold sentences. A change stays only if it is clearly better, and no slower."""

import logging
import math
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kanaseg.annotate.analyser import Analyser
from kanaseg.dict_build.dictionary.dictionary import PRICED_OUT, meaning
from kanaseg.dict_build.sysdic import SourceRow, reprice
from kanaseg.evaluation.words import span
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar.misspellings import misspelt
from kanaseg.model import files, settings, staging
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.model.settings import ConfidenceWeights, Settings
from kanaseg.rerank.methods import default_rerankers
from kanaseg.rerank.reranker import Ranking, Reranker, reranked
from kanaseg.search.search import Search
from kanaseg.search.sentences import Sentence

Gold = Sequence[Sequence[GoldSentence]]  # several sets, none of which may get worse
_FITTED = {"rerank": ("lattice", "ngrams", "forward", "backward", "step", "mistake"), "search": ("most", "margin")}
_FACTORS = 0.75, 1.3
_PRIOR = 5.0  # how many observations a present coefficient or penalty counts for
log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    faults: np.ndarray  # wrong words and wrong suggestions, for each set
    work: np.ndarray  # the paths that each reranker weighed: time, but the same on every machine

    def beats(self, other: "Outcome") -> bool:
        gain, no_slower = other.faults.sum() - self.faults.sum(), (self.work <= other.work).all()
        return bool(no_slower and (self.faults <= other.faults).all() and gain > math.sqrt(other.faults.sum()))


@dataclass
class _Metered:
    reranker: Reranker
    work: int = 0

    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        ranking = self.reranker.rank(sentences, cuts_only)
        self.work += sum(len(chunk.paths) for chunk in ranking)
        return ranking


def refit(draft: Path, about: dict[str, Any], gold: Gold) -> None:
    """Write the settings of a draft whose manifest is `about`."""
    staging.write(draft, about)
    own = _penalties(draft, about, gold)
    model = Model(draft)
    if {"word", "ngrams"}.intersection(model.trained):
        best = _outcome(model, own, gold)
        for part, names in _FITTED.items():
            for name in names:
                for tried in _scaled(own, part, name):
                    if (outcome := _outcome(model, tried, gold)).beats(best):
                        log.info("%s %s: %s", part, name, getattr(getattr(tried, part), name))
                        own, best = tried, outcome
    own = own._replace(confidence=_confidence(_analyser(model, own), own.confidence, gold))
    del model
    staging.unmap()
    settings.write(draft, own)


def _scaled(own: Settings, part: str, name: str) -> Iterator[Settings]:
    value = getattr(values := getattr(own, part), name)
    for factor in _FACTORS:
        yield own._replace(**{part: values._replace(**{name: type(value)(round(value * factor, 3))})})


def _analyser(model: Model, own: Settings) -> Analyser:
    rerankers = [_Metered(reranker) for reranker in default_rerankers(model, own.rerank)]
    return Analyser(model, Search(model, own.search), rerankers)


def _outcome(model: Model, own: Settings, gold: Gold) -> Outcome:
    analyser, faults = _analyser(model, own), np.zeros(len(gold), int)
    for at, sentences in enumerate(gold):
        for right, found in zip(sentences, analyser.sentences_many((s.text for s in sentences), True), strict=True):
            words = {(span(word), word.misc.get("Correct")) for word in right.words}
            faults[at] += len(words ^ {(span(token), token.suggestion) for tokens in found for token in tokens})
    return Outcome(faults, np.array([metered.work for metered in analyser.rerankers]))  # type: ignore[attr-defined]


def _penalties(draft: Path, about: dict[str, Any], gold: Gold) -> Settings:
    """Tries each kind's rate in the gold sentences. The penalties are part of the misspellings' costs."""
    own = Model(draft).settings
    words = [word for sentences in gold for sentence in sentences for word in sentence.words]
    if not (made := Counter(word.misc["Mistake"] for word in words if "Mistake" in word.misc)):
        return own
    chances = Counter(kind for w in words for _, kind in misspelt(w.misc.get("Correct", w.form), w.tag, ""))
    rates = {k: (made[k] + _PRIOR) / (chances[k] + _PRIOR * math.exp(old)) for k, old in own.penalties.items()}
    tried = own._replace(penalties={kind: round(-2 * math.log(rate)) / 2 for kind, rate in rates.items()})

    def cost(row: SourceRow) -> int:
        kind = meaning(row)[1]
        change = round(NAT * (tried.penalties[kind] - own.penalties[kind]))
        return row.cost if row.cost == PRICED_OUT else min(row.cost + change, PRICED_OUT)

    with staging.scratch() as trial:
        shutil.copytree(draft, trial, dirs_exist_ok=True)
        reprice(trial / files.MISSPELLINGS, cost)
        staging.write(trial, about)
        if not _outcome(Model(trial), tried, gold).beats(_outcome(Model(draft), own, gold)):
            return own
    log.info("penalties: %s", tried.penalties)
    reprice(draft / files.MISSPELLINGS, cost)
    staging.write(draft, about)
    return tried


def _confidence(analyser: Analyser, old: ConfidenceWeights, gold: Gold) -> ConfidenceWeights:
    """Logistic regression by Newton's method, from the present coefficients and held towards them."""
    right = {
        found: {*map(span, s.words)}
        for sentences in gold
        for s in sentences
        for found in analyser.search.sentences(s.text)
    }
    ranked = dict(zip(reranked([*right], analyser.rerankers), right.values(), strict=True))
    batch = analyser.annotator.batch([*ranked])
    wrong = np.array(
        [
            (found.start + start, found.start + end) not in ranked[found]
            for found, words in zip(batch.sentences, batch.words, strict=True)
            for start, end in found.spans(words)
        ]
    )
    features = np.vstack([np.ones(len(wrong)), analyser.annotator.features(batch)])
    weights = start = np.array(old[:-1])
    for _ in range(40):
        chances = 1 / (1 + np.exp(-weights @ features))
        slope = features @ (chances - wrong) + _PRIOR * (weights - start)
        step = np.linalg.solve(features * chances * (1 - chances) @ features.T + _PRIOR * np.eye(len(start)), slope)
        weights = weights - step / max(np.abs(step @ features).max(), 1)  # a longer one may overshoot
    return ConfidenceWeights._make([*weights.round(2).tolist(), old.temperature])
