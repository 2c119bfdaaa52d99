"""Ruby in brackets: 食(た)べた and 美《うつく》しい are searched without it, for the paths that read as it says."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from kanaseg.model.model import Model
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, LatticePath, Step
from kanaseg.search.sentences import Note
from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, hiragana, unvoiced
from kanaseg.text.spelling import Edit, Spelling

_KANA = f"[{HIRAGANA}{KATAKANA}ー]{{1,32}}"
_RUBY = re.compile(rf"([{KANJI}ヶ]{{1,12}})(?:\(({_KANA})\)|《({_KANA})》)(?=([{HIRAGANA}]{{0,3}}))")
_PATHS = 24  # that are tried for a reading
_KANA_EACH = 4  # the most that a kanji is read with


class _Ruby(NamedTuple):
    start: int  # of its kanji, in a chunk
    end: int
    reading: str


class RubyReader:
    def __init__(self, model: Model, lattice: Lattice) -> None:
        self._reading, self._lattice = model.lexicon.reading, lattice
        self._covered = lru_cache(1 << 12)(self._kanji_covered)

    def lifted(self, spelling: Spelling, start: int) -> tuple[Spelling, list[Note]]:
        """The text without its ruby, and the ruby. Round brackets may hold anything, so theirs must suit the kanji."""
        edits, found, at = [], [], spelling.offsets
        for match in _RUBY.finditer(spelling.text):
            kanji, reading = match[1], hiragana(match[2] or match[3])
            if size := self._covered(kanji, reading, match[4]) or (match[3] and len(kanji)):
                found.append(Note("ruby", start + at[match.end(1) - size], start + at[match.end()], reading))
                edits.append(Edit(match.end(1), match.end(), ""))
        return spelling.edited(edits), found

    def obeyed(
        self,
        chunks: Iterable[Chunk],
        spelling: Spelling,
        base: int,
        notes: list[Note],
        widen: Callable[[Chunk, int], Chunk],
    ) -> Iterator[Chunk]:
        """Each chunk with only the paths that read as its ruby says. Where none does, the kanji become one word."""
        place, end = partial(bisect_left, spelling.offsets), 0
        waiting = deque(_Ruby(place(note.start - base), place(note.end - base), note.reading) for note in notes)
        for chunk in chunks:
            start, end = end, end + sum(len(step.text) for step in chunk.paths[0].steps)
            own, paths = [], chunk.paths
            while waiting and waiting[0].end <= end:
                first, last, reading = waiting.popleft()
                own.append(_Ruby(first - start, last - start, reading))
            if all(self._unread(path, own) for path in paths):
                paths = [min(widen(chunk, _PATHS).paths, key=lambda path: len(self._unread(path, own)))]
                for ruby in self._unread(paths[0], own):
                    paths = [_joined(paths[0], ruby)]
            yield Chunk([path for path in paths if not self._unread(path, own)] or paths, chunk.before)

    def _kanji_covered(self, kanji: str, reading: str, following: str) -> int:
        """How many of the last kanji the reading belongs to. For a name, it is enough that it begins as they can."""
        partly = 0
        for size in range(len(kanji), 0, -1):
            for path in self._lattice.paths(kanji[-size:] + following, _PATHS, 30):
                read = unvoiced("".join(self._reading(step.entry) for step in path.steps))
                if read == unvoiced(reading + following):
                    return size
                if read[:2] == unvoiced(reading + following)[:2] and len(reading) <= _KANA_EACH * size:
                    partly = partly or size
        return partly

    def _unread(self, path: LatticePath, rubies: list[_Ruby]) -> list[_Ruby]:
        readings = (
            "".join(self._reading(step.entry) for step in path.steps[_over(path.steps, ruby)]) for ruby in rubies
        )
        return [
            ruby for ruby, read in zip(rubies, readings, strict=True) if unvoiced(ruby.reading) not in unvoiced(read)
        ]


def _over(steps: list[Step], ruby: _Ruby) -> slice:
    spans = pairwise(accumulate([len(step.text) for step in steps], initial=0))
    places = [at for at, (start, end) in enumerate(spans) if start < ruby.end and ruby.start < end]
    return slice(places[0], places[-1] + 1)


def _joined(path: LatticePath, ruby: _Ruby) -> LatticePath:
    steps = path.steps[:]
    over = _over(steps, ruby)
    steps[over] = [steps[over][-1].spelt("".join(step.text for step in steps[over]))]
    return LatticePath(path.cost, steps)
