"""Weighs each proposal: the lattice screens it, and both LSTMs read the words around those that pass."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, shared_ends
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import ADJECTIVE, PARADIGMS, paradigm_name
from kanaseg.memo import Memo
from kanaseg.model.lexicon import KNOWN, NAT, Lexicon, spelt
from kanaseg.model.network import Network
from kanaseg.search.paths import CONTENT, LatticePath, Step, words_of
from kanaseg.text.script import hiragana

_REACH, _BEYOND = 3, 2  # words on each side that are searched again, and further ones that the LSTMs read
_SLACK = {"particle": 6.0, "conjugation": 5.0}  # nats by which the lattice may prefer the text as it is
_USUAL_SLACK = 6.0
_FOR_EASY = 4.0  # and further, if the change leaves fewer hard words: the lattice knows little of meaning
_RIVALS = 8  # proposals of one family at one word that the LSTMs read
_GAINS = 4, 10, 18, 40  # where the judge's weight for the LSTMs' gain may bend
_is_named = re.compile(
    "(なまえ|名前|わたし|私|ぼく|僕)は[ 、]?_|(きた|来た) ?_|"
    "_ ?(さん|くん|ちゃん|さま|君|様|せんせい|先生|といい|と言い|ともうし|と申し)"
).search
_CLASSES: dict[str | tuple[str, ...], str] = {
    tags.PERSON: "person",
    tags.PROPER_NOUN: "name",
    tags.INTERJECTION: "interjection",
    tags.ADVERB: "adverb",
    tags.FINAL_PARTICLE: "final",
    tags.AUXILIARY: "auxiliary",
    tags.PARTICLE: "particle",
    tags.VERB: "verb",
    tags.ADJECTIVE: "adjective",
    (tags.SYMBOL, tags.PUNCTUATION): "symbol",
    (tags.PREFIX, tags.SUFFIX): "affix",
}


class _Window:
    """Some words of a passage, which are searched again with a change among them."""

    def __init__(self, passage: Passage, first: int, last: int) -> None:
        steps, self._find = passage.steps, passage.find
        self.start, self.end = passage.bounds[first] + (steps[first].text[0] == " "), passage.bounds[last]
        earlier, later = steps[max(first - _BEYOND, 0) : first], steps[last : last + _BEYOND]
        self.left = [0] * (len(earlier) < _BEYOND) + [step.symbol for step in earlier]
        self.right = [step.symbol for step in later] + [0] * (len(later) < _BEYOND)
        self._before = earlier[-1].text.lstrip() if earlier else ""
        # With these after it, the window's last word is not taken for the sentence's.
        self._after = " " * bool(later) + "".join([step.text for step in later]).lstrip()
        self.path = self.search(passage.text[self.start : self.end])

    def search(self, text: str) -> LatticePath:
        path, extra = self._find(text + self._after, 1, 0, self._before)[0], len(self._after)
        while extra > 0:
            extra -= len(path.steps.pop().text)
        return path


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
        stems |= {"いい"} if ("よい", ADJECTIVE) in named else set()  # it borrows its other forms from よい
        return _Facts(word_class if step.kind == KNOWN else "unknown", frozenset(stems), hiragana(text) in self._easy)

    def weigh(self, passages: Sequence[tuple[Passage, Iterable[Proposal]]]) -> list[list[Proposal]]:
        """Each passage's proposals that are worth judging, with their features."""
        found = [list(self._screened(passage, proposals)) for passage, proposals in passages]
        rows: dict[tuple[int, ...], int] = {}

        def row(window: _Window, steps: list[Step]) -> tuple[int, float]:
            symbols = *window.left, *[step.symbol for step in steps], *window.right
            return rows.setdefault(symbols, len(rows)), sum([step.share for step in steps])

        asked = [(p, w, row(w, w.path.steps), row(w, p.steps)) for pairs in found for p, w in pairs]
        scores = self._network.scores([*map(list, rows)])
        for proposal, window, (old, old_shares), (new, shares) in asked:
            gains = [a - b + shares - old_shares for a, b in zip(scores[new], scores[old], strict=True)]
            size = len(proposal.steps) + len(window.left + window.right)
            proposal.features |= {f"gain to {most}": _within(sum(gains) / 2, most) for most in _GAINS}
            proposal.features["lesser gain"] = _within(min(gains), 16)
            proposal.features["oddness after"] = -(sum(scores[new]) / 2 + shares) / size / 4
        return [[proposal for proposal, _ in pairs] for pairs in found]

    def _screened(self, passage: Passage, proposals: Iterable[Proposal]) -> Iterator[tuple[Proposal, _Window]]:
        text, bounds, passed, seen = passage.text, passage.bounds, [], set()
        windows = Memo[tuple[int, int], _Window](lambda reach: _Window(passage, *reach))
        for p in proposals:
            key = p.start, p.end, p.new, p.family, p.stem and (p.stem, p.first, p.reasons[0].name)
            if key in seen or not passage.may_change(p.start, p.end):
                continue
            seen.add(key)
            at = bisect_right(bounds, p.start) - 1
            first = min(at - _REACH, bisect_right(bounds, p.first) - 2)
            last = max(bisect_left(bounds, p.end) + _REACH, bisect_left(bounds, p.last) + 1)
            window = windows[max(first, 0), min(last, len(passage.steps))]
            if changed := (text[window.start : p.start] + p.new + text[p.end : window.end]).rstrip():
                path = window.search(changed)
                gain, p.steps, p.offset = (window.path.cost - path.cost) / NAT, path.steps, window.start
                short = p.penalty - gain - _SLACK.get(p.family, _USUAL_SLACK)
                if (
                    short < 0 or (short < _FOR_EASY and passage.is_simple and self._eases(p, window))
                ) and self._has_stem(p):
                    p.features["lattice"] = _within(gain, 20)
                    passed.append((p.penalty - gain, at, p, window))
        rivals = Counter[tuple[int, str]]()
        hard = [step for step in passage.steps if self.is_hard(step)] if passed else []
        words = len([step for step in passage.steps if step.role == CONTENT])
        for _, at, p, window in sorted(passed, key=lambda item: item[0]):
            rivals[at, p.family] += 1
            if rivals[at, p.family] <= _RIVALS:
                old = self._describe(p, window, passage)
                others = len(hard) - len([step for step in old if self.is_hard(step)])
                if (
                    p.kind == "misspelling" and p.features["casual ending"]
                ):  # やん, てて, だぜ: there are too many to know
                    continue
                p.features["other hard words"] = 3 * max(others, 0) / (words + 1)  # is the writer a beginner?
                yield p, window

    def _eases(self, p: Proposal, window: _Window) -> bool:
        """Whether it respells a hard word as an easy one."""
        if p.family != "spelling" or p.last - p.first < 3:
            return False
        return sum(map(self.is_hard, p.steps)) < sum(map(self.is_hard, window.path.steps))

    def is_hard(self, step: Step) -> bool:
        return step.role == CONTENT and not self.facts(step).easy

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

    def _describe(self, p: Proposal, window: _Window, passage: Passage) -> list[Step]:
        """Notes what sort of words the change takes away and what sort it brings, and returns the former."""
        head, tail = shared_ends([step.key for step in window.path.steps], [step.key for step in p.steps])
        old, new = (steps[head : len(steps) - tail] for steps in (window.path.steps, p.steps))
        for side, steps in ("old", old), ("new", new):
            p.features |= {f"{side} {self.facts(step).word_class}": 1.0 for step in steps}
            p.features[f"{side} hard"] = any(map(self.is_hard, steps))
            p.features[f"{side} words"] = min(len(words_of(steps)), 4) / 2
            p.features[f"{side} longest"] = min(max([len(step.text.lstrip()) for step in steps], default=0), 6) / 3
        if len(old) == len(new) == 1 and old[0].entry == new[0].entry:
            p.features[f"the same {self.facts(new[0]).word_class}"] = 1.0
        word = passage.words.get(p.first)
        in_ending = bool(word and word.tag.startswith(tags.BOUND) and len(word.surface) > 1)
        around = passage.text[max(p.first - 5, 0) : p.first] + "_" + passage.text[p.last : p.last + 5]
        p.features |= {
            "casual ending": not passage.is_polite and (in_ending or all(step.role != CONTENT for step in old)),
            "polite": passage.is_polite,
            "like a name": bool(_is_named(around)),
            # A long sentence is seldom a beginner's, unless it has shown a mistake. A form is wrong whoever writes it.
            "length": 0 if passage.was_faulty or p.stem else math.log(min(max(len(passage.text), 14), 40) / 14),
            "alone": len(passage.tokens) <= 2,
            "penalty": p.penalty / 5,
        }
        return old


def _within(nats: float, most: float) -> float:
    return max(-8, min(nats, most)) / 5
