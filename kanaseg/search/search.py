"""From a text to its sentences' paths, however it is written."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter

from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.model.settings import Widths
from kanaseg.search import edges
from kanaseg.search.chunks import BEST_PATH, chunks, widened
from kanaseg.search.lattice import Lattice, lattice_of
from kanaseg.search.paths import Chunk
from kanaseg.search.respelling import Respeller
from kanaseg.search.ruby import RubyReader
from kanaseg.search.sentences import LONGEST, Note, Sentence
from kanaseg.search.user_words import UserWords
from kanaseg.text import stand_ins
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_hiragana, has_kanji, hiragana, kanji_in
from kanaseg.text.spelling import Spelling
from kanaseg.text.splitting import sentence_spans
from kanaseg.text.wrapping import unwrapped

_may_be_marked = re.compile(f"[(《{stand_ins.CHARACTERS}]").search
_has_latin = re.compile("[A-Za-zＡ-ｚ]").search


class Search:
    """With `wrapped`, it reads across single line breaks; with `romaji`, it reads Latin letters as kana."""

    def __init__(
        self,
        model: Model,
        widths: Widths,
        user_words: UserWords | None = None,
        *,
        spelling: bool = True,
        wrapped: bool = False,
        romaji: bool = False,
    ) -> None:
        self.widths, self.user_words, self.lattice = widths, user_words, lattice_of(model, spelling)
        self.spelling, self.wrapped, self.romaji = spelling, wrapped, romaji
        by_sound = lattice_of(model, spelling, sounds=files.SOUNDS in model.folder)
        self._respeller = Respeller(model, self.lattice, by_sound, user_words)
        self._ruby, self._is_bound = model.part(RubyReader, self.lattice), partial(edges.is_bound, self.lattice)

    def sentences(self, text: str) -> Iterator[Sentence]:
        whole = self._rewritten(text) if self.wrapped or self.romaji else None
        plain = whole.text if whole else text
        broken: list[Note] = []
        for start, end in sentence_spans(plain, self._is_bound):
            part = plain[start:end].lstrip()
            start = end - len(part)
            if not (part := part.rstrip()):
                continue
            spelling, end = normalise(part), start + len(part)
            if whole:
                at = whole.offsets
                spelling = Spelling(spelling.text, [at[start + offset] - at[start] for offset in spelling.offsets])
                start, end = at[start], at[end]
            notes, broken = broken, edges.broken_word(self.lattice, text, end) if end < len(text) else []
            yield from self._searched(text[start:end], start, spelling, notes + broken)

    def _rewritten(self, text: str) -> Spelling:
        """What must be known before the sentences can be found."""
        whole = unwrapped(Spelling.of(text)) if self.wrapped else Spelling.of(text)
        if not self.romaji:
            return whole
        from kanaseg.text.romaji import in_kana  # its patterns are slow to compile

        return in_kana(whole)

    def _searched(self, source: str, start: int, spelling: Spelling, notes: list[Note]) -> Iterable[Sentence]:
        """Tidy text is searched once. Other text is respelt by what that search shows, and searched again."""
        if _may_be_marked(spelling.text):
            spelling, rubies = self._ruby.lifted(stand_ins.with_plain_characters(spelling), start)
            notes += rubies
        text, lattice = spelling.text, self.lattice
        kanji = len(kanji_in(text)) / len(text) if has_kanji(text) and has_hiragana(text) else 0.0
        if folded := not has_hiragana(text) and self._respeller.stands_for_hiragana(text):
            spelling = Spelling(text := hiragana(text), spelling.offsets)
        short, romaji = len(text) <= LONGEST, self.romaji and bool(_has_latin(source))
        found = [*chunks(text, lattice, self.widths if short else BEST_PATH, self.user_words)]

        if (unsure := self._respeller.doubts(text, found, romaji)) or folded or romaji:
            lattice, offers = self._respeller.reading(
                text, found, unsure, "romaji" if romaji else "katakana" if folded else "hiragana"
            )
            at = spelling.offsets
            notes += [Note("spoken", start + at[o.edit.start], start + at[o.edit.end]) for o in offers if o.spoken]
            if lattice is not self.lattice and self.spelling:
                notes.append(Note("by sound", start, start + len(source)))
            spelling = spelling.edited(offer.edit for offer in offers)

        spaced = " " in spelling.text
        offsets = spelling.offsets if spaced or spelling.text != source else None
        sentence = Sentence(source, start, offsets, found, kanji, spaced, lattice, notes)
        if short and not notes and lattice is self.lattice and spelling.text == text:
            return (sentence,)
        notes.sort(key=attrgetter("start"))
        again = self._again(spelling, start, lattice, notes)
        return (sentence.with_chunks([*again]),) if short else sentence.in_parts(again)

    def _again(self, spelling: Spelling, start: int, lattice: Lattice, notes: list[Note]) -> Iterator[Chunk]:
        found = chunks(spelling.text, lattice, self.widths, self.user_words)
        rubies = [note for note in notes if note.kind == "ruby"]
        widen = partial(widened, lattice=lattice, words=self.user_words)
        return self._ruby.obeyed(found, spelling, start, rubies, widen) if rubies else found
