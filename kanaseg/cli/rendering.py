"""Analyses batches of lines no further than the chosen format needs, and writes them in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from operator import itemgetter
from typing import IO, Any

from kanaseg import many
from kanaseg.checker.mistake import Language
from kanaseg.cli.inputs import Batch
from kanaseg.formats import conllu, lines
from kanaseg.segmenter import Segmenter

# The formats that one call of the segmenter gives: its name, and what writes its result for one line.
_CALLS: dict[str, tuple[str, Any]] = {
    "wakati": ("segment", lines.spaced),
    "phrases": ("phrases", lines.spaced),
    "kanji": ("to_kanji", lines.plain),
    "kana": ("to_kana", lines.plain),
    "romaji": ("to_romaji", lines.plain),
    "ruby": ("furigana", lines.ruby),
    "words": ("lookup", lines.words),
    "words-json": ("lookup", lines.json_words),
}
# The formats that can be written from tokens, and so for each of several cuts.
CUT_FORMATS = {
    "wakati": lines.wakati,
    "phrases": lines.phrases,
    "kanji": lines.kanji,
    "corrected": lines.corrected,
    "mecab": lines.mecab,
    "json": lines.json_line,
}
FORMATS = tuple({**_CALLS, **CUT_FORMATS, "conllu": None, "html": None})
_LONG = 10_000  # a line of more characters is analysed a sentence at a time, so that its tokens need not all be held


@dataclass(frozen=True)
class Renderer:
    """`render` does the work, in any process; `write` puts its results together."""

    segmenter: Segmenter
    format: str = "wakati"
    cuts: int | None = None
    parse: bool = False
    check: bool = False
    hints: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # of the call that the format is made by

    @property
    def _language(self) -> Language:
        return self.options.get("language", "en")

    def render(self, batch: Batch) -> Iterator[Any]:
        if self.cuts:
            for text in batch.lines:
                yield from self._alternatives(text, self.cuts)
        elif self.check or self.format in ("corrected", "html"):
            yield from self._checked(batch)
        elif self.format == "conllu":
            for number, text, rows in zip(batch.numbers(), batch.lines, self._rows(batch.lines), strict=False):
                yield from conllu.paragraph(number, text, rows)
        elif self.format in _CALLS:
            name, record = _CALLS[self.format]
            yield "".join(map(record, batch.lines, many(getattr(self.segmenter, name), batch.lines, **self.options)))
        else:
            for text, sentences in zip(batch.lines, self._analyses(batch.lines), strict=True):
                yield from CUT_FORMATS[self.format](text, sentences)

    def write(
        self, results: Iterable[Iterable[Any]], file: IO[str], pupils: Sequence[str] = (), unread: Sequence[str] = ()
    ) -> bool:
        """Returns whether there was anything to write. With `pupils`, the paths of a class, html is a class report."""
        if self.format == "html":
            self._write_report(chain.from_iterable(results), file, pupils, unread)
            return True
        written = False
        for pieces in results:
            for piece in pieces:
                written |= bool(file.write(piece))
            file.flush()
        return written

    def _checked(self, batch: Batch) -> Iterator[Any]:
        """The checker reads the lines as one text, or it would correct both halves of a word that is broken."""
        text = "".join([line + "\n" for line in batch.lines])
        if self.format == "html":
            from kanaseg.formats.review import review

            yield batch.source, review(self.segmenter, text, **self.options)
        elif self.format == "corrected":
            yield self.segmenter.correct(text, **self.options)
        else:
            record = lines.json_mistake if self.format == "json" else lines.mistake
            for line, mistake in lines.by_line(text, self.segmenter.check(text, **self.options)):
                shown = lines.as_hint(mistake, self._language) if self.hints else mistake
                yield record(batch.source, batch.first - batch.before + line, shown)

    def _write_report(self, parts: Iterable[Any], file: IO[str], pupils: Sequence[str], unread: Sequence[str]) -> None:
        from tempfile import TemporaryFile

        from kanaseg.formats.report import Report, sheet_names

        report = Report(self._language, self.hints)
        sheets = ((source, map(itemgetter(1), own)) for source, own in groupby(parts, itemgetter(0)))
        if pupils:
            names = dict(zip(pupils, sheet_names(pupils), strict=True))
            with TemporaryFile("w+", encoding="utf-8", newline="\n") as scratch:
                report.write_class(((names[source], own) for source, own in sheets), unread, file, scratch)
        else:
            for source, own in sheets:
                report.write_pupil(sheet_names([source])[0], own, file)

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
            yield from CUT_FORMATS[self.format](text, [cut.tokens])
        yield "\n"  # lines differ in how many cuts they have

    def _rows(self, texts: list[str]) -> Iterator[Iterable[Sequence[conllu.Row]]]:
        if self.parse:
            from kanaseg.ud import trees

            return trees(texts, self.segmenter)
        return (([(token, None, "") for token in tokens] for tokens in found) for found in self._analyses(texts))
