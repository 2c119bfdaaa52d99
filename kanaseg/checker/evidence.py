"""Weighs each proposal: the lattice screens it, and both LSTMs read the words around those that pass."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from kanaseg.checker.passage import Find, Passage
from kanaseg.checker.proposal import Proposal, shared_ends
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import PARADIGMS, paradigm_name
from kanaseg.memo import Memo
from kanaseg.model.lexicon import KNOWN, NAT, Lexicon, spelt
from kanaseg.model.network import Network
from kanaseg.search.paths import CONTENT, Step
from kanaseg.text.script import hiragana

_REACH, _BEYOND = 3, 2  # words on each side that are searched again, and further ones that the LSTMs read
_SLACK = {"particle": 6.0, "conjugation": 2.0}  # nats by which the lattice may prefer the text as it is
_USUAL_SLACK = 4.0
_RIVALS = 4  # proposals of one family at one word that the LSTMs read
_HONORIFICS = frozenset("さん くん ちゃん さま 君 様 せんせい 先生".split())
_CLASSES = {
    tags.PERSON: "person",
    tags.PROPER_NOUN: "name",
    tags.INTERJECTION: "interjection",
    tags.ADVERB: "adverb",
    tags.FINAL_PARTICLE: "final",
    tags.AUXILIARY: "auxiliary",
    tags.PARTICLE: "particle",
    tags.PREDICATES: "predicate",
    (tags.SYMBOL, tags.PUNCTUATION): "symbol",
    (tags.PREFIX, tags.SUFFIX): "affix",
}


class _Window(NamedTuple):
    """Some words of a passage."""

    start: int
    end: int
    before: str
    left: list[int]  # the symbols beyond it
    right: list[int]
    cost: float
    steps: list[Step]


class _Facts(NamedTuple):
    word_class: str
    stems: frozenset[str]  # the paradigms that its homophones have
    easy: bool


class Evidence:
    def __init__(self, lexicon: Lexicon, network: Network, easy: Container[str]) -> None:
        self._lexicon, self._network, self._easy = lexicon, network, easy
        self.facts = Memo(self._look_up).__getitem__

    def _look_up(self, step: Step) -> _Facts:
        words = spelt(self._lexicon.words(step.entry), text := step.text.lstrip())
        word_class = next((name for start, name in _CLASSES.items() if words[0].tag.startswith(start)), "noun")
        named = [(word.lemma_reading, word.inflection.partition(";")[0]) for word in words if word.inflection]
        stems = {paradigm_name(reading, reading, type) or "" for reading, type in named}
        stems |= {"来る"} if "くる" in stems else set()
        return _Facts(word_class if step.kind == KNOWN else "unknown", frozenset(stems), hiragana(text) in self._easy)

    def weigh(self, passages: Sequence[tuple[Passage, Iterable[Proposal]]], find: Find) -> list[list[Proposal]]:
        """Each passage's proposals that are worth judging, with their features."""
        found = [self._screened(passage, proposals, find) for passage, proposals in passages]
        rows: dict[tuple[int, ...], int] = {}

        def row(window: _Window, steps: list[Step]) -> int:
            return rows.setdefault((*window.left, *[step.symbol for step in steps], *window.right), len(rows))

        asked = [(p, w, row(w, w.steps), row(w, p.steps)) for pairs in found for p, w in pairs]
        scores = self._network.scores([*map(list, rows)])
        for proposal, window, old, new in asked:
            shares = sum([step.share for step in proposal.steps])
            change = shares - sum([step.share for step in window.steps])
            forward, backward = (a - b + change for a, b in zip(scores[new], scores[old], strict=True))
            gain, size = (forward + backward) / 2, window.end - window.start
            proposal.features |= {
                "gain": _within(gain, -8, 24) / 5,
                "gain to 4": _within(gain, -8, 4) / 5,
                "gain to 10": _within(gain, -8, 10) / 5,
                "lesser gain": _within(min(forward, backward), -8, 16) / 5,
                "oddness after": -(sum(scores[new]) / 2 + shares) / (size + 6),
            }
        return [[proposal for proposal, _ in pairs] for pairs in found]

    def _screened(self, passage: Passage, proposals: Iterable[Proposal], find: Find) -> list[tuple[Proposal, _Window]]:
        text, bounds, passed = passage.text, passage.bounds, []
        windows = Memo[tuple[int, int], _Window](lambda reach: _window(passage, *reach, find))
        seen = set()
        for p in proposals:
            key = p.start, p.end, p.new, p.family, p.stem and (p.stem, p.first, p.reasons[0].name)
            if key in seen or not passage.may_change(p.start, p.end):
                continue
            seen.add(key)
            first, last = bisect_right(bounds, p.start) - 1, bisect_left(bounds, p.end)
            window = windows[max(first - _REACH, 0), min(last + _REACH, len(passage.steps))]
            if not (changed := text[window.start : p.start] + p.new + text[p.end : window.end]).strip():
                continue
            path = find(changed.rstrip(), 1, 0, window.before)[0]
            gain, p.steps, p.offset = (window.cost - path.cost) / NAT, path.steps, window.start
            if (lead := gain - p.penalty) > -_SLACK.get(p.family, _USUAL_SLACK) and self._has_stem(p):
                p.features["lattice"] = _within(gain, -8, 20) / 5
                passed.append((lead, first, p, window))
        kept, rivals = [], Counter[tuple[int, str]]()
        for _, first, p, window in sorted(passed, key=lambda item: -item[0]):
            rivals[first, p.family] += 1
            if rivals[first, p.family] <= _RIVALS:
                self._describe(p, window, len(passage.steps))
                kept.append((p, window))
        return kept

    def _has_stem(self, proposal: Proposal) -> bool:
        """Whether the changed text is read with the word that the proposal takes it to have."""
        if not proposal.stem:
            return True
        at = proposal.offset
        for step in proposal.steps:
            if at + (step.text[0] == " ") == proposal.first:
                return proposal.stem not in PARADIGMS or proposal.stem in self.facts(step).stems
            at += len(step.text)
        return False

    def _describe(self, proposal: Proposal, window: _Window, size: int) -> None:
        """What sort of words the change takes away, and what sort it brings."""
        head, tail = shared_ends([step.key for step in window.steps], [step.key for step in proposal.steps])
        features = proposal.features
        for side, steps in ("old", window.steps), ("new", proposal.steps):
            changed = steps[head : len(steps) - tail]
            facts = [self.facts(step) for step in changed]
            features |= {f"{side} {fact.word_class}": 1.0 for fact in facts}
            features[f"{side} easy"] = float(
                all(f.easy or n.role != CONTENT for f, n in zip(facts, changed, strict=True))
            )
            features[f"{side} words"] = min(len(changed), 4) / 2
            features[f"{side} longest"] = min(max([len(step.text.lstrip()) for step in changed], default=0), 6) / 3
            features[f"{side} rarest"] = -min([step.share for step in changed], default=0.0) / 5
        following = window.steps[len(window.steps) - max(tail, 1)].text.lstrip()
        features["before an honorific"] = float(following in _HONORIFICS)
        features["alone"] = float(size <= 2)
        features["penalty"] = proposal.penalty / 5


def _window(passage: Passage, first: int, last: int, find: Find) -> _Window:
    steps = passage.steps
    start, end = passage.bounds[first] + (steps[first].text[0] == " "), passage.bounds[last]
    before = steps[first - 1].text.lstrip() if first else ""
    left = [0] * (first < _BEYOND) + [step.symbol for step in steps[max(first - _BEYOND, 0) : first]]
    right = [step.symbol for step in steps[last : last + _BEYOND]] + [0] * (last + _BEYOND > len(steps))
    path = find(passage.text[start:end], 1, 0, before)[0]
    return _Window(start, end, before, left, right, path.cost, path.steps)


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))
