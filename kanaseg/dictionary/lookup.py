"""Texts as dictionary words, and as the larger spans that take their headwords from those."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from kanaseg.annotate.analyser import Analyser
from kanaseg.dictionary.dictionary import Dictionary
from kanaseg.dictionary.word import Word
from kanaseg.grammar import tags
from kanaseg.grammar.expressions import is_helper
from kanaseg.grammar.phrases import Span, phrase_starts
from kanaseg.tables import Table
from kanaseg.tokens import Token

Item = TypeVar("Item")
_NOUNS = tags.COMMON_NOUN, tags.PROPER_NOUN


def lookup(analyser: Analyser, texts: Iterable[str]) -> Iterator[list[Word]]:
    return _each(analyser, texts, list)


def phrase_spans(analyser: Analyser, texts: Iterable[str]) -> Iterator[list[Span]]:
    return _each(analyser, texts, phrases_of)


def inflected(analyser: Analyser, texts: Iterable[str]) -> Iterator[list[Span]]:
    return _each(analyser, texts, inflected_of)


def phrases_of(words: Sequence[Word]) -> Iterator[Span]:
    """One sentence as phrases: わたしは, まいあさ, ろくじに, おきます。"""
    tokens = [token for word in words for token in word.tokens]
    owners = [word for word in words for _ in word.tokens]
    starts = [at for at, new in enumerate(phrase_starts(tokens)) if new]
    for start, end in pairwise([*starts, len(tokens)]):
        yield _span(tokens[start:end], _main(owners[start:end]))


def inflected_of(words: Sequence[Word]) -> Iterator[Span]:
    """One sentence as its words, with every helper verb joined to the verb that it helps: かってあげた."""
    tokens: list[Token] = []
    starts: list[tuple[int, Word]] = []
    for word in words:
        at = len(tokens)
        tokens += word.tokens
        if not (is_helper(tokens, at) and tokens[at - 1].end == word.start):
            starts.append((at, word))
    for (start, word), end in zip(starts, [*(at for at, _ in starts[1:]), len(tokens)], strict=True):
        yield _span(tokens[start:end], word)


def _each(
    analyser: Analyser, texts: Iterable[str], spans: Callable[[list[Word]], Iterable[Item]]
) -> Iterator[list[Item]]:
    words = analyser.model.part(Dictionary).words
    for sentences in analyser.sentences_many(texts):
        found: list[Item] = Table()
        for tokens in sentences:
            found += spans(words(tokens))
        yield found


def _span(tokens: list[Token], word: Word) -> Span:
    return Span(
        "".join([token.surface for token in tokens]), tokens[0].start, tokens[-1].end, word.lemma, tuple(tokens)
    )


def _main(words: Sequence[Word]) -> Word:
    """A phrase's first content word; of several nouns, the last, which the others describe."""
    content = [word for word in words if not word.tokens[-1].tag.startswith((tags.PUNCTUATION, tags.PREFIX))]
    main, *others = content or words
    for word in others:
        if word is not main and not (main.tokens[-1].tag.startswith(_NOUNS) and word.tokens[0].tag.startswith(_NOUNS)):
            break
        main = word
    return main
