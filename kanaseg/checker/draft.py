"""A sentence that is being put right, one round of changes after another."""

from dataclasses import dataclass
from typing import NamedTuple

from kanaseg.checker.messages import message
from kanaseg.checker.mistake import Language, Mistake
from kanaseg.checker.proposal import Reason


class Edit(NamedTuple):
    start: int
    end: int
    new: str


@dataclass
class Change:
    """An edit that the judge has accepted, within the word from `first` to `last`."""

    edit: Edit
    first: int
    last: int
    kind: str
    confidence: float
    reasons: list[Reason]
    others: list[Edit]  # the next best


class Draft:
    def __init__(self, source: str, start: int) -> None:
        """`source` starts at `start` in the user's text."""
        self.text = self._source = source
        self._start = start
        self._pieces = list(source)  # what each of the source's characters has become
        self._changes: list[Change] = []  # by their places in the source

    def apply(self, changes: list[Change]) -> None:
        """The changes are placed in `text`, and their edits do not overlap."""
        owners = [(at, inner) for at, piece in enumerate(self._pieces) for inner in range(len(piece))]
        for change in sorted(changes, key=lambda change: change.edit, reverse=True):
            start, end, new = change.edit
            for at, inner in reversed(owners[start:end]):
                self._pieces[at] = self._pieces[at][:inner] + self._pieces[at][inner + 1 :]
            behind = start == end > change.first  # an addition stays within the word
            at, inner = owners[start - behind]
            self._pieces[at] = self._pieces[at][: inner + behind] + new + self._pieces[at][inner + behind :]
            first, last = owners[change.first][0], owners[change.last - 1][0] + 1
            word = self.text[change.first : change.last]
            change.others = [
                Edit(first, last, word[: a - change.first] + other + word[b - change.first :])
                for a, b, other in change.others
                if change.first <= a <= b <= change.last
            ]
            change.first, change.last = first, last
            self._changes.append(change)
        self.text = "".join(self._pieces)

    def mistakes(self, language: Language) -> list[Mistake]:
        """Changes to one word make one mistake."""
        merged: list[Change] = []
        for change in sorted(self._changes, key=lambda change: change.first):
            if merged and change.first < (one := merged[-1]).last:
                one.last, one.confidence = max(one.last, change.last), min(one.confidence, change.confidence)
                one.reasons, one.others = one.reasons + change.reasons, []
            else:
                merged.append(change)
        found = []
        for c in merged:
            wrong, right = self._source[c.first : c.last], "".join(self._pieces[c.first : c.last])
            if wrong != right:
                replacements = tuple(dict.fromkeys([right, *(edit.new for edit in c.others)]))
                start, said = self._start + c.first, message(c.reasons, wrong, right, language)
                found.append(
                    Mistake(start, start + len(wrong), wrong, replacements, c.kind, round(c.confidence, 3), said)
                )
        return found
