"""A text as a teacher reads it: the mistakes, and the words that were meant, at their places in what was written."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kanaseg.checker.mistake import Mistake, applied
from kanaseg.dictionary.word import Word
from kanaseg.segmenter import Segmenter


class Cell(NamedTuple):
    """A word, or the words that a mistake ties together. The words' own offsets are in the corrected text."""

    start: int
    end: int
    words: list[Word]
    mistakes: list[Mistake]


class Review(NamedTuple):
    text: str
    cells: list[Cell]


def review(segmenter: Segmenter, text: str, **options: Any) -> Review:
    """`options` are those of `check`."""
    mistakes = segmenter.check(text, **options)
    return Review(text, list(cells(mistakes, segmenter.lookup(applied(text, mistakes)))))


def cells(mistakes: Sequence[Mistake], words: Sequence[Word]) -> Iterator[Cell]:
    """Groups a text's mistakes with the words of the corrected text that they overlap."""
    spans: list[Cell] = [Cell(word.start, word.end, [word], []) for word in words]
    shift = 0
    for mistake in mistakes:
        start, shift = mistake.start + shift, shift + _growth(mistake)
        spans.append(Cell(start, mistake.end + shift, [], [mistake]))
    groups: list[Cell] = []
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        if groups and span.start < (last := groups[-1]).end:
            groups[-1] = Cell(
                last.start, max(last.end, span.end), last.words + span.words, last.mistakes + span.mistakes
            )
        else:
            groups.append(span)
    shift = 0
    for group in groups:
        start, shift = group.start - shift, shift + sum(map(_growth, group.mistakes))
        yield group._replace(start=start, end=group.end - shift)


def _growth(mistake: Mistake) -> int:
    return len(mistake.replacements[0]) - len(mistake.surface)
