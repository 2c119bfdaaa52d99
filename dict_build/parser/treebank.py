"""A treebank as the parser's training data: checked, spelt in kana too, and cut by the segmenter."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.pipeline._parser_internals.nonproj import contains_cycle, is_nonproj_tree

from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.errors import KanasegError
from kanaseg.formats import conllu
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar.pos import UNIVERSAL


def read(paths: Iterable[Path], encoding: str = "utf-8") -> list[GoldSentence]:
    sentences = []
    for path in paths:
        found = list(conllu.read(path, encoding))
        if not found:
            raise KanasegError(f"{path} holds no sentence; name a CoNLL-U treebank")
        for sentence in found:
            if fault := next(_faults(sentence), None):
                raise KanasegError(f"{path}, sentence {sentence.id}: {fault}; correct or remove it")
        sentences += found
    return sentences


def _faults(sentence: GoldSentence) -> Iterator[str]:
    for number, word in enumerate(sentence.words, 1):
        if word.head is None or not word.deprel:
            yield f"{word.form} has no HEAD or no DEPREL"
        if word.head == number:
            yield f"{word.form} is its own head"
        if word.upos not in UNIVERSAL:
            yield f"the UPOS of {word.form}, {word.upos or '_'}, is not one of UD's"
        if (word.head == 0) != (word.deprel.lower() == "root"):
            yield f"{word.form} must have both HEAD 0 and DEPREL root, or neither"
    if sum(word.head == 0 for word in sentence.words) != 1:
        yield "it must have exactly one root"
    if contains_cycle(_heads(sentence)):
        yield "its heads form a cycle"


def _heads(sentence: GoldSentence) -> list[int]:
    end = len(sentence.words)
    return [*(word.head - 1 if word.head else end for word in sentence.words), end]


def is_projective(sentence: GoldSentence) -> bool:
    return not is_nonproj_tree(_heads(sentence))


def in_kana(sentence: GoldSentence, labeller: Labeller) -> GoldSentence:
    text, words, done = "", [], 0
    for word, kana in zip(sentence.words, labeller.readings([word.form for word in sentence.words]), strict=True):
        text += sentence.text[done : word.start] + kana
        words.append(word._replace(form=kana, start=len(text) - len(kana), end=len(text)))
        done = word.end
    return GoldSentence(sentence.id, text, tuple(words))
