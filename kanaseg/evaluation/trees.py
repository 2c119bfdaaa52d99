"""Scores of trees by the rules of the CoNLL 2018 shared task: F1 over words aligned by their spans."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kanaseg.errors import KanasegError
from kanaseg.evaluation.tally import Figures, Tally
from kanaseg.evaluation.words import span
from kanaseg.formats.conllu import GoldSentence
from kanaseg.grammar.tags import is_possibility_based
from kanaseg.tokens import Token

Tree = Sequence[tuple[Token, int, str]]
_FUNCTION_RELATIONS = ("aux", "case", "cc", "clf", "cop", "det", "mark", "punct")  # CLAS leaves these out


class Attachment(NamedTuple):
    """A word of a tree, as it is scored."""

    word: tuple[int, int]
    pos: str
    head: tuple[int, int] | None
    relation: str  # without its subtype


_KEYS = {
    "parsed words": lambda arc: arc.word,
    "UPOS": lambda arc: (arc.word, arc.pos),
    "UAS": lambda arc: (arc.word, arc.head),
    "LAS": lambda arc: (arc.word, arc.head, arc.relation),
}


def tree_figures(results: Iterable[tuple[GoldSentence, Sequence[Tree]]]) -> Figures:
    tally = Tally()
    for sentence, trees in results:
        gold, found = attachments(sentence, trees)
        for name, key in _KEYS.items():
            tally.match(name, set(map(key, gold)), set(map(key, found)))
        tally.match("CLAS", _content(gold), _content(found))
        resolved = {arc.word: arc.pos for arc in found}
        for word in sentence.words:
            if is_possibility_based(word.tag) and span(word) in resolved:
                tally.share("UPOS of possibility-based tags", resolved[span(word)] == word.upos)
    return tally.f1() | tally.shares()


def attachments(sentence: GoldSentence, trees: Sequence[Tree]) -> tuple[list[Attachment], list[Attachment]]:
    """The gold ones, and those that were found."""
    if any(word.head is None for word in sentence.words):
        raise KanasegError(f"sentence {sentence.id} has no tree; leave out --parse, or name a treebank")
    gold = _arcs([(span(word), word.upos, word.head or 0, word.deprel) for word in sentence.words])
    return gold, [arc for tree in trees for arc in _arcs([(span(t), t.pos, head, dep) for t, head, dep in tree])]


def _arcs(rows: list[tuple[tuple[int, int], str, int, str]]) -> list[Attachment]:
    return [
        Attachment(word, pos, rows[head - 1][0] if head else None, dep.split(":")[0]) for word, pos, head, dep in rows
    ]


def _content(arcs: list[Attachment]) -> set[object]:
    return {_KEYS["LAS"](arc) for arc in arcs if arc.relation not in _FUNCTION_RELATIONS}
