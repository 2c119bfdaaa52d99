"""A treebank's tree, carried over to the words that the segmenter finds (the paper's section 3.2)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from kanaseg.formats.conllu import GoldWord, split_xpos
from kanaseg.text.script import hiragana, katakana
from kanaseg.tokens import Token
from kanaseg.ud.labels import PIECE, Node


class AlignedSpan(NamedTuple):
    """Gold words and tokens between two neighbouring boundaries that both have."""

    words: range
    tokens: range

    @property
    def kind(self) -> Literal["same", "split", "joined", "crossing"]:
        if len(self.words) == 1:
            return "same" if len(self.tokens) == 1 else "split"
        return "joined" if len(self.tokens) == 1 else "crossing"


def aligned_spans(words: Sequence[GoldWord], tokens: Sequence[Token]) -> Iterator[AlignedSpan]:
    token_ends = {token.end: j for j, token in enumerate(tokens, 1)}
    last_i = last_j = 0
    for i, word in enumerate(words, 1):
        j = len(tokens) if i == len(words) else token_ends.get(word.end)
        if j is not None:
            yield AlignedSpan(range(last_i, i), range(last_j, j))
            last_i, last_j = i, j


def align(words: Sequence[GoldWord], tokens: Sequence[Token]) -> list[Node]:
    """The gold tree over the tokens, each with its gold part of speech."""
    units: list[tuple[Sequence[Token], GoldWord]] = []  # pieces, and the gold word whose arc and POS they take
    unit_of: list[int] = []
    for span in aligned_spans(words, tokens):
        if span.tokens and span.kind != "crossing" and (head := _head_word(words, span.words)):
            unit_of += [len(units)] * len(span.words)
            units.append((tokens[span.tokens.start : span.tokens.stop], head))
        else:
            for i in span.words:
                unit_of.append(len(units))
                units.append(([gold_token(words[i])], words[i]))
    last_pieces = list(accumulate(len(pieces) for pieces, _ in units))
    tree: list[Node] = []
    for pieces, word in units:
        *others, last = (piece._replace(pos=word.upos) for piece in pieces)
        for piece in others:
            tree.append(Node(piece, len(tree) + 2, PIECE))
        tree.append(Node(last, last_pieces[unit_of[word.head - 1]] if word.head else 0, word.deprel))
    return tree


def _head_word(words: Sequence[GoldWord], numbers: range) -> GoldWord | None:
    """The last word that hangs from outside these, unless they hang from several places."""
    hanging = [words[i] for i in numbers if (words[i].head or 0) - 1 not in numbers]
    return hanging[-1] if len({word.head for word in hanging}) == 1 else None


def gold_token(word: GoldWord) -> Token:
    tag, conjugation = split_xpos(word.xpos)
    lemma, reading = word.lemma or word.form, hiragana(word.form)
    kanji = word.form if conjugation else lemma
    return Token(
        word.form, word.start, word.end, tag, conjugation, reading, katakana(reading), kanji, lemma, reading, word.upos
    )
