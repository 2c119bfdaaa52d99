"""A sentence that is being put right, one round of changes after another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from kanaseg.checker.messages import message
from kanaseg.checker.mistake import KINDS, Language, Mistake
from kanaseg.checker.proposal import Reason

Account = tuple[str, list[Reason]]  # a kind of mistake, and what explains it


class Edit(NamedTuple):
    start: int
    end: int
    new: str


@dataclass(eq=False)
class Change:
    """An edit that the judge has accepted, within the word from `first` to `last`."""

    edit: Edit
    first: int
    last: int
    confidence: float
    accounts: list[Account]  # the likeliest first
    others: list[Edit]  # the next best


class Draft:
    def __init__(self, source: str, start: int) -> None:
        """`source` starts at `start` in the user's text."""
        self.text = self._source = source
        self._start = start
        self.words = {""}  # the spellings and headwords that `text` has been read with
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

    def mistakes(self, language: Language) -> Iterator[Mistake]:
        """Changes to one word make one mistake."""
        groups: list[list[Change]] = []
        for change in sorted(self._changes, key=lambda change: change.first):
            if not groups or change.first >= max(other.last for other in groups[-1]):
                groups.append([])
            groups[-1].append(change)
        for group in groups:
            first, last = group[0].first, max(change.last for change in group)
            wrong, right = self._source[first:last], "".join(self._pieces[first:last])
            *earlier, latest = (self._account(change) for change in sorted(group, key=self._changes.index))
            if latest[0] == "conjugation":  # an earlier guess at the form has been overruled
                earlier = [(kind, reasons) for kind, reasons in earlier if KINDS[kind].group != "grammar"]
            kinds, reasons = zip(*earlier, latest, strict=True)
            replacements = tuple(dict.fromkeys([right, *(edit.new for edit in group[0].others if len(group) == 1)]))
            start, confidence = self._start + first, round(min(change.confidence for change in group), 3)
            if wrong != right:
                said = message([*chain(*reasons)], right, language)
                yield Mistake(start, start + len(wrong), wrong, replacements, kinds[0], confidence, said)

    def _account(self, change: Change) -> Account:
        """The first that speaks of no word but those which the sentence turned out to have: いって is not from いる."""
        true = (a for a in change.accounts if all(r.blanks.get("word", "") in self.words for r in a[1]))
        return next(true, change.accounts[0])
