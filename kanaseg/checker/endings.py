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
from kanaseg.text.script import has_kanji

DROPS_I = "na-adjective in い"  # learners take きれい for an い-adjective, whose stem would be きれ
_SURPRISING = 14.0  # nats, for the two words that meet at a place
_NOUNS, _NOUN_COST = (tags.NOUN, tags.PRONOUN, tags.NOUN_SUFFIX), 10.0  # nouns are too many to list, so tokens tell


class _Stem(NamedTuple):
    text: str
    kind: str  # a paradigm's name, or a class of the rules
    cost: float


class _Fix(NamedTuple):
    rule: rules.Rule
    wrong: str
    right: str
    letters: str  # the two, as the rule writes them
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
        self._stems: dict[str, list[_Stem]] = {stem[at:]: [] for stem in stems for at in range(len(stem) + 1)}
        self._stems |= {stem: [_Stem(stem, *kind) for kind in kinds.items()] for stem, kinds in stems.items()}
        self._fixes: dict[str, dict[str, list[_Fix]]] = defaultdict(lambda: defaultdict(list))
        for name, classes, letters in _paradigms():
            table = str.maketrans(letters)
            for rule in rules.RULES:
                if not classes.isdisjoint(rule.classes):
                    rights = {right.translate(table): right for right in rule.right.split()}
                    wrongs = {wrong.translate(table): wrong for wrong in reversed(rule.wrong.split())}
                    for wrong, right in product(sorted(wrongs.keys() - rights), rights):
                        self._add(name, _Fix(rule, wrong, right, f"{wrongs[wrong]}>{rights[right]}", letters["D"]))
        self._fixes = dict(self._fixes)
        self._beginnings = {text[:size] for text in self._fixes for size in range(len(text) + 1)}

    def _add(self, name: str, fix: _Fix) -> None:
        for following in fix.rule.before.split() or [""]:
            self._fixes[fix.wrong + following][name].append(fix)
            if name == rules.NA_ADJECTIVE and fix.wrong.startswith(("く", "かっ")):
                self._fixes[fix.wrong + following][DROPS_I].append(fix._replace(right="い" + fix.right, plain="い"))

    def proposals(self, passage: Passage) -> Iterator[Proposal]:
        """Spaces are looked through, and the sentence's end counts as a full stop."""
        text = passage.text.replace(" ", "") + "。"
        places = [at for at, character in enumerate(passage.text + "。。") if character != " "]
        nouns = {end: start for start, end in passage.spans if passage.words[start].tag.startswith(_NOUNS)}
        for at in range(len(text)):
            stems = list(self._stems_before(text, at))
            if at and (end := places[at - 1] + 1) in nouns:
                stems.append(_Stem(passage.text[nouns[end] : end], rules.NOUN, _NOUN_COST))
            size = 0
            while at + size <= len(text) and (written := text[at : at + size]) in self._beginnings:
                size += 1
                for stem in stems if written in self._fixes else ():
                    for fix in self._fixes[written].get(stem.kind, ()):
                        start, end = places[at - len(stem.text)], at + len(fix.wrong)
                        if _applies(fix.rule, passage, start, places[end], text, at) and passage.text.startswith(
                            stem.text, start
                        ):
                            yield _proposal(passage, fix, stem, start, places[end - 1] + 1, written[len(fix.wrong) :])

    def _stems_before(self, text: str, at: int) -> Iterator[_Stem]:
        start = at
        while start >= 0 and (stem := text[start:at]) in self._stems:
            yield from self._stems[stem]
            start -= 1


def _applies(rule: rules.Rule, passage: Passage, start: int, end: int, text: str, at: int) -> bool:
    word, following = passage.words.get(start), passage.words.get(end)
    if rule.if_surprising and not (word and passage.surprise(end) > _SURPRISING):
        return False
    if rule.next_tag and not (word and following and following.tag.startswith(rule.next_tag)):
        return False
    if (rule.unless and re.compile(rule.unless).match(text, at)) or not re.search(
        rule.after, text[max(at - 30, 0) : at]
    ):
        return False
    return rule.for_auxiliaries or not (word and word.tag == tags.AUXILIARY)


def _proposal(passage: Passage, fix: _Fix, stem: _Stem, start: int, end: int, following: str) -> Proposal:
    name, word, form, token = fix.rule.message, stem.text + fix.plain, stem.text + fix.right, passage.words.get(start)
    if token and word in (token.lemma, token.lemma_reading):
        read_as = "itself"
    else:
        read_as = "nothing" if not token else "a predicate" if token.tag.startswith(tags.PREDICATES) else "another word"
    script = "kanji" if has_kanji(word) else min(len(stem.text), 3)
    names = [
        name,
        f"{name} {fix.letters}",
        f"{name} before {following or fix.rule.next_tag}",
        f"stem read as {read_as}",
    ]
    features = dict.fromkeys(
        [*names, f"stem {script}", f"stem is {stem.kind}", *["catch-all"] * fix.rule.if_surprising], 1.0
    ) | {"stem cost": stem.cost / 10}
    reasons = [Reason(name, {"word": word, "form": form, "next": following.rstrip("。?")})]
    return Proposal.of(passage.text, start, end, form, "conjugation", "conjugation", reasons, features, stem=stem.kind)
