"""Proposes a common word for the words that surprise the LSTMs."""

import re
from collections.abc import Iterator

from kanaseg.checker.gaps import FILLERS
from kanaseg.checker.messages import MESSAGES
from kanaseg.checker.near_words import NearWords
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.checker.slips import Slip, slips
from kanaseg.model.lexicon import NEXT
from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, has_kanji, has_katakana, is_hiragana, is_katakana

_SURPRISING = 6.5  # nats: a misspelling holds a word that costs at least this
_SLACK = 4.0  # nats that context can make a word cheaper than it is alone
_LONGEST, _MOST_WORDS = 12, 5
_may_be_word = re.compile(f"[{KANJI}]*[{HIRAGANA}ー]*|[^ ]*[{KATAKANA}][^ ]*").fullmatch
_is_kana = re.compile(f"[{HIRAGANA}{KATAKANA}ー]*").fullmatch
_CHOICES = "", *FILLERS  # which of these to use is no matter of spelling


def proposals(passage: Passage, words: NearWords) -> Iterator[Proposal]:
    text, bounds, costs, steps = passage.text, passage.bounds, passage.costs, passage.steps
    for token, (start, end) in zip(passage.tokens, passage.spans, strict=True):
        if token.suggestion and (token.kanji == token.suggestion or not has_katakana(token.surface)):
            made = slips(text[start:end], token.suggestion)
            yield _proposal(text, start, end, token.suggestion, made, 0.0, {"suggested": 1.0})
    for first, step in enumerate(steps):
        start, cost, worst, count = bounds[first] + (step.text[0] == " "), 0.0, 0.0, 0
        if step.text[0] == " " and first and max(costs[first - 1 : first + 1]) > _SURPRISING:
            yield Proposal(start - 1, start, "", start - 1, start, "space", "space", [Reason("space", {})], {}, 6.0)
        for last in range(first, len(steps)):
            cost, worst, end = cost + costs[last], max(worst, costs[last]), bounds[last + 1]
            count += steps[last].kind != NEXT
            if end - start > _LONGEST or count > _MOST_WORDS or " " in (written := text[start:end]):
                break
            if worst < _SURPRISING or not _may_be_word(written) or _parts_katakana(text, start, end):
                continue
            if len(written) == 1 and written not in _CHOICES and is_hiragana(written):
                made = slips(text[max(start - 1, 0) : end + 1], text[max(start - 1, 0) : start] + text[end : end + 1])
                yield _proposal(text, start, end, "", made, made[0].penalty, {"dropped": 1.0})
            for total, word, made, penalty in words.near(written):
                if total > cost + _SLACK:
                    break
                if _is_spelling(written, word, made):
                    yield _proposal(text, start, end, word, made, penalty, {})


def _parts_katakana(text: str, start: int, end: int) -> bool:
    """Whether a short span is only part of a run of katakana, which it would seldom pay to mend."""
    cut = is_katakana(text[start - 1 : start + 1] if start else "") or (
        end < len(text) and is_katakana(text[end - 1 : end + 1])
    )
    return bool(cut) and end - start < 3


def _is_spelling(written: str, word: str, made: list[Slip]) -> bool:
    if written in _CHOICES and word in _CHOICES and made[0].kind == "misspelling":
        return False
    return all(slip.kind == "look-alike" or _is_kana(slip.written + slip.meant) for slip in made)


def _message(slip: Slip) -> str:
    if slip.kind != "misspelling":
        return slip.name if slip.name in MESSAGES else slip.kind
    return (
        "swapped" if slip.name == "swapped" else "missing" if not slip.written else "changed" if slip.meant else "extra"
    )


def _proposal(
    text: str, start: int, end: int, word: str, made: list[Slip], penalty: float, features: dict[str, float]
) -> Proposal:
    family = "loanword" if has_katakana(word) else "spelling"
    reasons = [Reason(_message(slip), {"old": slip.written, "new": slip.meant, "before": slip.before}) for slip in made]
    kind = made[0].kind
    if has_kanji(word) and kind == "misspelling":
        kind, reasons = "okurigana", [Reason("okurigana", {})]
    for slip in made:
        features[slip.name] = features.get(slip.name, 0.0) + 1
    features[f"{min(len(made), 3)} slips"] = 1.0
    return Proposal.of(text, start, end, word, kind, family, reasons, features, penalty)
