"""Labels a user's own text with the help of the model that is to learn from it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.unidic import Form, inflected_forms, unknown_form
from kanaseg.formats.conllu import GoldSentence, GoldWord
from kanaseg.grammar import tags
from kanaseg.model.lexicon import KNOWN, Homophone
from kanaseg.segmenter import Segmenter
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, hiragana, is_hiragana
from kanaseg.tokens import Token, UserWord

_SHORTEST_NAME = 3  # kana


def listed_forms(words: Sequence[UserWord]) -> Iterator[Form]:
    for word in words:
        written, reading = normalise(word.kanji or word.spelling)[0], hiragana(normalise(word.spelling)[0])
        yield from inflected_forms(written, reading, word.tag) or [unknown_form(written, word.tag, reading)]


class OwnLabeller(Labeller):
    """UniDic shatters names in kana, and cannot tell which word a corrected headword means. The model can."""

    def __init__(self, seed: int, model: Path, words: Sequence[UserWord]) -> None:
        super().__init__(seed)
        self._segmenter = Segmenter(model, words=words)
        self._listed = {form.reading for form in listed_forms(words)}

    def label(self, sentence: str) -> list[Form]:
        """As UniDic has it, unless that breaks a listed word or a name in hiragana."""
        forms = super().label(sentence)
        tokens = self._segmenter.analyze(normalise(sentence)[0])
        words = {(form.written, form.reading) for form in forms if form.lexeme}
        if all((token.surface, token.reading) in words for token in tokens if self._is_own(token)):
            return forms
        return [_form(token.surface, token) for token in tokens]

    def label_gold(self, sentence: GoldSentence) -> list[Form]:
        """With the sentence's own headwords and readings."""
        found = {(token.start, token.end): token for token in self._segmenter.analyze(sentence.text)}
        pairs = zip(sentence.words, super().label_gold(sentence), strict=True)
        return [self._corrected(word, guess, found.get((word.start, word.end))) for word, guess in pairs]

    def _is_own(self, token: Token) -> bool:
        is_name = token.unknown and len(token.surface) >= _SHORTEST_NAME and is_hiragana(token.surface)
        return bool(is_name) or token.reading in self._listed

    def _corrected(self, word: GoldWord, guess: Form, token: Token | None) -> Form:
        typed = normalise(word.form)[0]
        unchanged = token and word.lemma in ("", token.lemma) and word.tag in ("", token.tag)
        reading = hiragana(word.misc.get("Reading", guess.reading) if has_kanji(typed) else typed)
        if not is_hiragana(reading):
            return guess
        if token and unchanged and reading in (token.reading, hiragana(token.surface)):
            return _form(typed if has_kanji(typed) else token.kanji, token)
        inflection = (token or guess).inflection.partition(";")[2]
        inflects = word.tag.startswith(tags.INFLECTING)
        named = (other for other in self._words_read(reading) if word.lemma in ("", other.lemma))
        if meant := [other for other in named if other.inflection or not inflects]:
            best = max(meant, key=lambda w: (w.tag == word.tag, w.inflection.endswith(inflection), w.weight))
            return _form(typed if has_kanji(typed) else best.kanji, best)
        lemma, tag = word.lemma or typed, word.tag or tags.NAME
        new = unknown_form(typed if has_kanji(typed) else lemma, tag, reading)
        return next(_conjugated(lemma, reading, tag), new)

    def _words_read(self, reading: str) -> list[Homophone]:
        analyser = self._segmenter.analyser
        paths = analyser.lattice.paths(reading, 64, float("inf"))
        steps = [path.steps[0] for path in paths if len(path.steps) == 1]
        return [w for s in steps if s.kind == KNOWN and not s.mistake for w in analyser.model.lexicon.words(s.entry)]


def _form(written: str, word: Token | Homophone) -> Form:
    fields = word.reading, word.tag, word.inflection, word.lemma, word.lemma_reading, word.pronunciation
    return Form(written, *fields, lexeme=word.lemma if is_hiragana(word.reading) else "")


def _conjugated(lemma: str, reading: str, tag: str) -> Iterator[Form]:
    """The forms of a verb or an adjective that can be read so. Its dictionary form's reading need not be known."""
    for size in range(len(reading), 0, -1):
        forms = inflected_forms(lemma, reading[:size] + lemma[-1], tag)
        yield from (form for form in forms if form.reading == reading)
