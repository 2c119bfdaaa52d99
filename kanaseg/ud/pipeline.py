"""kanaseg as a spaCy tokenizer and a pipeline component. Both are saved and pickled by their settings."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from kanaseg import manifest
from kanaseg.errors import KanasegError
from kanaseg.phrasing import phrase_starts
from kanaseg.pos import provisional_pos
from kanaseg.script import hiragana, katakana
from kanaseg.segmenter import Segmenter
from kanaseg.tokens import Token
from kanaseg.ud import parser, sentences
from kanaseg.ud.labels import Node
from kanaseg.wordlist import Words, user_words

TOKENIZER = "kanaseg.Tokenizer.v1"
COMPONENT = "kanaseg_parser"
_BATCH_TOKENS = 4000
_SPACE_TAG = "空白"
_surrogate = re.compile("[\ud800-\udfff]").search
_MORPH_SYNTAX = str.maketrans("=|,", "___")

SpacyToken.set_extension("bunsetu_bi_label", default="I", force=True)


def pipeline(model: str | os.PathLike[str] | None, words: Words, spelling: bool, one_sentence: bool) -> Language:
    folder = None if model is None else str(Path(model).resolve())
    rows = [list(word) for word in user_words(words)]
    settings = {"model": folder, "words": rows, "spelling": spelling, "one_sentence": one_sentence}
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER, **settings}}})
    nlp.add_pipe(COMPONENT, name="parser", config={"model": folder})
    nlp.max_length = sys.maxsize  # spaCy's limit guards against its own models, which take a whole text at once
    return nlp


@spacy.registry.tokenizers(TOKENIZER)
def make_tokenizer(
    model: str | None = None, words: str | Sequence[Any] = (), spelling: bool = True, one_sentence: bool = False
) -> Callable[[Language], "Tokenizer"]:
    return lambda nlp: Tokenizer(nlp.vocab, Segmenter(model=model, words=words, spelling=spelling), one_sentence)


class Tokenizer(DummyTokenizer):
    """Gives words, sentences, tags, headwords, readings, phrases and the provisional part of speech."""

    def __init__(self, vocab: Vocab, segmenter: Segmenter, one_sentence: bool = False) -> None:
        self.vocab, self.segmenter, self.one_sentence = vocab, segmenter, one_sentence

    def __call__(self, text: str) -> Doc:
        if match := _surrogate(text):
            raise KanasegError(f"spaCy cannot hold the lone surrogate at offset {match.start()}; replace it")
        found = sentences(text, self.segmenter, self.one_sentence)
        tokens = _with_white_space(text, chain.from_iterable(found))
        later_sentences = {sentence[0].start for sentence in found[1:]}
        doc = Doc(
            self.vocab,
            [token.surface for token in tokens],
            [text.startswith(" ", token.end) for token in tokens],
            sent_starts=[token.start == 0 or token.start in later_sentences for token in tokens],
        )
        phrases = {t.start for sentence in found for t, b in zip(sentence, phrase_starts(sentence), strict=True) if b}
        for word, token in zip(doc, tokens, strict=True):
            _annotate(word, token)
            if token.start in phrases:
                word._.bunsetu_bi_label = "B"
        return doc


def _with_white_space(text: str, words: Iterable[Token]) -> list[Token]:
    """As in all spaCy, one space after a word belongs to the word, and other white space is a token."""
    tokens = []
    done = 0
    for word in chain(words, [None]):
        if gap := text[done : (end := word.start if word else len(text))]:
            tokens.append(Token(gap, done, end, _SPACE_TAG, "", "", "", gap, gap, "", "SPACE"))
        if word:
            tokens.append(word)
            done = word.end + text.startswith(" ", word.end)
    return tokens


def _annotate(word: Any, token: Token) -> None:
    word.tag_, word.pos_, word.lemma_, word.norm_ = token.tag, token.pos, token.lemma, token.kanji
    morph = {"Inflection": token.inflection, "Reading": katakana(token.reading).translate(_MORPH_SYNTAX)}
    word.set_morph("|".join(f"{name}={value}" for name, value in morph.items() if value))


def _token(word: SpacyToken) -> Token:
    """The reverse of `_annotate`, so that the parser sees what earlier components have changed."""
    if not word.tag:
        raise KanasegError(f"{word.text!r} has no tag; give the pipeline a string, and {TOKENIZER} as its tokenizer")
    morph, span = word.morph.to_dict(), (word.idx, word.idx + len(word))
    inflection, reading, pos = (
        morph.get("Inflection", ""),
        hiragana(morph.get("Reading", "")),
        provisional_pos(word.tag_),
    )
    return Token(word.text, *span, word.tag_, inflection, reading, "", word.norm_, word.lemma_, "", pos)


@Language.factory(
    COMPONENT,
    default_config={"model": None},
    requires=["token.tag", "token.lemma", "token.morph"],
    assigns=["token.head", "token.dep", "token.pos"],
    retokenizes=True,
)
def make_parser(nlp: Language, name: str, model: str | None) -> "ParserComponent":
    return ParserComponent(model)


class ParserComponent:
    """Gives each sentence a tree, resolves the parts of speech, and merges the pieces of words."""

    def __init__(self, model: str | None = None) -> None:
        self._model = model
        self._parser = parser.load(manifest.SHIPPED if model is None else Path(model))

    def __reduce__(self) -> tuple[type, tuple[str | None]]:
        return ParserComponent, (self._model,)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Batches go by their number of words, whatever `batch_size` is."""
        for batch in parser.batches(docs, _BATCH_TOKENS):
            texts = [_sentences(doc) for doc in batch]
            trees = self._parser.parse(chain.from_iterable(texts))
            for doc, text in zip(batch, texts, strict=True):
                yield _set_trees(doc, list(islice(trees, len(text))))


def _sentences(doc: Doc) -> list[list[Token]]:
    found: list[list[Token]] = [[]]
    for word in doc:
        if word.is_sent_start:
            found.append([])
        if not word.is_space:
            found[-1].append(_token(word))
    return list(filter(None, found))


def _set_trees(doc: Doc, trees: list[list[Node]]) -> Doc:
    _merge(doc, [node.token for tree in trees for node in tree])
    index = {word.idx: word.i for word in doc}
    arcs = {
        index[token.start]: (index[tree[head - 1].token.start if head else token.start], dep, token.pos)
        for tree in trees
        for token, head, dep in tree
    }
    rows = []
    last_word = min(arcs, default=0)
    for i in range(len(doc)):
        head, dep, pos = arcs.get(i) or (last_word, "dep", "SPACE")  # white space hangs from the word before it
        last_word = i if i in arcs else last_word
        rows.append(((head - i) % 2**64, doc.vocab.strings.add("ROOT" if head == i else dep), POS_IDS[pos]))
    table: Any = np.array(rows, np.uint64).reshape(-1, 3)
    return doc.from_array(["HEAD", "DEP", "POS"], table)


def _merge(doc: Doc, tokens: list[Token]) -> None:
    starts, ends = {word.idx: word.i for word in doc}, {word.idx + len(word): word.i for word in doc}
    merged = {token.start: token for token in tokens if starts[token.start] < ends[token.end]}
    if not merged:
        return
    with doc.retokenize() as retokenizer:
        for token in merged.values():
            retokenizer.merge(doc[starts[token.start] : ends[token.end] + 1])
    for word in doc:
        if word.idx in merged:
            _annotate(word, merged[word.idx])
