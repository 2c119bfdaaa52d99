"""Makes Words of a sentence's tokens."""

import io
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kanaseg.dictionary.grouping import Grouper
from kanaseg.dictionary.jmdict import JMdict, Kind, Row
from kanaseg.dictionary.levels import Levels
from kanaseg.dictionary.matching import kinds
from kanaseg.dictionary.readings import Readings
from kanaseg.dictionary.word import Word
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import forms
from kanaseg.memo import Memo
from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.tokens import Token

_new = tuple.__new__  # a third of the time that Word(...) takes
_Meaning = tuple[tuple[str, ...], int | None, str | None]  # a Word's glosses, entry and level
_AS_COUNTER, _AS_HELPER = (int(Kind.COUNTER), int(Kind.SUFFIX | Kind.NOUN)), int(Kind.AUXILIARY)
# JMdict has one kind of particle, so these are told apart by a word of their gloss.
_HINTS = {tags.NOMINALISER: "nominaliz", tags.LINKING_PARTICLE: "because", tags.FINAL_PARTICLE: "sentence-end"}


class Dictionary:
    """Get a model's with `model.part(Dictionary)`."""

    def __init__(self, model: Model) -> None:
        with np.load(io.BytesIO(model.or_shipped(files.DICTIONARY))) as arrays:
            self.jmdict = JMdict(arrays)
        self._level_table = model.or_shipped(files.LEVELS)
        self.mend = model.part(Readings).mend
        self.groups = Grouper(self.jmdict).groups
        self._meaning = Memo(self._look_up).__getitem__

    @cached_property
    def levels(self) -> Levels:
        return Levels(bytes(self._level_table), self.jmdict)

    def words(self, tokens: Sequence[Token]) -> list[Word]:
        """The Words of one sentence."""
        words = []
        tokens = self.mend(tokens)
        for start, head, tail, end, found in self.groups(tokens):
            own, last = tuple(tokens[start:end]), tokens[tail - 1]
            if len(own) == 1:
                surface, reading = last.surface, last.reading
            else:
                surface, reading = "".join([token.surface for token in own]), "".join([token.reading for token in own])
            named = forms(tokens[tail - 1 : end]) if tail < end or last.reading != last.lemma_reading else ()
            if found:
                row = found.row
                before = tokens[start - 1].tag if start else ""
                role = before if before in (tags.NUMERAL, tags.LINKING_PARTICLE) else ""
                is_whole = row.reading == reading and tail == end and not found.potential
                word = row.lemma, row.lemma_reading, reading, *self._meaning((row, last.tag, role, tail - head > 1))
                named = () if is_whole else ("potential", *named) if found.potential else named
            else:
                lemma = "".join([token.kanji for token in tokens[head : tail - 1]]) + last.lemma
                base = "".join([token.reading for token in tokens[head : tail - 1]])
                base += last.lemma_reading if last.inflection else last.reading
                level = None if last.tag.startswith(tags.PERSON) else self.levels.of_word(lemma, base)
                word = lemma, base, reading, (), None, level
            named = ("polite prefix", *named) if start < head else named
            words.append(_new(Word, (surface, own[0].start, own[-1].end, *word, named, own)))
        return words

    def _look_up(self, use: tuple[Row, str, str, bool]) -> _Meaning:
        """A row's senses that suit a word with this tag, after a word with that one."""
        row, tag, before, is_compound = use
        senses = self.jmdict.senses(row.entry)
        senses = [
            s for s in senses if not s.only_for or {row.spelling, row.lemma, row.reading} & {*s.only_for}
        ] or senses
        first, others = (0, 0) if is_compound else kinds(tag)
        if before == tags.NUMERAL and tag.startswith((tags.COMMON_NOUN, tags.NOUN_SUFFIX)):
            first, others = _AS_COUNTER
        elif before == tags.LINKING_PARTICLE and tag == tags.HELPER_VERB:
            first, others = _AS_HELPER, first
        suitable = [s for s in senses if s.kinds & (first | others)] or senses
        unlikely = int(Kind.CONJUNCTION) * (first == Kind.PARTICLE)  # the と of かぞくと is not "if"
        hint = _HINTS.get(tag, "") if not is_compound else ""
        suitable.sort(key=lambda sense: (not sense.kinds & first, sense.kinds & unlikely, hint not in sense.gloss))
        return tuple(sense.gloss for sense in suitable), row.entry, self.levels.of_row(row)
