"""One pupil's sheet in the report.

Notes on the words are attributes that the style sheet draws, so the sheet's own text is the pupil's text.
"""

import html
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kanaseg.checker.mistake import KINDS, Language, Mistake
from kanaseg.conversion.kana import pairs
from kanaseg.dictionary.word import LEVELS, Word
from kanaseg.formats.lines import ruby_markup
from kanaseg.formats.review import Cell, Review
from kanaseg.grammar import tags
from kanaseg.grammar.phrases import phrase_starts
from kanaseg.text.script import hiragana

_DOUBTFUL = 0.8  # a cut with less confidence than this is boxed
# A part of speech's class in the style sheet, its mark on the page, and its tags. The first that a word has counts.
_PARTS = {
    "verb": ("動", (tags.VERB,)),
    "adjective": ("形", (tags.ADJECTIVE, tags.NA_ADJECTIVE)),
    "noun": ("名", (tags.NOUN, tags.PRONOUN)),
    "adverb": ("副", (tags.ADVERB,)),
    "other": ("他", (tags.DETERMINER, tags.CONJUNCTION, tags.INTERJECTION)),
    "auxiliary": ("助動", (tags.AUXILIARY,)),
    "particle": ("助", (tags.PARTICLE,)),
    "affix": ("接辞", (tags.PREFIX, tags.SUFFIX)),
}
_GRAMMAR = "auxiliary", "particle", "affix", ""
_CONTROLS = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"}  # HTML cannot hold them


class Style(NamedTuple):
    language: Language
    hints: bool  # show where a mistake is and of what kind, but not the answer
    labels: Mapping[str, str]


class Sheet:
    """Iterate over it for its markup, after which it knows its mistakes. The reviews' texts add up to the pupil's."""

    def __init__(self, name: str, reviews: Iterable[Review], style: Style) -> None:
        self.name, self._reviews, self._style = name, reviews, style
        self.mistakes: list[Mistake] = []
        self._vocabulary: Counter[tuple[str | None, str, str]] = Counter()  # level, reading and headword

    def __iter__(self) -> Iterator[str]:
        labels, written = self._style.labels, False
        key = "".join(
            f'<span class="{part}"><b>{mark}</b> {labels[part]}</span> ' for part, (mark, _) in _PARTS.items()
        )
        yield f"<h1>{escape(self.name)}</h1>\n"
        yield f'<p class="key">{key}<span class="doubtful">{labels["doubtful"]}</span></p>\n'
        yield '<div class="text" lang="ja"><p>'
        for review in self._reviews:
            written |= bool(review.cells)
            yield "".join(self._text(review))
        yield "</p></div>\n"
        if self.mistakes:
            yield f'<h2>{labels["notes"]}</h2>\n<ol class="notes">\n{"".join(map(self._note, self.mistakes))}</ol>\n'
        else:
            yield f'<p class="none">{labels["none" if written else "empty"]}</p>\n'
        if self._vocabulary:
            yield f'<h2>{labels["vocabulary"]}</h2>\n<table class="vocabulary">\n{"".join(self._levels())}</table>\n'

    def _text(self, review: Review) -> Iterator[str]:
        tokens = [token for cell in review.cells for word in cell.words for token in word.tokens]
        starts = {token.start for token, new in zip(tokens, phrase_starts(tokens), strict=True) if new}
        end = 0
        for cell in review.cells:
            gap = review.text[end : cell.start]
            begins = bool(gap or not end or (cell.words and cell.words[0].start in starts))
            if begins:
                yield "</span>" * bool(end) + _gap(gap or " " * bool(end)) + '<span class="phrase">'
            yield self._cell(review.text, cell)
            end = cell.end
        yield "</span>" * bool(end) + _gap(review.text[end:])

    def _cell(self, text: str, cell: Cell) -> str:
        words = [] if cell.mistakes and self._style.hints else cell.words
        parts = list(map(_part, words))
        for word, part in zip(words, parts, strict=True):
            if part not in _GRAMMAR and _is_vocabulary(word):
                self._vocabulary[word.level, word.lemma_reading, word.lemma] += 1
        notes = [
            f"{_PARTS[part][0]} {word.lemma * (word.lemma != word.surface or bool(cell.mistakes))}".strip()
            for word, part in zip(words, parts, strict=True)
            if part
        ]
        doubtful = any(token.confidence < _DOUBTFUL for word in words for token in word.tokens)
        attributes = {
            "class": " ".join(["word", *parts[:1], *["doubtful"] * doubtful]).strip(),
            "data-note": " ".join(notes),
            "title": "\n".join(map(_meaning, words)) if notes else "",
        }
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
        return f"<span{written}><span>{self._marked(text, cell) if cell.mistakes else _ruby(words[0])}</span></span>"

    def _marked(self, text: str, cell: Cell) -> str:
        markup, end = "", cell.start
        for mistake in cell.mistakes:
            self.mistakes.append(mistake)
            mark = f'<mark class="{KINDS[mistake.kind].group}" data-number="{len(self.mistakes)}">'
            markup += f"{escape(text[end : mistake.start])}{mark}{escape(mistake.surface)}</mark>"
            end = mistake.end
        return (markup + escape(text[end : cell.end])).replace("\n", "")

    def _note(self, mistake: Mistake) -> str:
        kind = KINDS[mistake.kind]
        message = "" if self._style.hints else f"<p>{escape(mistake.message)}</p>"
        name = f'<span class="kind">{kind.name(self._style.language)}</span>'
        return f'<li class="{kind.group}">{change(mistake, self._style.hints)} {name}{message}</li>\n'

    def _levels(self) -> Iterator[str]:
        for level in *LEVELS, None:
            items = []
            for entry in sorted(entry for entry in self._vocabulary if entry[0] == level):
                (_, reading, lemma), count = entry, self._vocabulary[entry]
                notes = [reading] * (reading != hiragana(lemma)) + [f"×{count}"] * (count > 1)
                items.append(f"<li>{escape(lemma)}<small>{escape(' '.join(notes))}</small></li>")
            if items:
                name = f"{level or self._style.labels['unlisted']} <small>({len(items)})</small>"
                yield f'<tr><th scope="row">{name}</th><td lang="ja"><ul>{" ".join(items)}</ul></td></tr>\n'


