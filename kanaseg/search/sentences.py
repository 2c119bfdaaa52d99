"""A sentence with the paths through it, and the way back to the user's own characters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, Step, words_of

LONGEST = 1000  # characters. A longer sentence comes in parts, which bounds the memory that any step needs.


class Note(NamedTuple):
    """What the way of writing says of the words in a span of the user's text."""

    kind: Literal["ruby", "spoken", "by sound", "broken"]
    start: int
    end: int
    reading: str = ""


@dataclass(slots=True, eq=False)
class Sentence:
    source: str  # as the user wrote it
    start: int  # of the source, in the user's text
    # Where in the source each character that the paths spell is; None if they spell the source itself.
    offsets: Sequence[int] | None
    chunks: list[Chunk]
    kanji: float  # its share of the characters
    spaced: bool
    lattice: Lattice  # that found the paths
    notes: Sequence[Note]

    def with_chunks(self, chunks: list[Chunk]) -> "Sentence":
        return Sentence(
            self.source, self.start, self.offsets, chunks, self.kanji, self.spaced, self.lattice, self.notes
        )

    def steps(self) -> list[Step]:
        """Those of each chunk's best path."""
        steps: list[Step] = []
        for chunk in self.chunks:
            steps += chunk.paths[0].steps
        return steps

    def spans(self, words: list[Step]) -> Iterable[tuple[int, int]]:
        """Where each word is in the source. The ー of ō has no character of its own, so a span can be empty."""
        ends = pairwise(accumulate([len(word.text) for word in words], initial=0))
        if (at := self.offsets) is None or (isinstance(at, range) and not self.spaced):
            return ends
        spans = ((at[a + (word.text[0] == " ")], at[b]) for word, (a, b) in zip(words, ends, strict=True))
        return [(start, start + len(self.source[start:end].rstrip())) for start, end in spans]

    def surfaces(self) -> list[str]:
        words = words_of(self.steps())
        if self.offsets is None:
            return [word.text for word in words]
        return [self.source[start:end] for start, end in self.spans(words) if start < end]

    def in_parts(self, chunks: Iterable[Chunk]) -> Iterator["Sentence"]:
        """A long sentence, as its chunks are found."""
        offsets, part = self.offsets or range(len(self.source) + 1), []
        first = last = noted = 0
        for chunk in chunks:
            part.append(chunk)
            last += sum(len(step.text) for step in chunk.paths[0].steps)
            if last - first >= LONGEST or last == len(offsets) - 1:
                start, end = offsets[first], offsets[last]
                own = [offset - start for offset in offsets[first : last + 1]]
                notes = []
                while noted < len(self.notes) and self.notes[noted].start < self.start + end:
                    notes.append(self.notes[noted])
                    noted += 1
                source = self.source[start:end]
                yield Sentence(source, self.start + start, own, part, self.kanji, self.spaced, self.lattice, notes)
                part, first = [], last
