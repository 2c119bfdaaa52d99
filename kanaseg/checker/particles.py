"""Proposes the particles that the network of gaps expects, where it does not expect the writer's."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from kanaseg.checker.gaps import FILLERS, OTHER, GapModel, Gaps
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason, shared_ends
from kanaseg.grammar import tags
from kanaseg.grammar.phrases import phrase_starts
from kanaseg.memo import Memo
from kanaseg.text.script import has_kanji
from kanaseg.tokens import Token

_LIKELY, _BETTER = -2.5, 1.5  # the least log probability of a proposal, and its least lead over what is written
_POSSIBLE = -3.5  # a filling that is this likely in another reading of the sentence is no plain mistake
_UNLISTED = 2.5  # nats by which one rare filling is less likely than all of them together
_REACH = 12  # words beyond a predicate, among which another may govern the gap
_CORE = "が を に で へ と の は も な だ".split()
_LEFT_ALONE = [{"は", "が"}, {"に", "へ"}, {"", "は"}, {"", "が"}, {"", "も"}]  # the choice is the writer's
_GOOD_PAIRS = "には では でも とは への との での とか のも のが のは のを ので のに かも だが だと".split()
_DROPPED = "を", "に", "へ", "で"  # casual speech does without these
_PEOPLE = frozenset(
    "さん ちゃん くん さま たち わたし ぼく あなた かれ かのじょ ひと せんせい ともだち こども がくせい".split()
    + "ちち はは あに あね おとうと いもうと むすこ むすめ".split()
)
_NI = {"なる": "に result"} | dict.fromkeys(
    "いる おる ある すむ とまる つとめる".split(), "に where"
)  # by the predicate
_CLASSES: dict[str | tuple[str, ...], str] = {
    (tags.VERB, tags.AUXILIARY): "verb",
    tags.ADJECTIVE: "adjective",
    tags.NA_ADJECTIVE: "na-adjective",
    tags.ADVERBIAL: "time",
    (tags.NOUN, tags.PRONOUN, tags.NOUN_SUFFIX): "noun",
}


class _Gap(NamedTuple):
    """By the places of tokens in their passage."""

    left: int
    right: int
    predicate: int


class Particles:
    def __init__(self, model: GapModel) -> None:
        self._model = model
        self._row = Memo[tuple[str, str, str, str], tuple[int, ...]](lambda word: model.row(*word)).__getitem__

    def _read(self, sentences: Sequence[Sequence[Token]]) -> tuple[Gaps, np.ndarray, np.ndarray, np.ndarray]:
        """The gaps, their fillings' log probabilities, those of the written ones, and where each sentence starts."""
        edge = "", "", "", ""
        words = chain.from_iterable([*[(t.lemma, t.reading, t.tag, t.inflection) for t in s], edge] for s in sentences)
        gaps = self._model.gaps(np.array([*map(self._row, (edge, *words))]))
        chances = self._model.layers(gaps.inputs)[2]
        written = chances[np.arange(len(chances)), gaps.fillings] - _UNLISTED * (gaps.fillings == OTHER)
        return gaps, chances, written, np.cumsum([1, *[len(sentence) + 1 for sentence in sentences]])

    def proposals(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, Proposal]]:
        """The passages go through the network together, since numpy pays for every call."""
        gaps, chances, written, starts = self._read([passage.tokens for passage in passages])
        better = (chances > _LIKELY) & (chances > written[:, None] + _BETTER)
        for at in better.any(1).nonzero()[0]:
            number = starts.searchsorted(gaps.left[at], "right") - 1
            passage, gap = passages[number], _Gap._make(int(places[at] - starts[number]) for places in gaps[:3])
            expected = {self._model.fillings[filling]: chances[at, filling] for filling in better[at].nonzero()[0]}
            if not (news := [new for new in expected if _is_plain_mistake(passage, gap, new)]):
                continue
            by_homophone, by_next = self._otherwise(passage.tokens, gap)
            if by_homophone > max(written[at], _POSSIBLE):
                continue
            chance = max(written[at], by_homophone, -12.0)
            features = {
                "written": chance / 5,
                "written, if rare": min(chance + 5, 0.0) / 5,
                "fits the next predicate": max(by_next - chance, 0.0) / 5,
                "rare word": not gaps.inputs[at, 0],
                "rare predicate": not gaps.inputs[at, 4],
                "no predicate": gap.predicate == len(passage.tokens),
                "before a pause": any(token.tag == tags.COMMA for token in passage.tokens[gap.right : gap.predicate]),
                "far": min(gap.predicate - gap.right, 6) / 3,
            }
            for new in news:
                if expected[new] > chance + _BETTER:
                    ranks = {"expected": expected[new], "behind the best": expected[new] - max(expected.values())}
                    yield passage, _proposal(passage, gap, new, features | ranks)

    def _otherwise(self, tokens: Sequence[Token], gap: _Gap) -> tuple[float, float]:
        """The written filling's log probability if the analysis is wrong, and if the next predicate governs the gap.

        えきで おります is right if おり is 降りる, and レストランに ごはんを たべに いく is right for いく.
        """
        first, (left, right, at) = max(gap.left - _REACH, 0), gap
        if at == len(tokens):
            return -np.inf, -np.inf
        head, verb, tail = tokens[first:at], tokens[at], tokens[at + 1 : at + _REACH]
        homophones = [
            verb._replace(lemma=lemma) for lemma in verb.alternatives[:2] if verb.tag.startswith(tags.PREDICATES)
        ]
        variants = [[*head, word, *tail] for word in homophones if self._row((word.lemma, "", word.tag, ""))[0]]
        sure = len(variants)
        for step, (before, token) in enumerate(zip([verb, *tail], tail, strict=False)):
            helps = token.tag in (tags.HELPER_VERB, tags.HELPER_ADJECTIVE) and before.tag != tags.CASE_PARTICLE
            if token.tag in tags.TAKES_SURU or (token.tag.startswith(tags.PREDICATES) and not helps):
                variants.append([*tokens[first:right], *tail[step:]])
                sure += step == 1 and before.reading == "に"
                break
        if not variants:
            return -np.inf, -np.inf
        gaps, _, written, starts = self._read(variants)
        found = written[np.isin(gaps.left, starts + left - first)]
        return found[:sure].max(initial=-np.inf), found[sure:].max(initial=-np.inf)


