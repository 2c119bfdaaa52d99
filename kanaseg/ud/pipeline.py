"""kanaseg as a spaCy tokenizer and a pipeline component. Both are saved and pickled by their settings."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, groupby, islice, tee
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.lang.ja import Japanese
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.pipeline.dep_parser import parser_score
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken
from spacy.training import Example
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.grammar.phrases import phrase_starts
from kanaseg.model import manifest
from kanaseg.model.model import Model, load
from kanaseg.segmenter import Segmenter
from kanaseg.text.script import has_surrogate, hiragana, katakana
from kanaseg.text.wordlist import Words, user_words
from kanaseg.tokens import Token
from kanaseg.ud import parser, repair, sentences, syntax
from kanaseg.ud.labels import Node

TOKENIZER = "kanaseg.Tokenizer.v1"
COMPONENT = "kanaseg_parser"
_BATCH_TOKENS = 4000
_BUNSETU = "bunsetu_bi_label"
_MORPH_SYNTAX = str.maketrans("=|,", "___")

SpacyToken.set_extension(_BUNSETU, default="I", force=True)


class Pipeline(Japanese):
    """spaCy's Japanese, except that `pipe` hands the tokenizer many texts at once, which is faster."""

    def pipe(self, texts: Any, **options: Any) -> Any:
        if isinstance(self.tokenizer, Tokenizer) and options.get("n_process", 1) == 1:
            runs = groupby(texts, lambda text: isinstance(text, str))  # spaCy also takes Docs, bytes and tuples
            cut = self.tokenizer.pipe
            texts = chain.from_iterable(cut(run) if is_text else run for is_text, run in runs)
        return super().pipe(texts, **options)


def pipeline(model: str | os.PathLike[str] | None, words: Words, switches: dict[str, bool]) -> Language:
    folder = None if model is None else str(Path(model).resolve())
    rows = [list(word) for word in user_words(words)]
    settings = {"model": folder, "words": rows, **switches}
    nlp = Pipeline.from_config({"nlp": {"tokenizer": {"@tokenizers": TOKENIZER, **settings}}})
    nlp.add_pipe(COMPONENT, name="parser", config={"model": folder})
    nlp.max_length = sys.maxsize  # spaCy's limit guards against its own models, which take a whole text at once
    return nlp


def for_segmenter(segmenter: Segmenter) -> Callable[[str], Doc]:
    """Parses with this very segmenter and the model that it opened, which a config could name only by its path."""
    cut = Pipeline(create_tokenizer=lambda nlp: Tokenizer(nlp.vocab, segmenter)).tokenizer
    parse = ParserComponent(str(segmenter.model), segmenter.analyser.model)
    return lambda text: parse(cut(text))


@spacy.registry.tokenizers(TOKENIZER)
def make_tokenizer(
    model: str | None = None,
    words: str | Sequence[Any] = (),
    spelling: bool = True,
    wrapped: bool = False,
    romaji: bool = False,
    one_sentence: bool = False,
) -> Callable[[Language], "Tokenizer"]:
    segmenter = Segmenter(model, words=words, spelling=spelling, wrapped=wrapped, romaji=romaji)
    return lambda nlp: Tokenizer(nlp.vocab, segmenter, one_sentence)


class Tokenizer(DummyTokenizer):
    """Gives words, sentences, tags, headwords, readings, phrases and the provisional part of speech."""

    def __init__(self, vocab: Vocab, segmenter: Segmenter, one_sentence: bool = False) -> None:
        self.vocab, self.segmenter, self.one_sentence = vocab, segmenter, one_sentence
        syntax.install(vocab)  # here, since `spacy.load` makes spaCy's own Japanese

    def __call__(self, text: str) -> Doc:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], **_: Any) -> Iterator[Doc]:
        texts, copies = tee(texts)
        return map(self._doc, texts, sentences(copies, self.segmenter, self.one_sentence))

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples, **options)

    def _doc(self, text: str, found: list[list[Token]]) -> Doc:
        if match := has_surrogate(text):
            raise KanasegError(f"spaCy cannot hold the lone surrogate at offset {match.start()}; replace it")
        tokens = _with_white_space(text, chain.from_iterable(found))
        later_sentences = {sentence[0].start for sentence in found[1:]}
        spaces = [text.startswith(" ", token.end) for token in tokens]
        doc = Doc(self.vocab, [token.surface for token in tokens], spaces)
        _annotate(doc, tokens)
        _set(doc, SENT_START=[1 if token.start == 0 or token.start in later_sentences else -1 for token in tokens])
        extensions: Any = doc.user_data  # where `token._` keeps its values
        for sentence in found:
            for token in compress(sentence, phrase_starts(sentence)):
                extensions["._.", _BUNSETU, token.start, None] = "B"
        return doc


def _with_white_space(text: str, words: Iterable[Token]) -> list[Token]:
    """As in all spaCy, one space after a word belongs to the word, and other white space is a token."""
    tokens = []
    done = 0
    for word in chain(words, [None]):
        if gap := text[done : (end := word.start if word else len(text))]:
            tokens.append(Token(gap, done, end, tags.SPACE, "", "", "", gap, gap, "", "SPACE"))
        if word:
            tokens.append(word)
            done = word.end + text.startswith(" ", word.end)
    return tokens


