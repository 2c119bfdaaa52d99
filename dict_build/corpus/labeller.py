"""Labels ordinary kanji-kana text as words with their readings."""

import os
import random
import shlex
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import fugashi

from kanaseg.dict_build.corpus import numerals, unidic
from kanaseg.dict_build.corpus.corrections import Corrections
from kanaseg.dict_build.corpus.unidic import Form, forms_written, reread, unknown_form
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar import tags
from kanaseg.model import manifest
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, hiragana, is_katakana

_LONGEST = 2000  # characters for one call: fugashi crashes on very long input
_WIDE_SYMBOLS = {code: code + 0xFEE0 for code in range(0x21, 0x7F) if not chr(code).isalnum()}  # as UniDic has them
_SPELT_OUT = 0.25  # the share of counted numbers in digits that a training text gets in kana


class Labeller:
    """With a seed, it varies readings and numbers as people do, for training. Without, it gives the likeliest."""

    def __init__(self, seed: int | None = None, learned: Corrections | None = None) -> None:
        self._learned = learned or Corrections.load(manifest.SHIPPED)
        self._chance = None if seed is None else random.Random(seed)
        layout = r"%m\t%H\n"
        options = ["-r", os.devnull, "-d", str(unidic.FOLDER), "-O", "", "-F", layout, "-U", layout, "-E", r"\n"]
        self._tagger = fugashi.GenericTagger(shlex.join(options))
        self._should_join = lru_cache(1 << 20)(self._learned.should_join)

    def label(self, sentence: str) -> list[Form]:
        sentence = normalise(sentence)[0]
        if self._chance:
            sentence = numerals.spell_out(sentence, self._chance, _SPELT_OUT)
        return self.read(self.cut(sentence))

    def label_words(self, words: Sequence[str], xpos: Sequence[str] = (), lemmas: Sequence[str] = ()) -> list[Form]:
        """Label a sentence that is already cut, keeping its cuts, and its tags and lemmas where UniDic has them."""
        words = [normalise(word)[0].replace(" ", "") for word in words]
        guessed = self.cut("".join(words))
        by_end = dict(zip(accumulate(len(form.written) for form in guessed), guessed, strict=True))
        forms = []
        for at, (word, end) in enumerate(zip(words, accumulate(map(len, words)), strict=True)):
            tag, lemma = xpos[at] if xpos else "", lemmas[at] if lemmas else ""
            in_context = [by_end[end]] if end in by_end and by_end[end].written == word else []
            options = [*in_context, *forms_written(word), *(f for f in forms_written(lemma) if f.reading == word)]
            best = max(options, key=lambda form: (form.tag == tag) + (form.lemma == lemma), default=None)
            if best is None or (tag.startswith(tags.PROPER_NOUN) and not best.tag.startswith(tags.PROPER_NOUN)):
                reading = best.reading if best else "".join(form.reading for form in self.cut(word))
                best = unknown_form(
                    lemma if has_kanji(lemma) and not has_kanji(word) else word, tag or tags.NAME, reading
                )
            forms.append(best)
        read = self.read(forms)
        return [new if has_kanji(word) else old for word, old, new in zip(words, forms, read, strict=True)]

    def label_gold(self, sentence: GoldSentence) -> list[Form]:
        return self.label_words(*zip(*((word.form, word.tag, word.lemma) for word in sentence.words), strict=True))

    def readings(self, words: Sequence[str]) -> list[str]:
        """The hiragana of a sentence that is already cut. What has no kanji keeps its characters."""
        forms = self.label_words(words)
        return [form.reading if has_kanji(word) else hiragana(word) for word, form in zip(words, forms, strict=True)]

    def cut(self, sentence: str) -> list[Form]:
        """The words of a normalised sentence, with UniDic's own readings."""
        forms: list[Form] = []
        wide = sentence.translate(_WIDE_SYMBOLS)
        for start in range(0, len(wide), _LONGEST):
            for line in self._tagger.parse(wide[start : start + _LONGEST]).split("\n"):
                parts = _parse_line(line)
                if parts and forms and self._should_join(forms[-1], parts[0]):
                    parts = _joined(forms.pop(), parts[0]), *parts[1:]
                forms += parts
        return forms

    def read(self, forms: list[Form]) -> list[Form]:
        readings = self._learned.read(forms, self._chance)
        numerals.read_counted(forms, readings, self._chance)
        pairs = zip(forms, readings, strict=True)
        return [form if form.reading == reading else reread(form, reading) for form, reading in pairs]


@lru_cache(1 << 19)
def _parse_line(line: str) -> tuple[Form, ...]:
    if not line:
        return ()
    form = unidic.parse_form(*line.split("\t"))
    if form.lexeme or not is_katakana(form.written.replace("・", "")):
        return (form,)
    # MeCab takes a run of katakana for one unknown word, even where it is a list of names or a compound.
    words = [word for part in form.written.replace("・", " ・ ").split() for word in split_compound(part)]
    return tuple(next(iter(forms_written(word)), unknown_form(word, form.tag)) for word in words)


def split_compound(word: str, parts: int = 4) -> list[str]:
    """The word as known words of three kana or more, if it can be."""
    known = unidic.rows_by_spelling()
    if parts > 1 and word not in known:
        for cut in range(min(len(word) - 3, 12), 2, -1):
            if word[:cut] in known and (rest := split_compound(word[cut:], parts - 1))[-1] in known:
                return [word[:cut], *rest]
    return [word]


def _joined(first: Form, second: Form) -> Form:
    written = first.written + second.written
    return next(iter(forms_written(written)), unknown_form(written, tags.NAME, first.reading + second.reading))