def _class(token: Token) -> str:
    return next((name for start, name in _CLASSES.items() if token.tag.startswith(start)), "other")


def _is_person(token: Token) -> bool:
    return token.tag.startswith(tags.PERSON) or token.lemma_reading in _PEOPLE


def _is_plain_mistake(passage: Passage, gap: _Gap, new: str) -> bool:
    """Whether one particle is exchanged, added or taken away, where the writer has no choice."""
    tokens = passage.tokens
    old = "".join(token.surface for token in tokens[gap.left + 1 : gap.right])
    if (
        any(token.suggestion or token.unknown for token in tokens[gap.left : gap.right + 1])
        or {old, new} in _LEFT_ALONE
    ):
        return False
    if old != "".join(token.reading for token in tokens[gap.left + 1 : gap.right]):
        return False
    if {old, new} == {"が", "を"}:  # both are right before たい
        return all(token.lemma_reading != "たい" for token in tokens[gap.predicate + 1 : gap.predicate + 2])
    if not old:
        return new in (*_CORE, "か", "だと") and (passage.is_polite or new not in _DROPPED)
    head, tail = shared_ends(old, new)
    lost, added = old[head : len(old) - tail], new[head : len(new) - tail]
    if lost and added:
        return old in (*_CORE, "や", "から") and new in (*_CORE, "より", "から")
    return (
        lost in _CORE and old not in _GOOD_PAIRS
        if lost
        else (added in ("の", "な", "だ") and old in FILLERS) or old + added == "だと"
    )


def _proposal(passage: Passage, gap: _Gap, new: str, features: dict[str, float]) -> Proposal:
    text, tokens, spans, (left, right, at) = passage.text, passage.tokens, passage.spans, gap
    start, end = (spans[left + 1][0], spans[right - 1][1]) if right > left + 1 else (spans[left][1],) * 2
    old, before, after = text[start:end], _class(tokens[left]), _class(tokens[right])
    names = f"{old}>{new}", f"from {old}", f"to {new}", f"{old}>{new} after {before}", f"from {old} before {after}"
    features |= dict.fromkeys(names, 1.0) | {"several particles": right > left + 2}
    features[f"{old}>{new} after a person"] = _is_person(tokens[left])  # a person may well be the subject
    verb = tokens[min(at, len(tokens) - 1)]
    name = _message(old, new, tokens[left], verb.lemma_reading * (at < len(tokens) and verb.tag != tags.AUXILIARY))
    kind = "conjugation" if name in ("な", "だ", "direct") else "particle"
    first = spans[left][0] if kind == "conjugation" else start
    proposal = Proposal.of(text, first, end, text[first:start] + new, kind, "particle", [], features)
    noun = tokens[at - 1].surface if at > right and tokens[at - 1].tag in tags.TAKES_SURU else ""
    blanks = {"word": _word_before(tokens, left), "next": tokens[right].surface, "new": new}
    blanks["predicate"] = noun + (verb.lemma if has_kanji(verb.surface) else verb.lemma_reading)
    proposal.reasons.append(Reason(f"gap {name}", blanks | {"old": text[proposal.start : proposal.end]}))
    return proposal


def _word_before(tokens: Sequence[Token], last: int) -> str:
    """The token, with the rest of its phrase: にほん|ご, たべ|て."""
    near = tokens[max(last - 5, 0) : last + 1]
    starts = [at for at, starts in enumerate(phrase_starts(near)) if starts]
    return "".join(token.surface for token in near[starts[-1] :])


def _message(old: str, new: str, left: Token, predicate: str) -> str:
    """`predicate` is its dictionary form in kana, if there is one."""
    before = _class(left)
    inflects = before in ("verb", "adjective")
    if inflects and old[:1] in ("の", "な", "だ") and old[1:] == new:
        return "direct"
    if len(new) < len(old) and new in old:
        return "time" if before == "time" and not new and old in ("に", "で") else "extra"
    if inflects and new == f"の{old}":
        return "noun"
    new = new.removeprefix(old)
    if new[0] in "なだ":
        return new[0]
    if new == "に" and predicate:
        return _NI.get(predicate) or ("に when" if left.tag in (*tags.ADVERBIAL, *tags.COUNTERS) else "に")
    return new if new in ("は", "と", "の") or (predicate and new in ("を", "へ", "で", "が")) else "other"
