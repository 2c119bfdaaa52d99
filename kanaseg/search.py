"""Divides a sentence into stretches at sure boundaries, so that N paths are spent on one doubt at a time."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from kanaseg.lattice import BREAKS, Lattice, Node, Route
from kanaseg.lexicon import FIRST, NEXT
from kanaseg.user_words import UserWords

Stretch = list[Route]  # the paths through one part of a sentence, the cheapest first
_LOOK_AHEAD = 12  # characters: where a stretch is cut short, its last words are left to the next one


class Search(NamedTuple):
    most: int  # paths for a stretch
    margin: float = math.inf  # nats that a path may cost beyond the best
    longest: int = 256  # characters in a stretch
    shortest: int = 256  # from this many on, a stretch ends at the next punctuation or を


_next_break = re.compile(f"[{BREAKS}]+").search


def stretches(text: str, lattice: Lattice, search: Search, words: UserWords | None) -> Iterator[Stretch]:
    """`text` is normalised, and has no space at either end."""
    start, before = 0, ""
    most, margin, longest, shortest = search
    find = finder(lattice, words)
    while start < len(text):
        end = limit = min(start + longest, len(text))
        if end - start > shortest and (found := _next_break(text, start + shortest - 1, limit)):
            end = found.end()
        if words:
            end = words.past_any_word(text, start, end)
        paths = find(text[start:end], most, margin, before)
        if limit <= end < len(text) and text[end - 1] not in BREAKS:
            paths, size = _cut_short(paths)
            end = start + size
        start, before = end, paths[0][1][-1].text.lstrip()  # before the caller can reorder the paths
        yield paths


def finder(lattice: Lattice, words: UserWords | None) -> Callable[[str, int, float, str], Stretch]:
    """`Lattice.paths`, with the user's words if there are any."""
    return partial(words.paths, lattice) if words else lattice.paths


def _cut_short(paths: Stretch) -> tuple[Stretch, int]:
    """End a stretch that no break ended, where most of its paths agree."""
    ends = [{end: count for count, end in enumerate(accumulate(len(n.text) for n in nodes), 1)} for _, nodes in paths]
    best, size = paths[0][1], max(ends[0])
    inner = [end for end, count in ends[0].items() if end <= size - _LOOK_AHEAD and best[count].kind != NEXT]
    cut = max(inner, key=lambda end: (end > size // 3, sum(end in other for other in ends), end), default=size)
    kept: dict[tuple[str, ...], Route] = {}
    for (cost, nodes), counts in zip(paths, ends, strict=True):
        if cut in counts:
            nodes = nodes[: counts[cut]]
            kept.setdefault(tuple(node.line for node in nodes), (cost, nodes))
    return list(kept.values()), cut


def word_starts(nodes: list[Node]) -> list[int]:
    """Each word's first step. Only an unknown word has more than one."""
    return [
        at
        for at, node in enumerate(nodes)
        if node.kind != NEXT or not at or nodes[at - 1].kind not in (FIRST, NEXT) or node.text[0] == " "
    ]


def words_of(nodes: list[Node]) -> list[Node]:
    """The path with the pieces of each unknown word joined. A word's text keeps the space before it."""
    if NEXT not in [node.kind for node in nodes]:
        return nodes
    return [
        nodes[start] if end == start + 1 else nodes[start].spelling("".join([node.text for node in nodes[start:end]]))
        for start, end in pairwise([*word_starts(nodes), len(nodes)])
    ]
