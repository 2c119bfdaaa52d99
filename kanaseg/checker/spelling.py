"""Proposes a common word for the words that surprise the LSTMs."""

import re
from collections.abc import Iterator, Mapping

from kanaseg.checker.gaps import FILLERS
from kanaseg.checker.messages import MESSAGES
from kanaseg.checker.near_words import NearWords
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.checker.slips import FOR_KATAKANA, LEAST_PENALTY, Slip, slips
from kanaseg.model.lexicon import NEXT
from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, has_kanji, has_katakana, is_hiragana

_SURPRISING = 4.5  # nats: a misspelling holds a word that costs at least this
_EXPECTED = 1.5  # and it does not begin or end with a piece that costs less than this
# Nats that context can make a word cheaper than it is alone. More is allowed for in a beginner's sentence.
_SLACK, _BEGINNER_SLACK = 5.0, 9.0
_LONGEST, _MOST_WORDS, _MOST = 12, 4, 18  # a span's characters and words, and the words that are proposed for it
_K = f"{KATAKANA}ー{re.escape(''.join(FOR_KATAKANA))}"
_may_be_word = re.compile(f"[{KANJI}]*[{HIRAGANA}ー]+|(?=.*[{KATAKANA}])[{_K}]+(?:[{HIRAGANA}][{_K}]*)?").fullmatch
_CLIPPED = "でしょ", "だろ", "しよっ"  # right in speech
_CHOICES = "", *FILLERS  # which of these to use is no matter of spelling


class Spelling:
    def __init__(self, costs: Mapping[str, float]) -> None:
        """`costs` has the words that can be proposed, the commonest first."""
        self._near = NearWords(costs).near

    def proposals(self, passage: Passage) -> Iterator[Proposal]:
        text, bounds, costs, steps = passage.text, passage.bounds, passage.costs, passage.steps
        slack = _BEGINNER_SLACK if passage.is_simple else _SLACK
        for token, (start, end) in zip(passage.tokens, passage.spans, strict=True):
            right = token.suggestion
            if right and right != text[start:end] and (token.kanji == right or not has_katakana(token.surface)):
                yield _proposal(text, start, end, right, *slips(text[start:end], right, len(right) + 1), "suggested")
        for first, step in enumerate(steps):
            start, cost, worst, count = bounds[first] + (step.text[0] == " "), 0.0, 0.0, 0
            if start > bounds[first] and max(costs[first - 1 : first + 1]) > _SURPRISING:
                yield Proposal(start - 1, start, "", start - 1, start, "space", "space", [Reason("space", {})], {}, 6.0)
            for last in range(first, len(steps)):
                cost, worst, end = cost + costs[last], max(worst, costs[last]), bounds[last + 1]
                count += steps[last].kind != NEXT
                if end - start > _LONGEST or count > _MOST_WORDS:
                    break
                if last > first and min(costs[first], costs[last]) < _EXPECTED:
                    continue
                if worst < _SURPRISING or not _may_be_word(written := text[start:end]) or written.endswith(_CLIPPED):
                    continue
                if len(written) == 1 and written not in _CHOICES and is_hiragana(written):
                    left, right = text[start - 1 : start], text[end : end + 1]
                    yield _proposal(text, start, end, "", *slips(left + written + right, left + right))
                for _, word, penalty, made in sorted(self._affordable(written, cost + slack))[
                    : _MOST * (1 + passage.is_simple)
                ]:
                    yield _proposal(text, start, end, word, penalty, made)

    def _affordable(self, written: str, most: float) -> Iterator[tuple[float, str, float, list[Slip]]]:
        most_slips = min(len(written) // 2 + 1, 4 if has_katakana(written) else 2 + (len(written) > 5))
        for cost, word in self._near(written):
            if cost + LEAST_PENALTY > most:
                break
            penalty, made = slips(written, word, most_slips)
            if cost + penalty > most or (written in _CHOICES and word in _CHOICES and made[0].kind == "misspelling"):
                continue
            if all(slip.name == "look-alike" or not has_kanji(slip.written) for slip in made):
                yield cost + penalty, word, penalty, made


def _proposal(text: str, start: int, end: int, word: str, penalty: float, made: list[Slip], *names: str) -> Proposal:
    kind = made[0].kind
    reasons = [Reason(_message(slip), {"old": slip.written, "new": slip.meant, "before": slip.before}) for slip in made]
    if has_kanji(word) and kind == "misspelling":
        kind, reasons, names = "okurigana", [Reason("okurigana", {})], (*names, "okurigana")
    names += (f"{min(len(made), 3)} slips", *(name for s in made for name in (s.name, f"{s.written} for {s.meant}")))
    features = dict.fromkeys(names, 1.0)
    family = "loanword" if has_katakana(word) else "spelling"
    return Proposal.of(text, start, end, word, kind, family, reasons, features, penalty)


def _message(slip: Slip) -> str:
    if slip.name in MESSAGES or slip.kind != "misspelling":
        return slip.name if slip.name in MESSAGES else slip.kind
    return "changed" if slip.written and slip.meant else "missing" if slip.meant else "extra"
