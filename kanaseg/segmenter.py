"""The segmenter: text -> sentences -> lattice paths -> reranked path -> words or tokens."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from kanaseg import alternatives, manifest, phrasing, rerank
from kanaseg.annotate import annotate
from kanaseg.errors import KanasegError
from kanaseg.lexicon import UNITS
from kanaseg.model import load
from kanaseg.search import Search
from kanaseg.sentences import Sentence, sentences
from kanaseg.tokens import Cut, Token
from kanaseg.user_words import UserWords
from kanaseg.wordlist import Words, user_words

METHODS = ("default", "lattice", *(f"{unit}-{way}" for unit in reversed(UNITS) for way in ("forward", "backward")))
MOST_PATHS = 512
_DEFAULT = Search(most=8, margin=5.0, longest=64, shortest=4)
_PAPER = Search(most=8)
_BATCH = 12000  # characters that are read ahead, for the networks to take together

Item = TypeVar("Item")
Finish = Callable[[list[Sentence]], Iterator[list[Item]]]  # gives each sentence's result


class Segmenter:
    """Cuts Japanese into UniDic short-unit words. It is immutable: threads can share it, and it pickles.

    model: a folder made by kanaseg-build-dict; by default, the shipped model.
    method: one of METHODS.
    nbest: how many paths the language models choose among.
    words: words to add, as a file or as a list of spellings or (spelling, part of speech, kanji).
    spelling: whether to read misspelt words as the words that were meant.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        method: str = "default",
        nbest: int | None = None,
        words: Words = (),
        spelling: bool = True,
    ) -> None:
        if method not in METHODS:
            raise KanasegError(f"there is no method {method!r}; choose one of {', '.join(METHODS)}")
        self.model = manifest.SHIPPED if model is None else Path(model).resolve()
        own_words = user_words(words)
        self._settings = model and self.model, method, nbest, own_words, spelling
        self._loaded = loaded = load(self.model)
        self._lattice = loaded.lattices[bool(spelling)]
        self._words = UserWords(own_words, loaded.lexicon.tags) if own_words else None
        self._rerank: Callable[..., None]
        if method == "lattice" or (method == "default" and not {"word", "ngrams"} & set(loaded.parts)):
            self._search, self._rerank = Search(most=1, margin=0), lambda *_, **__: None
        elif method == "default":
            self._search = _DEFAULT
            network = loaded.networks["word"] if "word" in loaded.parts else None
            self._rerank = partial(rerank.by_all, ngrams=loaded.ngrams, network=network, weights=rerank.Weights())
        else:
            unit, direction = method.split("-")
            model_of_unit: dict[str, Any] = {"network": loaded.networks[unit], "lexicon": loaded.lexicon, "unit": unit}
            self._search = _PAPER
            self._rerank = partial(rerank.by_mean_per_word, backward=direction == "backward", **model_of_unit)
        if nbest is not None and _checked("nbest", nbest) and self._search.most > 1:
            self._search = self._search._replace(most=nbest)

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), self._settings

    def segment(self, text: str) -> list[str]:
        """The words, as the user wrote them."""
        return next(self._by_text([text], _surfaces))

    def analyze(self, text: str) -> list[Token]:
        """The words, with all that is known about each."""
        return next(self._by_text([text], self._tokens))

    def segment_many(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """`segment` for each text: lazy, in order, and faster."""
        return self._by_text(_several(texts), _surfaces)

    def analyze_many(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """`analyze` for each text: lazy, in order, and faster."""
        return self._by_text(_several(texts), self._tokens)

    def sentences(self, text: str) -> Iterator[list[Token]]:
        """`analyze`, a sentence at a time."""
        return chain.from_iterable(self._finished(batch, self._tokens) for batch, _ in self._batches([text]))

    def sentences_many(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """`sentences` for each text, as a list: lazy, in order, and faster."""
        return self._by_text(_several(texts), lambda batch: ([tokens] for tokens in self._tokens(batch)))

    def nbest(self, text: str, n: int) -> list[Cut]:
        """Up to n different cuts, the likeliest first."""
        _checked("n", n)
        chosen = list(self._sentences(text))
        self._rerank(chosen)
        wide = [alternatives.widened(sentence, self._lattice, self._words, n) for sentence in chosen]
        self._rerank(wide)
        versions = list(alternatives.likeliest(chosen, wide, n))
        distinct = {id(sentence): sentence for version, _ in versions for sentence in version}
        tokens = dict(zip(distinct, self._tokens(list(distinct.values())), strict=True))
        return [Cut(tuple(t for sentence in version for t in tokens[id(sentence)]), p) for version, p in versions]

    def phrases(self, text: str) -> list[str]:
        """The phrases (bunsetsu) that a children's book would put spaces between."""
        return [span.surface for span in self.phrase_spans(text)]

    def phrase_spans(self, text: str) -> list[phrasing.Span]:
        """The phrases, with their places, headwords and tokens."""
        return [span for tokens in self.sentences(text) for span in phrasing.phrases(tokens)]

    def inflected(self, text: str) -> list[phrasing.Span]:
        """The words, with each inflected one joined to its endings: のまなかった, with the headword 飲む."""
        return [span for tokens in self.sentences(text) for span in phrasing.inflected(tokens)]

    def _sentences(self, text: str) -> Iterator[Sentence]:
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        return sentences(text, self._lattice, self._search, self._words)

    def _tokens(self, batch: Sequence[Sentence]) -> Iterator[list[Token]]:
        return annotate(batch, self._loaded.homophones, self._loaded.reader, self._words)

    def _by_text(self, texts: Iterable[str], finish: Finish[Item]) -> Iterator[list[Item]]:
        found: list[Item] = []
        for batch, ends in self._batches(texts):
            results, done = self._finished(batch, finish), 0
            for end in ends:
                for _ in range(done, end):
                    found += next(results)
                yield found
                found, done = [], end
            for items in results:
                found += items

    def _finished(self, batch: list[Sentence], finish: Finish[Item]) -> Iterator[list[Item]]:
        self._rerank(batch, cuts_only=finish is _surfaces)
        return finish(batch)

    def _batches(self, texts: Iterable[str]) -> Iterator[tuple[list[Sentence], list[int]]]:
        """Sentences, and how many of them come before each end of a text."""
        batch: list[Sentence] = []
        ends: list[int] = []
        size = 0
        for text in texts:
            for sentence in self._sentences(text):
                if size >= _BATCH:
                    yield batch, ends
                    batch, ends, size = [], [], 0
                batch.append(sentence)
                size += len(sentence.source)
            ends.append(len(batch))
            if len(ends) >= _BATCH:  # of empty texts
                yield batch, ends
                batch, ends, size = [], [], 0
        yield batch, ends


def _surfaces(batch: list[Sentence]) -> Iterator[list[str]]:
    return map(Sentence.surfaces, batch)


def _several(texts: Iterable[str]) -> Iterable[str]:
    if isinstance(texts, str):
        raise TypeError("give a list of texts; for one text, use segment or analyze")
    return texts


def _checked(name: str, n: int) -> int:
    if not isinstance(n, int) or not 1 <= n <= MOST_PATHS:
        raise KanasegError(f"{name} is {n!r}; give a whole number from 1 to {MOST_PATHS}")
    return n