def _set(doc: Doc, **columns: Sequence[int]) -> None:
    """Set whole attributes, which is many times as fast as setting each token's."""
    table: Any = np.array([[value % 2**64 for value in column] for column in columns.values()], np.uint64)
    doc.from_array(list(columns), table.T)


def _annotate(doc: Doc, tokens: Sequence[Token]) -> None:
    add = doc.vocab.strings.add
    _set(
        doc,
        TAG=[add(token.tag) for token in tokens],
        POS=[POS_IDS[token.pos] for token in tokens],
        LEMMA=[add(token.lemma) for token in tokens],
        NORM=[add(token.kanji) for token in tokens],
        MORPH=[doc.vocab.morphology.add(_morph(token)) for token in tokens],
    )


def _morph(token: Token) -> str:
    morph = ("Inflection", token.inflection), ("Reading", katakana(token.reading).translate(_MORPH_SYNTAX))
    return "|".join([f"{name}={value}" for name, value in morph if value])


def _tokens(doc: Doc) -> Iterator[tuple[Token, bool]]:
    """The reverse of `_annotate`, so that the parser sees what earlier components changed; and sentence starts."""
    strings: Any = doc.vocab.strings
    table = doc.to_array(["IDX", "SENT_START", "ORTH", "TAG", "LEMMA", "NORM", "MORPH"])
    for start, sentence_start, *keys in table.tolist():
        surface, tag, lemma, kanji, morph = map(strings.__getitem__, keys)
        if not tag:
            raise KanasegError(f"{surface!r} has no tag; give the pipeline a string, and {TOKENIZER} as its tokenizer")
        fields = dict(field.partition("=")[::2] for field in morph.split("|"))
        inflection, reading = fields.get("Inflection", ""), hiragana(fields.get("Reading", ""))
        token = Token(surface, start, start + len(surface), tag, inflection, reading, "", kanji, lemma, "", "SPACE")
        yield token, sentence_start == 1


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

    def __init__(self, model: str | None = None, opened: Model | None = None) -> None:
        self._model = model
        self._parser = parser.load(opened or load(manifest.SHIPPED if model is None else Path(model)))

    def __reduce__(self) -> tuple[type, tuple[str | None]]:
        return ParserComponent, (self._model,)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({"ROOT", *self._parser.relations, *repair.RELATIONS}))

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """What `nlp.evaluate` reports: the scores of spaCy's own parser, and of the parts of speech."""
        return parser_score(examples, **options) | Scorer.score_token_attr(examples, "pos", **options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Batches go by their number of words, whatever `batch_size` is."""
        for batch in parser.batches(docs, _BATCH_TOKENS):
            tokens = [list(_tokens(doc)) for doc in batch]
            texts = list(map(_sentences, tokens))
            trees = self._parser.parse(chain.from_iterable(texts))
            for doc, marked, text in zip(batch, tokens, texts, strict=True):
                _set_trees(doc, [token for token, _ in marked], list(islice(trees, len(text))))
                yield doc


def _sentences(marked: Iterable[tuple[Token, bool]]) -> list[list[Token]]:
    found: list[list[Token]] = [[]]
    for token, starts_sentence in marked:
        if starts_sentence:
            found.append([])
        if not token.surface.isspace():
            found[-1].append(token)
    return list(filter(None, found))


def _set_trees(doc: Doc, tokens: list[Token], trees: list[list[Node]]) -> None:
    tokens = _merge(doc, tokens, [node.token for tree in trees for node in tree])
    index = {token.start: i for i, token in enumerate(tokens)}
    arcs = {
        index[token.start]: (index[tree[head - 1].token.start if head else token.start], dep)
        for tree in trees
        for token, head, dep in tree
    }
    heads, deps = [], []
    last_word = min(arcs, default=0)
    for i in range(len(tokens)):
        last_word = i if i in arcs else last_word
        head, dep = arcs.get(i) or (last_word, "dep")  # white space hangs from the word before it
        heads.append(head - i)
        deps.append(doc.vocab.strings.add("ROOT" if head == i else dep))
    _set(doc, HEAD=heads, DEP=deps, POS=[POS_IDS[token.pos] for token in tokens])


def _merge(doc: Doc, tokens: list[Token], words: list[Token]) -> list[Token]:
    """Make the parser's words the Doc's tokens. Returns them, with the white space."""
    starts, ends = {t.start: i for i, t in enumerate(tokens)}, {t.end: i for i, t in enumerate(tokens)}
    words = sorted([*words, *(token for token in tokens if token.surface.isspace())], key=attrgetter("start"))
    if len(words) < len(tokens):
        with doc.retokenize() as retokenizer:
            for word in words:
                if starts[word.start] < ends[word.end]:
                    retokenizer.merge(doc[starts[word.start] : ends[word.end] + 1])
        _annotate(doc, words)
    return words