def change(mistake: Mistake, hints: bool) -> str:
    """What was written, and what it should be."""
    answer = "" if hints else f" → <b>{escape(mistake.replacements[0])}</b>"
    return f'<span class="change" lang="ja">{escape(mistake.surface)}{answer}</span>'


def escape(text: str) -> str:
    """Users' text, as text. A control character is shown as its picture."""
    return html.escape(text).translate(_CONTROLS)


def _gap(space: str) -> str:
    return escape(space).replace("\n", "</p>\n<p>")


def _part(word: Word) -> str:
    """べんきょう|し|ます is a verb, and お|めでとう an adjective; but に|つい|て is a particle."""
    tokens = word.tokens[:1] if word.tokens[0].tag.startswith(tags.FUNCTION_WORD) else word.tokens
    return next((part for part, (_, own) in _PARTS.items() if any(t.tag.startswith(own) for t in tokens)), "")


def _is_vocabulary(word: Word) -> bool:
    """Names, numbers and Latin letters are not, unless the JLPT's lists have them."""
    return bool(word.level) or not (
        word.lemma.isascii() or word.tokens[0].tag.startswith((tags.PROPER_NOUN, tags.NUMERAL))
    )


def _meaning(word: Word) -> str:
    return ", ".join(filter(None, [f"{word.lemma} ({word.lemma_reading})", word.level, *word.forms, *word.glosses[:1]]))


def _ruby(word: Word) -> str:
    tokens = [token._replace(start=token.start - word.start, end=token.end - word.start) for token in word.tokens]
    return ruby_markup(pairs(word.surface, tokens)).replace("\n", "").translate(_CONTROLS)
