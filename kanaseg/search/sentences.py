"""A text as sentences, each with the paths through it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from kanaseg.model.lexicon import NAT
from kanaseg.model.settings import Widths
from kanaseg.search.chunks import chunks, finder
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import GRAMMAR, Chunk, Step, words_of
from kanaseg.search.user_words import UserWords
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_hiragana, has_kanji, hiragana, kanji_in
from kanaseg.text.splitting import sentence_spans

LONGEST = 1000  # characters. A longer sentence comes in parts, which bounds the memory that any step needs.
_CLEARLY = 2 * NAT


@dataclass(slots=True, eq=False)
class Sentence:
    source: str  # as the user wrote it
    start: int  # of the source, in the user's text
    # Where in the source each character that the paths spell is; None if they spell the source itself.
    offsets: Sequence[int] | None
    chunks: list[Chunk]
    kanji: float  # its share of the characters
    spaced: bool

    def with_chunks(self, chunks: list[Chunk]) -> "Sentence":
        return Sentence(self.source, self.start, self.offsets, chunks, self.kanji, self.spaced)

    def steps(self) -> list[Step]:
        """Those of each chunk's best path."""
        steps: list[Step] = []
        for chunk in self.chunks:
            steps += chunk.paths[0].steps
        return steps

    def spans(self, words: list[Step]) -> Iterator[tuple[int, int]]:
        """Where each word is in the source."""
        ends = accumulate([len(word.text) for word in words], initial=0)
        if self.offsets is None or (len(self.offsets) > len(self.source) and not self.spaced):
            return pairwise(ends)
        at = self.offsets
        return ((at[a + (word.text[0] == " ")], at[b]) for word, (a, b) in zip(words, pairwise(ends), strict=True))

    def surfaces(self) -> list[str]:
        words = words_of(self.steps())
        if self.offsets is None:
            return [word.text for word in words]
        return [self.source[start:end] for start, end in self.spans(words)]


@dataclass(frozen=True)
class Search:
    lattice: Lattice
    widths: Widths
    user_words: UserWords | None = None

    def sentences(self, text: str) -> Iterator[Sentence]:
        for start, end in sentence_spans(text, self._is_bound):
            source = text[start:end].lstrip()
            start = end - len(source)
            if not (source := source.rstrip()):
                continue
            normal, offsets = normalise(source)
            kanji = len(kanji_in(normal)) / len(normal) if has_kanji(normal) else 0.0
            if not has_hiragana(normal):  # katakana is evidence of a loanword only beside hiragana
                normal, kanji = hiragana(normal), 0.0
            found, spaced = [*chunks(normal, self.lattice, self.widths, self.user_words)], " " in normal
            if len(normal) <= LONGEST:
                yield Sentence(source, start, offsets if spaced or normal != source else None, found, kanji, spaced)
            else:
                yield from _in_parts(Sentence(source, start, offsets, found, kanji, spaced), offsets)

    def widened(self, chunk: Chunk, most: int) -> Chunk:
        """The chunk searched again, for this many paths whatever they cost."""
        text = "".join(step.text for step in chunk.paths[0].steps)
        before = chunk.before.text.lstrip() if chunk.before else ""
        return Chunk(finder(self.lattice, self.user_words)(text, most, math.inf, before), chunk.before)

    def _is_bound(self, before: str, after: str) -> bool:
        """Whether the text begins with a particle or an auxiliary, or else clearly does after `before`."""
        before, after, best = normalise(before)[0], hiragana(normalise(after)[0]), self.lattice.best
        if (alone := best(after)).steps[0].role == GRAMMAR:
            return True
        together = best(after, before)
        return together.steps[0].role == GRAMMAR and together.cost + _CLEARLY < alone.cost + best(before).cost


def _in_parts(whole: Sentence, offsets: Sequence[int]) -> Iterator[Sentence]:
    part: list[Chunk] = []
    first = last = 0
    for chunk in whole.chunks:
        part.append(chunk)
        last += sum(len(step.text) for step in chunk.paths[0].steps)
        if last - first >= LONGEST or last == len(offsets) - 1:
            start, end = offsets[first], offsets[last]
            own = [offset - start for offset in offsets[first : last + 1]]
            yield Sentence(whole.source[start:end], whole.start + start, own, part, whole.kanji, whole.spaced)
            part, first = [], last
