"""Analyses batches of lines no further than the chosen format needs, and writes them in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any

from kanaseg.cli.streaming import Batch
from kanaseg.formats import conllu, lines
from kanaseg.segmenter import Segmenter

if TYPE_CHECKING:
    from kanaseg.levels import Entry

_LINE_FORMATS = {
    "wakati": lines.wakati,
    "mecab": lines.mecab,
    "json": lines.json_line,
    "kanji": lines.kanji,
    "corrected": lines.corrected,
    "phrases": lines.phrases,
}
DOCUMENT_FORMATS = ("conllu", "html")  # these have no room for alternative cuts
FORMATS = (*_LINE_FORMATS, *DOCUMENT_FORMATS)
_LONG = 10_000  # a line of more characters is analysed a sentence at a time, so that its tokens need not all be held


@dataclass(frozen=True)
class Renderer:
    """`render` does the work, in any process; `write` puts its results together."""

    segmenter: Segmenter
    format: str = "wakati"
    cuts: int | None = None
    parse: bool = False

    def render(self, batch: Batch) -> Iterator[Any]:
        if self.format == "conllu":
            for at, rows in enumerate(self._rows(batch.lines)):
                yield from conllu.paragraph(batch.first + at, batch.lines[at], rows)
        elif self.format == "html":
            from kanaseg.formats import page

            for text, sentences in zip(batch.lines, self._analyses(batch.lines), strict=True):
                yield from page.paragraph(text, sentences)
        elif self.cuts:
            for text in batch.lines:
                yield from self._alternatives(text, self.cuts)
        elif self.format == "wakati":
            yield "".join([" ".join(words) + "\n" for words in self.segmenter.segment_many(batch.lines)])
        else:
            for text, sentences in zip(batch.lines, self._analyses(batch.lines), strict=True):
                yield from _LINE_FORMATS[self.format](text, sentences)

    def write(self, results: Iterable[Iterable[Any]], file: IO[str], title: str) -> None:
        if self.format != "html":
            for pieces in results:
                file.writelines(pieces)
                file.flush()
            return
        from kanaseg.formats import page

        vocabulary: Counter[Entry] = Counter()
        file.write(page.head(title))
        for pieces in results:
            for piece in pieces:
                file.write(piece.markup)
                vocabulary.update(piece.vocabulary)
            file.flush()
        file.write(page.foot(vocabulary))

    def _analyses(self, texts: list[str]) -> Iterator[lines.Sentences]:
        if any(len(text) > _LONG for text in texts):
            return map(self.segmenter.sentences, texts)
        return self.segmenter.sentences_many(texts)

    def _alternatives(self, text: str, count: int) -> Iterator[str]:
        cuts = [cut for cut in self.segmenter.nbest(text, count) if cut.tokens]
        if self.format == "json":
            yield from lines.json_cuts(text, cuts)
            return
        for cut in cuts:
            yield from _LINE_FORMATS[self.format](text, [cut.tokens])
        yield "\n"  # lines differ in how many cuts they have

    def _rows(self, texts: list[str]) -> Iterator[Iterable[Sequence[conllu.Row]]]:
        if self.parse:
            from kanaseg.ud import trees

            return trees(texts, self.segmenter)
        return (([(token, None, "") for token in tokens] for tokens in found) for found in self._analyses(texts))
