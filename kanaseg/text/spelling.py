"""A text respelt for the dictionary, which still knows where each character came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    new: str


class Spelling(NamedTuple):
    text: str
    offsets: Sequence[int]  # where each character starts in the source, and where the last ends

    @classmethod
    def of(cls, source: str) -> "Spelling":
        return cls(source, range(len(source) + 1))

    def edited(self, edits: Iterable[Edit]) -> "Spelling":
        """The edits are in order. What one removes joins the character before it."""
        parts: list[str] = []
        offsets: list[int] = []
        done = 0
        for start, end, new in edits:
            parts += self.text[done:start], new
            offsets += self.offsets[done:start]
            offsets += [self.offsets[min(start + at, end)] for at in range(len(new))]
            done = end
        return Spelling("".join(parts) + self.text[done:], [*offsets, *self.offsets[done:]]) if parts else self

    def substituted(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Spelling":
        return self.edited(Edit(*match.span(), new(match)) for match in pattern.finditer(self.text))
