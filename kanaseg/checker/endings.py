"""Proposes the right form wherever a known stem is followed by an ending that cannot attach to it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from kanaseg.checker import ending_rules as rules
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import ADJECTIVE, PARADIGMS

DROPS_I = "na-adjective in い"  # learners take きれい for an い-adjective, whose stem would be きれ
_LONGEST_STEM = 8


class _Fix(NamedTuple):
    rule: rules.Rule
    number: int  # the rule's
    wrong: str
    right: str
    names: tuple[str, str]  # of the two, in the rule's letters
    plain: str  # the dictionary form's ending


def _paradigms() -> Iterator[tuple[str, set[str], dict[str, str]]]:
    """Each kind of stem, the classes whose rules it obeys, and what the rules' letters stand for."""
    for name, p in PARADIGMS.items():
        endings = p.plain, p.negative, p.continuative, p.sound, p.te, p.past, p.conditional, p.volitional
        letters = dict(zip("DNMSTPCVRE", (*endings, p.passive, p.potential), strict=True))
        # An irregular word has no bare stem, so its nearest form stands in.
        letters["B"] = {"する": "し", "くる": "き", "いい": "い"}.get(name, "")
        yield name, {rules.ADJECTIVE} if p.type == ADJECTIVE else {rules.VERB, name}, letters
    for name in rules.NA_ADJECTIVE, rules.NOUN, rules.VERBAL_NOUN, rules.POLITE, rules.ARU:
        yield name, {name}, {"B": "", "D": ""}


class Endings:
    def __init__(self, stems: Mapping[str, Mapping[str, float]]) -> None:
        """`stems` has each stem's kinds, with their words' costs."""
        self._stems = stems
        self._fixes: dict[str, dict[str, list[_Fix]]] = defaultdict(lambda: defaultdict(list))
        for name, classes, letters in _paradigms():
            table = str.maketrans(letters)
            for number, rule in enumerate(rules.RULES):
                if not classes.isdisjoint(rule.classes):
                    rights = {right.translate(table): right for right in rule.right.split()}
                    wrongs = {wrong.translate(table): wrong for wrong in reversed(rule.wrong.split())}
                    for wrong, right in product(wrongs.keys() - rights, rights):
                        fix = _Fix(rule, number, wrong, right, (wrongs[wrong], rights[right]), letters["D"])
                        self._add(name, fix)
        self._fixes = dict(self._fixes)
        self._beginnings = {text[:size] for text in self._fixes for size in range(len(text) + 1)}
        self._stem_ends = {stem[at:] for stem in stems for at in range(len(stem) + 1)}

    def _add(self, name: str, fix: _Fix) -> None:
        for following in fix.rule.before.split() or [""]:
            self._fixes[fix.wrong + following][name].append(fix)
            if name == rules.NA_ADJECTIVE and fix.wrong.startswith(("く", "かっ")):
                self._fixes[fix.wrong + following][DROPS_I].append(fix._replace(right="い" + fix.right, plain="い"))

    def proposals(self, passage: Passage) -> Iterator[Proposal]:
        places = [at for at, character in enumerate(passage.text) if character != " "]
        text = passage.text.replace(" ", "") + "。"
        places += [len(passage.text)] * 2
        ends = {end: token for token, (_, end) in zip(passage.tokens, passage.spans, strict=True)}
        starts = {start: token for token, (start, _) in zip(passage.tokens, passage.spans, strict=True)}
        for at in range(len(text)):
            stems = self._stems_before(text, at)
            if at and (noun := ends.get(places[at - 1] + 1)) and noun.tag.startswith((tags.NOUN, tags.PRONOUN)):
                stems.append((rules.NOUN, text[max(at - len(noun.surface), 0) : at], 10.0))
            size = 0
            while at + size <= len(text) and (written := text[at : at + size]) in self._beginnings:
                size += 1
                if not (by_kind := self._fixes.get(written)):
                    continue
                for name, stem, cost in stems:
                    for fix in by_kind.get(name, ()):
                        rule, end, start = fix.rule, at + len(fix.wrong), places[at - len(stem)]
                        if rule.next_tag:
                            following = starts.get(places[end])
                            if not (following and following.tag.startswith(rule.next_tag) and start in starts):
                                continue
                        if (rule.unless and re.compile(rule.unless).match(text, at)) or not stem + fix.wrong:
                            continue
                        last = places[end - 1] + 1
                        if passage.text.startswith(stem, start):
                            yield _proposal(passage, fix, name, stem, cost, start, last, written[len(fix.wrong) :])

    def _stems_before(self, text: str, at: int) -> list[tuple[str, str, float]]:
        found, size = [], 0
        while size <= min(at, _LONGEST_STEM) and (stem := text[at - size : at]) in self._stem_ends:
            if stem in self._stems:
                found += [(name, stem, cost) for name, cost in self._stems[stem].items()]
            size += 1
        return found


def _proposal(
    passage: Passage, fix: _Fix, name: str, stem: str, cost: float, start: int, end: int, following: str
) -> Proposal:
    rule = fix.rule
    reason = Reason(rule.message, {"word": stem + fix.plain, "form": stem + fix.right, "next": following.rstrip("。?")})
    key = f"{rule.message} {rule.right.split()[0]} {rule.next_tag}"
    features = {
        key: 1.0,
        f"{key} {fix.names[0]}>{fix.names[1]}": 1.0,
        "stem cost": cost / 10,
        f"stem {min(len(stem), 3)}": 1.0,
    }
    if following:
        features[f"{rule.message} before {following}"] = 1.0
    return Proposal.of(
        passage.text, start, end, stem + fix.right, "conjugation", "conjugation", [reason], features, stem=name
    )
