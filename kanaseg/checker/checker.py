"""Proposes, weighs and judges the changes to some sentences."""

import io
import json
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np

from kanaseg.checker import counts, judge
from kanaseg.checker.draft import Change, Edit
from kanaseg.checker.endings import Endings
from kanaseg.checker.evidence import Evidence
from kanaseg.checker.gaps import GapModel
from kanaseg.checker.particles import Particles
from kanaseg.checker.passage import Passage, read
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.checker.spelling import Spelling
from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.search.paths import words_of
from kanaseg.text.script import has_hiragana, hiragana

_APART = 12  # characters: a nearer change waits for the next round, since one mistake makes its neighbours look wrong
_FEW_HARD = 2  # a misspelling itself often reads as two
_INFLECTING = "verb", "adjective", "auxiliary"
_ENDINGS = frozenset(
    "て で ば ん ない なかっ なく あり じゃ".split()
)  # they end a word, though they are no auxiliaries


class Checker:
    """Threads can share it."""

    def __init__(self, model: Model, tables: Mapping[str, Any], stored: Mapping[str, np.ndarray]) -> None:
        weights = {name: values.astype(np.float32) for name, values in stored.items()}
        weights["vectors"] *= weights.pop("scales")
        self._network = model.network("word")
        self._spelling, self._endings = Spelling(tables["words"]), Endings(tables["stems"])
        self._particles = Particles(GapModel(tables["names"], tables["fillings"], weights))
        self._evidence = Evidence(model.lexicon, self._network, frozenset(tables["easy"]))
        self._loanwords, self._judge = frozenset(tables["loanwords"]), tables["judge"]

    @classmethod
    def load(cls, model: Model) -> "Checker":
        with np.load(io.BytesIO(model.or_shipped(files.CHECKER_TABLES))) as stored:
            return cls(model, json.loads(model.or_shipped(files.CHECKER)[:]), stored)

    def weighed(self, passages: Sequence[Passage]) -> list[list[Proposal]]:
        """Each passage's proposals, ready for the judge."""
        read(passages, self._network)
        for passage in passages:
            passage.is_simple = sum(map(self._evidence.is_hard, words_of(passage.steps))) <= _FEW_HARD
        by_passage = defaultdict(list)
        for passage, proposal in self._particles.proposals(passages):
            by_passage[passage].append(proposal)
        sources = counts.proposals, self._endings.proposals, by_passage.__getitem__, self._spelling.proposals
        return self._evidence.weigh([(p, chain(*[source(p) for source in sources])) for p in passages])

    def changes(self, passage: Passage, proposals: list[Proposal], kinds: Container[str], least: float) -> list[Change]:
        """The surest changes that are far enough apart to be made at once."""
        found = [self._best(passage, group) for group in judge.rivals(proposals)]
        accepted, near = [], bytearray(passage.places[-1] + 1)
        for change in sorted(found, key=lambda change: -change.confidence):
            start, end, _ = change.edit
            if change.confidence >= least and change.accounts[0][0] in kinds and not any(near[start : end + 1]):
                accepted.append(change)
                reach = slice(max(start - _APART, 0), end + _APART)
                near[reach] = b"\1" * len(near[reach])
        return accepted

    def loanwords(self, passage: Passage, least: float) -> Iterator[Change]:
        """The loanwords that are in hiragana. Only their homophones and their cuts are in doubt."""
        for token, (start, end) in zip(passage.tokens, passage.spans, strict=True):
            written = passage.text[start:end]
            if token.kanji in self._loanwords and has_hiragana(written) and hiragana(written) == token.reading:
                confidence = token.confidence / (1 + len(token.alternatives) / 2)
                if confidence >= least and passage.may_change(start, end):
                    first, last = passage.places[start], passage.places[end]
                    account = "loanword-in-hiragana", [Reason("loanword", {})]
                    yield Change(Edit(first, last, token.kanji), first, last, confidence, [account], [])

    def _best(self, passage: Passage, group: list[Proposal]) -> Change:
        offered = judge.offered(passage.text, group, self._judge)
        best = offered[0][1]
        edit, *edits = (Edit(passage.places[p.start], passage.places[p.end], p.new) for _, (p, *_) in offered)
        first, last = map(passage.places.__getitem__, self._underlined(best[0], len(passage.text)))
        return Change(
            edit, first, last, sum(chance for chance, _ in offered), [(p.kind, p.reasons) for p in best], edits
        )

    def _underlined(self, p: Proposal, size: int) -> tuple[int, int]:
        """The whole words that the change makes, with their endings. A particle that comes or goes takes its noun."""
        growth = len(p.new) - (p.end - p.start)
        start, end = p.first, p.last + growth
        start -= start == end or p.first == p.last
        start, inflects = max(start, 0), False
        for step, at in zip(p.steps, accumulate([len(step.text) for step in p.steps], initial=p.offset), strict=False):
            facts, stop = self._evidence.facts(step), at + len(step.text)
            at += step.text[0] == " "
            is_ending = at == end and inflects and (facts.word_class == "auxiliary" or step.text in _ENDINGS)
            if is_ending or (at < end and stop > start):
                start, end, inflects = (
                    min(start, at),
                    max(end, stop),
                    facts.word_class in _INFLECTING or step.text in _ENDINGS,
                )
        return start, min(max(end - growth, p.end, start + 1), size)
