"""Parts of speech inside dependency labels (Matsuda, Omura and Asahara 2019, section 3).

`embed` turns a tree into the arcs that the parser learns, and `restore` turns the parser's arcs into a tree.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from kanaseg.grammar.pos import provisional_pos
from kanaseg.grammar.tags import is_possibility_based
from kanaseg.tokens import Token

PIECE = "piece"  # the relation, before embedding, of a piece of a word to the next piece


class Node(NamedTuple):
    """A word in a tree."""

    token: Token
    head: int  # 1-based within the sentence, 0 for the root
    dep: str


class Arc(NamedTuple):
    """What the parser says of a token."""

    head: int  # 0-based; one past the last token is the virtual end token
    label: str  # nsubj, nsubj_as_NOUN, root_as_VERB, or as_NOUN for a piece


def embed(tree: Sequence[Node], *, with_pos: bool = True) -> list[Arc]:
    arcs = []
    for token, head, label in tree:
        if label == PIECE:
            label = f"as_{token.pos}"
        elif not head or is_possibility_based(token.tag) or token.pos != provisional_pos(token.tag):
            label = f"{label}_as_{token.pos}"
        arcs.append(Arc(head - 1 if head else len(tree), label if with_pos else without_pos(label)))
    return arcs


def without_pos(label: str) -> str:
    relation, _ = _split(label)
    return {PIECE: "as_", "root": "root_as_"}.get(relation, relation)  # spaCy would take a bare "root" for its own


def relations(labels: Iterable[str]) -> set[str]:
    return {_split(label)[0] for label in labels} - {PIECE, "root", "ROOT"}


@cache
def _split(label: str) -> tuple[str, str]:
    """The relation and the embedded part of speech, which may be empty."""
    relation, _, pos = label.partition("as_")
    return relation.removesuffix("_") or PIECE, pos


def restore(tokens: Sequence[Token], arcs: Sequence[Arc]) -> list[Node]:
    """A tree with one root, plain relations and merged pieces. The arcs must have no cycle."""
    end = len(tokens)
    labels = [_split(arc.label) for arc in arcs]
    tops = [i for i, arc in enumerate(arcs) if arc.head in (i, end)]
    root = max(tops, key=lambda i: (labels[i][0] == "root", i), default=end)
    words: list[range] = []
    for i, arc in enumerate(arcs):
        if not (labels[i][0] == PIECE and arc.head == i + 1 < end and tokens[i].end == tokens[i + 1].start):
            words.append(range(words[-1].stop if words else 0, i + 1))
    numbers = [number for number, word in enumerate(words, 1) for _ in word]
    tree = []
    for word in words:
        last = word[-1]
        pos = labels[word[0]][1] or provisional_pos(tokens[last].tag)
        head, relation = arcs[last].head, labels[last][0]
        if last == root:
            number, relation = 0, "root"
        else:
            number = numbers[root if head in (last, end) else head]
            if relation.lower() in ("root", PIECE):
                relation = "punct" if pos == "PUNCT" else "dep"
        tree.append(Node(_merged(tokens[word.start : word.stop])._replace(pos=pos), number, relation))
    return tree


def _merged(pieces: Sequence[Token]) -> Token:
    *others, last = pieces
    if not others:
        return last
    kanji, reading = "".join(piece.kanji for piece in others), "".join(piece.reading for piece in others)
    mistake = next((piece.mistake for piece in pieces if piece.mistake), None)
    return last._replace(
        surface="".join(piece.surface for piece in pieces),
        start=pieces[0].start,
        reading=reading + last.reading,
        pronunciation="".join(piece.pronunciation for piece in pieces),
        kanji=kanji + last.kanji,
        lemma=kanji + last.lemma,
        lemma_reading=reading + last.lemma_reading,
        unknown=True,
        confidence=min(piece.confidence for piece in pieces),
        alternatives=(),
        suggestion="".join(piece.suggestion or piece.surface for piece in pieces) if mistake else None,
        mistake=mistake,
    )
