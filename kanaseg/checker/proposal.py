"""A change that may put a mistake right, and what is known for and against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kanaseg.search.paths import Step


class Reason(NamedTuple):
    """A message's name, and what fills its blanks."""

    name: str
    blanks: Mapping[str, str]


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many items two sequences share at their start, and then at their end."""
    head, tail, size = 0, 0, min(len(one), len(other))
    while head < size and one[head] == other[head]:
        head += 1
    while head + tail < size and one[~tail] == other[~tail]:
        tail += 1
    return head, tail


@dataclass(slots=True, eq=False)
class Proposal:
    """`new` in place of a passage's `text[start:end]`, which is as short as it can be."""

    start: int
    end: int
    new: str
    first: int  # where the whole word starts and ends: what is underlined
    last: int
    kind: str
    family: str  # which of the judge's weights apply
    reasons: list[Reason]
    features: dict[str, float]
    penalty: float = 0.0  # nats that the change must gain to be worth weighing
    stem: str = ""  # the kind of stem that must start at `first` once the change is made
    steps: list[Step] = field(default_factory=list)  # the changed text's path, from `offset` on
    offset: int = 0

    @classmethod
    def of(
        cls,
        text: str,
        first: int,
        last: int,
        word: str,
        kind: str,
        family: str,
        reasons: list[Reason],
        features: dict[str, float],
        penalty: float = 0.0,
        stem: str = "",
    ) -> "Proposal":
        """`word` in place of `text[first:last]`."""
        head, tail = shared_ends(text[first:last], word)
        new = word[head : len(word) - tail]
        return cls(first + head, last - tail, new, first, last, kind, family, reasons, features, penalty, stem)
