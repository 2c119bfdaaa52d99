"""Proposes, weighs and judges the changes to some sentences."""

import io
import json
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np

from kanaseg.checker import counts, judge, spelling
from kanaseg.checker.draft import Change, Edit
from kanaseg.checker.endings import Endings
from kanaseg.checker.evidence import Evidence
from kanaseg.checker.gaps import GapModel
from kanaseg.checker.near_words import NearWords
from kanaseg.checker.particles import Particles
from kanaseg.checker.passage import Passage, read
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.text.script import has_hiragana, hiragana

_APART = 12  # characters: a nearer change waits for the next round, since one mistake makes its neighbours look wrong
_MOST_OFFERED, _OFFERED = 3, 0.05  # replacements, and the least probability of any but the first
_TEACHES_MOST = "counter", "conjugation"  # when proposals agree, these families explain the change
_ENDINGS = frozenset("て で ば ない なかっ なく あり".split())  # they end a word, though they are no auxiliaries


class Checker:
    """Threads can share it."""

    def __init__(self, model: Model, tables: Mapping[str, Any], stored: Mapping[str, np.ndarray]) -> None:
        weights = {name: values.astype(np.float32) for name, values in stored.items()}
        weights["vectors"] *= weights.pop("scales")
        self._network = model.network("word")
        self._words, self._endings = NearWords(tables["words"]), Endings(tables["stems"])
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
        by_passage = defaultdict(list)
        for passage, proposal in self._particles.proposals(passages):
            by_passage[passage].append(proposal)
        proposed = [
            (
                p,
                chain(
                    counts.proposals(p), self._endings.proposals(p), by_passage[p], spelling.proposals(p, self._words)
                ),
            )
            for p in passages
        ]
        return self._evidence.weigh(proposed)

    def changes(self, passage: Passage, proposals: list[Proposal], kinds: Container[str], least: float) -> list[Change]:
        """The surest changes that are far enough apart to be made at once."""
        found = [self._best(passage, group) for group in judge.rivals(proposals)]
        accepted, near = [], bytearray(passage.places[-1] + 1)
        for change in sorted(found, key=lambda change: -change.confidence):
            start, end, _ = change.edit
            if change.confidence >= least and change.kind in kinds and not any(near[start : end + 1]):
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
                    edit, reasons = Edit(first, last, token.kanji), [Reason("loanword", {})]
                    yield Change(edit, first, last, "loanword-in-hiragana", confidence, reasons, [])

    def _best(self, passage: Passage, group: list[Proposal]) -> Change:
        first, last = group[0].start, max(proposal.end for proposal in group)
        agreeing: dict[str, list[tuple[float, Proposal]]] = defaultdict(list)
        for p, chance in zip(group, judge.chances(group, self._judge), strict=True):
            agreeing[passage.text[first : p.start] + p.new + passage.text[p.end : last]].append((chance, p))
        ranked = sorted(((sum(c for c, _ in same), _teacher(same)) for same in agreeing.values()), key=lambda r: -r[0])
        places, best = passage.places, ranked[0][1]
        offered = [(chance, p) for chance, p in ranked[:_MOST_OFFERED] if p is best or chance >= _OFFERED]
        edit, *others = (Edit(places[p.start], places[p.end], p.new) for _, p in offered)
        confidence = sum(chance for chance, _ in offered)
        start, end = self._underlined(best, len(passage.text))
        return Change(edit, places[start], places[end], best.kind, confidence, best.reasons, others)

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
                start, end, inflects = min(start, at), max(end, stop), bool(facts.stems) or step.text in ("じゃ", "は")
        return start, min(max(end - growth, p.end, start + 1), size)


def _teacher(agreeing: list[tuple[float, Proposal]]) -> Proposal:
    return max(agreeing, key=lambda pair: pair[0] * (1 + 9 * (pair[1].family in _TEACHES_MOST)))[1]
