"""Divides a sentence into chunks at sure boundaries, so that N paths are spent on one doubt at a time."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from kanaseg.model.lexicon import NEXT
from kanaseg.model.settings import Widths
from kanaseg.search.lattice import BREAKS, Lattice
from kanaseg.search.paths import Chunk, LatticePath
from kanaseg.search.user_words import UserWords

BEST_PATH = Widths(most=1, margin=0, longest=256, shortest=256)
_LOOK_AHEAD = 12  # characters: where a chunk is cut short, its last words are left to the next one
_next_break = re.compile(f"[{BREAKS}]+").search


def chunks(text: str, lattice: Lattice, widths: Widths, words: UserWords | None) -> Iterator[Chunk]:
    """`text` is normalised, and has no space at either end."""
    start, before = 0, None
    most, margin, longest, shortest = widths
    find = finder(lattice, words)
    while start < len(text):
        end = limit = min(start + longest, len(text))
        if end - start > shortest and (found := _next_break(text, start + shortest - 1, limit)):
            end = found.end()
        if words:
            end = words.past_any_word(text, start, end)
        paths = find(text[start:end], most, margin, before.text.lstrip() if before else "")
        if limit <= end < len(text) and text[end - 1] not in BREAKS:
            paths, size = _cut_short(paths)
            end = start + size
        yield Chunk(paths, before)
        start, before = end, paths[0].steps[-1]


def widened(chunk: Chunk, most: int, lattice: Lattice, words: UserWords | None) -> Chunk:
    """The chunk searched again, for this many paths whatever they cost."""
    text = "".join(step.text for step in chunk.paths[0].steps)
    before = chunk.before.text.lstrip() if chunk.before else ""
    return Chunk(finder(lattice, words)(text, most, math.inf, before), chunk.before)


def finder(lattice: Lattice, words: UserWords | None) -> Callable[[str, int, float, str], list[LatticePath]]:
    """`Lattice.paths`, with the user's words if there are any."""
    return partial(words.paths, lattice) if words else lattice.paths


def _cut_short(paths: list[LatticePath]) -> tuple[list[LatticePath], int]:
    """End a chunk that no break ended, where most of its paths agree."""
    ends = [{end: count for count, end in enumerate(accumulate(len(s.text) for s in path.steps), 1)} for path in paths]
    best, size = paths[0].steps, max(ends[0])
    inner = [end for end, count in ends[0].items() if end <= size - _LOOK_AHEAD and best[count].kind != NEXT]
    cut = max(inner, key=lambda end: (end > size // 3, sum(end in other for other in ends), end), default=size)
    kept: dict[tuple[str, ...], LatticePath] = {}
    for path, counts in zip(paths, ends, strict=True):
        if cut in counts:
            steps = path.steps[: counts[cut]]
            kept.setdefault(tuple(step.key for step in steps), LatticePath(path.cost, steps))
    return list(kept.values()), cut
