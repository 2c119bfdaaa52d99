"""What the live page is told about a text. Offsets count UTF-16 units."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from kanaseg.checker.mistake import KINDS, Language, Mistake
from kanaseg.dictionary.word import Word
from kanaseg.errors import KanasegError
from kanaseg.formats.review import review
from kanaseg.segmenter import Segmenter
from kanaseg.text.splitting import sentence_spans
from kanaseg.web.turns import units

_SENSES = 3  # more would bury the likely one


def described(segmenter: Segmenter, text: str, hints: bool, view: str, grade: int | None, **options: Any) -> str:
    """The members of a JSON object: the mistakes, the words that were meant, and the text in the chosen view."""
    places = [*accumulate(map(units, text), initial=0)]
    mistakes, words = [], []
    cells = review(segmenter, text, **options).cells
    for cell in cells:
        for mistake in cell.mistakes:
            place = {"start": places[mistake.start], "end": places[mistake.end]}
            mistakes.append(place | _mistake(mistake, options["language"], hints))
        if not (hints and cell.mistakes):  # its headword would give the answer away
            place = {"start": places[cell.start], "end": places[cell.end]}
            words += [place | _word(word) for word in cell.words if any(map(str.isalnum, word.surface))]
    hidden = [cell.start for cell in cells if cell.mistakes and hints and view in ("kanji", "romaji")]
    viewed: list[tuple[str, str]] = []
    for start, end in sentence_spans(text) if hidden else [(0, len(text))]:
        as_written = bisect_left(hidden, start) < bisect_left(hidden, end)  # converting would also correct it
        viewed += [(text[start:end], "")] if as_written else _viewed(segmenter, text[start:end], view, grade)
    found = {"mistakes": mistakes, "words": words, "view": viewed}
    return json.dumps(found, ensure_ascii=False)[1:-1]


def _mistake(mistake: Mistake, language: Language, hints: bool) -> dict[str, Any]:
    kind = KINDS[mistake.kind]
    answer = {} if hints else {"message": mistake.message, "replacements": mistake.replacements}
    return {"surface": mistake.surface, "group": kind.group, "name": kind.name(language), **answer}


def _word(word: Word) -> dict[str, Any]:
    notes = {"level": word.level, "forms": word.forms, "glosses": word.glosses[:_SENSES]}
    return {"lemma": word.lemma, "reading": word.lemma_reading, **notes}


def _viewed(segmenter: Segmenter, text: str, view: str, grade: int | None) -> Sequence[tuple[str, str]]:
    """Pieces of text, each with what stands over it."""
    if view == "furigana":
        return segmenter.furigana(text)
    if view == "kanji":
        return [(segmenter.to_kanji(text, grade=grade), "")]
    if view == "romaji":
        spaced = segmenter.to_romaji(text)
    elif view == "phrases":
        spaced, end = "", 0
        for span in segmenter.phrase_spans(text):
            spaced += (text[end : span.start] or " " * bool(end)) + span.surface
            end = span.end
        spaced += text[end:]
    else:
        raise KanasegError("the view is none of phrases, furigana, kanji and romaji")
    return [(spaced if spaced[-1:].isspace() else spaced + " ", "")]  # another piece may follow
