"""A text as sentences, each with the paths through it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from kanaseg.lattice import GRAMMAR, Lattice, Node
from kanaseg.lexicon import NAT
from kanaseg.normalise import normalise, sentence_spans
from kanaseg.script import has_hiragana, has_kanji, hiragana, kanji_in
from kanaseg.search import Search, Stretch, stretches, words_of
from kanaseg.user_words import UserWords

_CLEARLY = 2 * NAT
LONGEST = 1000  # characters. A longer sentence comes in parts, which bounds the memory that any step needs.


class Sentence(NamedTuple):
    source: str  # as the user wrote it
    start: int  # of the source, in the user's text
    # Where in the source each character that the paths spell is; None if they spell the source itself.
    offsets: Sequence[int] | None
    stretches: list[Stretch]
    kanji: float  # its share of the characters
    spaced: bool

    def path(self) -> list[Node]:
        nodes: list[Node] = []
        for paths in self.stretches:
            nodes += paths[0][1]
        return nodes

    def spans(self, words: list[Node]) -> Iterator[tuple[int, int]]:
        """Where each word is in the source."""
        ends = accumulate([len(word.text) for word in words], initial=0)
        if self.offsets is None or (len(self.offsets) > len(self.source) and not self.spaced):
            return pairwise(ends)
        at = self.offsets
        return ((at[a + (word.text[0] == " ")], at[b]) for word, (a, b) in zip(words, pairwise(ends), strict=True))

    def surfaces(self) -> list[str]:
        words = words_of(self.path())
        if self.offsets is None:
            return [word.text for word in words]
        return [self.source[start:end] for start, end in self.spans(words)]


def sentences(text: str, lattice: Lattice, search: Search, words: UserWords | None) -> Iterator[Sentence]:
    for start, end in sentence_spans(text, partial(_is_bound, lattice)):
        source = text[start:end].lstrip()
        start = end - len(source)
        if not (source := source.rstrip()):
            continue
        normal, offsets = normalise(source)
        kanji = len(kanji_in(normal)) / len(normal) if has_kanji(normal) else 0.0
        if not has_hiragana(normal):  # katakana is evidence of a loanword only beside hiragana
            normal, kanji = hiragana(normal), 0.0
        found = stretches(normal, lattice, search, words)
        spaced = " " in normal
        if len(normal) <= LONGEST:
            yield Sentence(source, start, offsets if spaced or normal != source else None, list(found), kanji, spaced)
            continue
        part: list[Stretch] = []
        first = last = 0
        for paths in found:
            part.append(paths)
            last += sum(len(node.text) for node in paths[0][1])
            if last - first >= LONGEST or last == len(normal):
                own = [offset - offsets[first] for offset in offsets[first : last + 1]]
                yield Sentence(source[offsets[first] : offsets[last]], start + offsets[first], own, part, kanji, spaced)
                part, first = [], last


def _is_bound(lattice: Lattice, before: str, after: str) -> bool:
    """Whether the text begins with a particle or an auxiliary, or else clearly does after `before`."""
    before, after = normalise(before)[0], hiragana(normalise(after)[0])
    [(alone, nodes)] = lattice.paths(after, 1, 0)
    if nodes[0].role == GRAMMAR:
        return True
    [(together, nodes)] = lattice.paths(after, 1, 0, before)
    return nodes[0].role == GRAMMAR and together + _CLEARLY < alone + lattice.paths(before, 1, 0)[0][0]
