"""Ruby in brackets: 食(た)べた and 美《うつく》しい are searched without it, for the paths that read as it says."""

import math
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from kanaseg.grammar.numbers import in_kanji
from kanaseg.model.model import Model
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import Chunk, LatticePath, Step
from kanaseg.search.sentences import Note
from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, has_kanji, hiragana, unvoiced
from kanaseg.text.spelling import Edit, Spelling

_KANA = f"[{HIRAGANA}{KATAKANA}ー]{{1,32}}"
_RUBY = re.compile(rf"(?:\(({_KANA})\)|《({_KANA})》)(?=([{HIRAGANA}]{{0,3}}))")
_base = re.compile(rf"[おご]?[{KANJI}{KATAKANA}0-9]+\Z").search
_NOT_KANJI = re.compile(f"[^{KANJI}ヶ]")
_NUMBER = re.compile("[0-9]{1,4}")
_OKURIGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))
_LONGEST = 12  # characters under one ruby
_PATHS = 24  # that are tried for a reading
_KANA_EACH = 4  # the most that a kanji is read with


class _Ruby(NamedTuple):
    start: int  # of its kanji, in a chunk
    end: int
    reading: str


class RubyReader:
    def __init__(self, model: Model, lattice: Lattice) -> None:
        self._lexicon, self._lattice = model.lexicon, lattice
        self._covered = lru_cache(1 << 12)(self._characters_covered)

    def lifted(self, spelling: Spelling, start: int) -> tuple[Spelling, list[Note]]:
        """The text without its ruby, and the ruby. Round brackets may hold anything, so theirs must suit the kanji."""
        edits, found, at = [], [], spelling.offsets
        for match in _RUBY.finditer(spelling.text):
            reading, end = hiragana(match[1] or match[2]), match.start()
            if not (base := _base(spelling.text, max(end - _LONGEST, 0), end)):
                continue
            if size := self._covered(base[0], reading, match[3]) or (match[2] and len(_NOT_KANJI.split(base[0])[-1])):
                found.append(Note("ruby", start + at[end - size], start + at[match.end()], reading))
                edits.append(Edit(end, match.end(), ""))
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

    def _characters_covered(self, before: str, reading: str, following: str) -> int:
        """How many of the last characters the reading belongs to. A name need only begin as they can."""
        wanted, partly = unvoiced(reading + following), 0
        for size in range(len(before), 0, -1):
            base = before[-size:]
            if not has_kanji(base) or (base[0].isdigit() and before[-size - 1 : -size].isdigit()):
                continue
            spelt = _NUMBER.sub(lambda digits: in_kanji(int(digits[0])), base) + following
            reads = [unvoiced(self._read(path.steps)) for path in self._lattice.paths(spelt, _PATHS, math.inf)]
            if wanted in reads or (size > 1 and hiragana(base[0]) + wanted in reads):  # お腹(なか)
                return size - (wanted not in reads)
            if has_kanji(base[0]) and len(reading) <= _KANA_EACH * size and any(r[:2] == wanted[:2] for r in reads):
                partly = partly or size
        return partly or self._as_a_word(before, reading)

    def _as_a_word(self, before: str, reading: str) -> int:
        """The lattice lacks rare kanji spellings, but the word that is read so may have them: 群(むれ)."""
        entries = (
            path.steps[0].entry for path in self._lattice.paths(reading, _PATHS, math.inf) if len(path.steps) == 1
        )
        stems = (word.kanji.rstrip(_OKURIGANA) for entry in entries for word in self._lexicon.words(entry))
        return max((len(stem) for stem in stems if has_kanji(stem) and before.endswith(stem)), default=0)

    def _read(self, steps: list[Step]) -> str:
        return "".join(self._lexicon.reading(step.entry) for step in steps)

    def _unread(self, path: LatticePath, rubies: list[_Ruby]) -> list[_Ruby]:
        steps = path.steps
        return [
            ruby for ruby in rubies if unvoiced(ruby.reading) not in unvoiced(self._read(steps[_over(steps, ruby)]))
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
