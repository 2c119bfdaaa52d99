"""What the lattice says of where a sentence seems to end."""

import re
from itertools import accumulate, pairwise

from kanaseg.model.lexicon import KNOWN, NAT
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import GRAMMAR
from kanaseg.search.sentences import Note
from kanaseg.text.normalise import normalise
from kanaseg.text.script import LETTER, hiragana

_CLEARLY = 2 * NAT
_REACH = 8  # characters on each side of a line break
_BESIDE = 3  # characters: half a word can draw its neighbour into a misspelling
_goes_on = re.compile(rf"(?<={LETTER})(?:\r\n?|\n)({LETTER}{{1,{_REACH}}})").match
_last_letters = re.compile(rf"{LETTER}+\Z").search


def is_bound(lattice: Lattice, before: str, after: str) -> bool:
    """Whether the text begins with a particle or an auxiliary, or else clearly does after `before`."""
    before, after = normalise(before)[0], hiragana(normalise(after)[0])
    if (alone := lattice.best(after)).steps[0].role == GRAMMAR:
        return True
    together = lattice.best(after, before)
    return together.steps[0].role == GRAMMAR and together.cost + _CLEARLY < alone.cost + lattice.best(before).cost


def broken_word(lattice: Lattice, text: str, at: int) -> list[Note]:
    """A note of the word that a line break at this place divides, if there is one."""
    if not ((after := _goes_on(text, at)) and (before := _last_letters(text, max(at - _REACH, 0), at))):
        return []
    steps, size = lattice.best(before[0] + after[1]).steps, len(before[0])
    spans = zip(steps, pairwise(accumulate([len(step.text) for step in steps], initial=-size)), strict=True)
    return [
        Note("broken", at + start - _BESIDE, after.start(1) + end + _BESIDE)
        for step, (start, end) in spans
        if start < 0 < end and step.kind == KNOWN and not step.mistake
    ]
