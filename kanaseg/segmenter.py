"""The public face of a model: every call that users can make, with its settings."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from kanaseg.annotate.analyser import Analyser
from kanaseg.checker.mistake import Language, Mistake
from kanaseg.dictionary.word import Word
from kanaseg.dictionary.wrapped import across_lines
from kanaseg.errors import KanasegError
from kanaseg.grammar.phrases import Span, phrase_texts
from kanaseg.model import manifest
from kanaseg.model.model import load
from kanaseg.rerank.methods import Method, method_of
from kanaseg.search.search import Search
from kanaseg.search.user_words import UserWords
from kanaseg.text.wordlist import Words, user_words
from kanaseg.tokens import Cut, Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

Level = Literal["N5", "N4", "N3", "N2", "N1"]
Romanisation = Literal["hepburn", "kunrei", "ascii"]
MOST_PATHS = 512
MOST_CUT = 20_000_000  # characters in all the cuts that one call of `nbest` returns

# The calls that are built on tokens, and the module of each. It is imported at the first call, for a quick start.
_FEATURES = {
    **dict.fromkeys(["check", "correct"], "checker.check"),
    **dict.fromkeys(["lookup", "phrase_spans", "inflected"], "dictionary.lookup"),
    **dict.fromkeys(["to_kana", "furigana"], "conversion.kana"),
    "to_kanji": "conversion.kanji",
    "to_romaji": "conversion.romaji",
}
_ANALYSES: dict[str, Callable[..., Iterator[Any]]] = {
    "segment": Analyser.words_many,
    "analyze": Analyser.tokens_many,
    "sentences": Analyser.sentences_many,
    "phrases": lambda analyser, texts: map(phrase_texts, analyser.sentences_many(texts, brief=True)),
}


class Segmenter:
    """Cuts Japanese into UniDic short-unit words. It is immutable: threads can share it, and it pickles.

    model: a folder made by kanaseg-build-dict; by default, the shipped model.
    method: how a path is chosen.
    nbest: how many paths the language models choose among.
    words: words to add, as a file or as a list of spellings or (spelling, part of speech, kanji).
    spelling: whether to read misspelt words as the words that were meant.
    wrapped: whether to read across single line breaks.
    romaji: whether to read Latin letters as kana.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        method: Method = "default",
        nbest: int | None = None,
        words: Words = (),
        spelling: bool = True,
        wrapped: bool = False,
        romaji: bool = False,
    ) -> None:
        self.model = manifest.SHIPPED if model is None else Path(model).resolve()
        listed, loaded = user_words(words), load(self.model)
        self._settings = model and self.model, method, nbest, listed, spelling, wrapped, romaji
        widths, rerankers = method_of(loaded, method)
        if nbest is not None and _checked("nbest", nbest) and rerankers:
            widths = widths._replace(most=nbest)
        own = UserWords(listed, loaded.lexicon) if listed else None
        search = Search(loaded, widths, own, spelling=spelling, wrapped=wrapped, romaji=romaji)
        self.analyser = Analyser(loaded, search, rerankers)

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), self._settings

    def segment(self, text: str) -> list[str]:
        """The words, as the user wrote them."""
        return next(self.analyser.words_many([_text(text)]))

    def analyze(self, text: str) -> list[Token]:
        """The words, with all that is known about each."""
        return next(self.analyser.tokens_many([_text(text)]))

    def sentences(self, text: str) -> Iterator[list[Token]]:
        """`analyze`, a sentence at a time."""
        return self.analyser.sentences(_text(text))

    def segment_many(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """`segment` for each text: lazy, in order, and faster."""
        return self._many("segment", texts)

    def analyze_many(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """`analyze` for each text: lazy, in order, and faster."""
        return self._many("analyze", texts)

    def sentences_many(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """`sentences` for each text, as a list: lazy, in order, and faster."""
        return self._many("sentences", texts)

    def nbest(self, text: str, n: int) -> list[Cut]:
        """Up to n different cuts, the likeliest first."""
        if _checked("n", n) * len(_text(text)) > MOST_CUT:
            raise KanasegError(f"{n} cuts of {len(text):,} characters would pass {MOST_CUT:,} in all; ask for fewer")
        return self.analyser.nbest(text, n)

    def phrases(self, text: str) -> list[str]:
        """The phrases (bunsetsu) that a children's book would put spaces between."""
        return self._one("phrases", text)

    def phrase_spans(self, text: str) -> list[Span]:
        """The phrases, with their places, headwords and tokens."""
        return self._one("phrase_spans", text)

    def inflected(self, text: str) -> list[Span]:
        """The words, with each inflected one joined to its endings: のまなかった, with the headword 飲む."""
        return self._one("inflected", text)

    def lookup(self, text: str) -> list[Word]:
        """The dictionary's words, each with its endings, meanings and JLPT level."""
        return self._one("lookup", text)

    def check(
        self,
        text: str,
        *,
        language: Language = "en",
        kinds: Iterable[str] | None = None,
        confidence: float | None = None,
    ) -> list[Mistake]:
        """A beginner's mistakes, in order, each with its replacements and an explanation."""
        return self._one("check", text, language=language, kinds=kinds, confidence=confidence)

    def correct(self, text: str, *, kinds: Iterable[str] | None = None, confidence: float | None = None) -> str:
        """The text with the mistakes that `check` finds put right, and nothing else changed."""
        return self._one("correct", text, kinds=kinds, confidence=confidence)

    def to_kanji(self, text: str, *, grade: int | None = None, level: Level | None = None) -> str:
        """The text in its usual spelling, or with only the kanji of a school year or the words of a JLPT level."""
        return self._one("to_kanji", text, grade=grade, level=level)

    def to_kana(self, text: str) -> str:
        """The text with its kanji and numbers in hiragana."""
        return self._one("to_kana", text)

    def to_romaji(self, text: str, *, system: Romanisation = "hepburn") -> str:
        """The text in Latin letters, spaced by words."""
        return self._one("to_romaji", text, system=system)

    def furigana(self, text: str) -> list[tuple[str, str]]:
        """The text in pieces, each with the reading that stands over it."""
        return self._one("furigana", text)

    def parse(self, text: str) -> "Doc":
        """The text's Universal Dependencies parse. Needs kanaseg[ud]."""
        return self._pipeline(_text(text))

    def _many(self, name: str, texts: Iterable[str], **options: Any) -> Iterator[Any]:
        if isinstance(texts, str):
            raise TypeError(f"give a list of texts; for one text, use {name}")
        if name not in _ANALYSES and name not in _FEATURES:
            return map(partial(getattr(self, name), **options), texts)
        return _batched(name, self.analyser.search.wrapped)(self.analyser, map(_text, texts), **options)

    @cached_property
    def _pipeline(self) -> Callable[[str], "Doc"]:
        from kanaseg.ud import pipeline_for

        return pipeline_for(self)

    def _one(self, name: str, text: str, **options: Any) -> Any:
        return next(self._many(name, [text], **options))


@cache
def _batched(name: str, wrapped: bool) -> Callable[..., Iterator[Any]]:
    """The function of an analyser and many texts that does a call's work."""
    if wrapped and name == "phrases":
        spans_of = _batched("phrase_spans", wrapped)
        return lambda analyser, texts: ([span.surface for span in spans] for spans in spans_of(analyser, texts))
    if name in _ANALYSES:
        return _ANALYSES[name]
    work = getattr(import_module(f"kanaseg.{_FEATURES[name]}"), name)
    return partial(across_lines, work) if wrapped and name not in ("check", "correct") else work  # those keep the lines


def _text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return text


def _checked(name: str, n: int) -> int:
    if not isinstance(n, int) or not 1 <= n <= MOST_PATHS:
        raise KanasegError(f"{name} is {n!r}; give a whole number from 1 to {MOST_PATHS}")
    return n
