"""Makes tokens of the chosen paths."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

import numpy as np

from kanaseg.annotate import confidence, writing
from kanaseg.annotate.homophones import Choices, Homophones, described
from kanaseg.grammar import numbers, tags
from kanaseg.grammar.pos import resolve_pos
from kanaseg.model.lexicon import FIRST, KNOWN, NEXT, STAND_IN, UNKNOWN, Homophone
from kanaseg.model.model import Model
from kanaseg.search.paths import Step, word_starts, words_of
from kanaseg.search.sentences import Sentence
from kanaseg.search.user_words import UserWords
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, has_katakana, hiragana, katakana
from kanaseg.tokens import Description, Token

_KANJI: Final = 4  # its place in a description
_new = tuple.__new__  # a third of the time that Token(...) takes


class Batch(NamedTuple):
    """Some sentences' words, which go through each step together, since numpy pays for every call."""

    sentences: list[Sentence]  # the shortest first, as the networks like them
    words: list[list[Step]]  # by sentence
    firsts: list[int]  # each word's first step, counted through all the sentences
    choices: Choices  # by step; the surprises are of the spellings


class Annotator:
    def __init__(self, model: Model, user_words: UserWords | None = None) -> None:
        self._model, self._user_words = model, user_words

    def tokens(self, sentences: Sequence[Sentence], brief: bool = False) -> Iterator[list[Token]]:
        """Each sentence's tokens. Brief ones have no alternatives and a confidence of 1, and are quicker."""
        if not sentences:
            return
        batch = self.batch(sentences, brief)
        weights = self._model.settings.confidence
        sureness = [1.0] * len(batch.firsts) if brief else confidence.confidences(self.features(batch), weights)
        places = pairwise(accumulate(map(len, batch.words), initial=0))
        found = dict(zip(batch.sentences, zip(batch.words, places, strict=True), strict=True))
        for sentence in sentences:
            words, (first, last) = found[sentence]
            yield self._sentence(sentence, words, batch.firsts[first:last], sureness[first:last], batch.choices)

    def batch(self, sentences: Sequence[Sentence], brief: bool = False) -> Batch:
        by_sentence = {sentence: sentence.steps() for sentence in sentences}
        ordered = sorted(by_sentence, key=lambda sentence: len(by_sentence[sentence]))
        paths = [by_sentence[sentence] for sentence in ordered]
        choices = self._model.part(Homophones).choose(paths, brief)
        if not brief:
            choices.surprises[:] -= [step.share for steps in paths for step in steps]
        words = [*map(words_of, paths)]
        firsts: list[int] = []
        for steps, own, at in zip(paths, words, accumulate(map(len, paths), initial=0), strict=False):
            firsts += range(at, at + len(steps)) if own is steps else [at + start for start in word_starts(steps)]
        return Batch(ordered, words, firsts, choices)

    def features(self, batch: Batch) -> np.ndarray:
        """What each word's confidence rests on."""
        chunks = [chunk for sentence in batch.sentences for chunk in sentence.chunks]
        rivals, surprises = confidence.rivals(chunks, self._model.settings.confidence.temperature), batch.choices[2]
        if len(batch.firsts) < len(rivals):  # there are unknown words, of several steps
            rivals, surprises = rivals.take(batch.firsts), np.add.reduceat(surprises, batch.firsts)
        return confidence.features(batch.words, surprises, rivals)

    def _sentence(
        self, sentence: Sentence, words: list[Step], firsts: list[int], sureness: list[float], choices: Choices
    ) -> list[Token]:
        source, base, tokens = sentence.source, sentence.start, []
        chosen, alternatives, _ = choices
        for step, (start, end), first, sure in zip(words, sentence.spans(words), firsts, sureness, strict=True):
            surface, word, suggestion, mistake = source[start:end], chosen[first], None, None
            if step.kind != KNOWN or step.mistake or surface != step.text:
                word, suggestion, mistake = self._unusual(step, word, surface)
            fields = surface, base + start, base + end, *word, sure, alternatives[first], suggestion, mistake
            tokens.append(_new(Token, fields))
        if sentence.offsets is not None:
            tokens = [token for token in tokens if token.surface]
        if writing.has_stutter(source):
            writing.mend_stutters(tokens, source, base)
        if numbers.has_number(source):
            numbers.read_numbers(tokens)
        if sentence.notes:
            writing.mend(tokens, sentence.notes)
        resolve_pos(tokens)
        return tokens

    def _unusual(self, step: Step, word: Description, surface: str) -> tuple[Description, str | None, str | None]:
        """The description, suggestion and mistake of a word that the dictionary does not have as it is written."""
        tag, inflection, reading, *_ = word
        if step.kind == STAND_IN and self._user_words:
            return described(self._user_words.word(step.text.lstrip(), inflection)), None, None
        if step.kind != KNOWN or tag.startswith(tags.PUNCTUATION):
            return self._as_itself(step, tag, surface), None, None
        if step.mistake:
            return word, katakana(reading) if has_katakana(normalise(surface).text) else reading, step.mistake
        return (*word[:_KANJI], writing.in_shapes(word[_KANJI], surface), *word[_KANJI + 1 :]), None, None  # type: ignore[return-value]

    def _as_itself(self, step: Step, tag: str, surface: str) -> Description:
        """A sign, or a word that the lexicon lacks, stands for itself."""
        text = step.text.lstrip()
        kanji = text if step.kind in (FIRST, NEXT) and text != hiragana(text) else surface
        reading = hiragana(text if step.kind in (FIRST, NEXT) else surface)
        # MeCab has no class for characters past U+FFFF, so it takes kanji such as 𠮷 for signs.
        tag = tags.NAME if tag.startswith(tags.PUNCTUATION) and step.kind == UNKNOWN and has_kanji(text) else tag
        unknown = step.kind != KNOWN and tag != tags.NUMERAL
        return described(Homophone(tag, "", reading, katakana(reading), kanji, kanji, reading, 0.0), unknown)
