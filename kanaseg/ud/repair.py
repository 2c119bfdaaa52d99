"""Makes a parser's tree obey UD's rules for function words and punctuation, which single moves cannot see."""

from collections.abc import Container, Sequence

from kanaseg.grammar.pos import UNIVERSAL
from kanaseg.ud.labels import Node

# The parts of speech that UD allows with a relation. Other relations take any but punctuation.
_ALLOWED = {
    "advmod": {"ADJ", "ADV", "CCONJ", "DET", "PART", "SYM"},
    "aux": {"AUX"},
    "case": {"ADP", "NOUN", "PART", "SCONJ"},
    "cc": {"ADP", "ADV", "CCONJ", "SCONJ"},
    "cop": {"AUX"},
    "det": {"DET", "PRON"},
    "mark": {"ADP", "PART", "SCONJ"},
    "nummod": {"NOUN", "NUM", "SYM"},
    "punct": {"PUNCT"},
    "root": UNIVERSAL,
}
_ANY = UNIVERSAL - {"PUNCT"}
_USUAL = {
    "ADP": "case",
    "ADV": "advmod",
    "AUX": "aux",
    "CCONJ": "cc",
    "DET": "det",
    "INTJ": "discourse",
    "PART": "mark",
    "PUNCT": "punct",
    "SCONJ": "mark",
}
RELATIONS = {*_USUAL.values(), "dep"}  # those that a repair can give
_LEAVES = {"aux", "case", "cc", "cop", "fixed", "mark", "punct"}  # content words may not hang from these


def repaired(tree: Sequence[Node]) -> list[Node]:
    """A tree that obeys the rules is returned as it is."""
    return _with_leaves(_with_relations(_with_word_as_root(tree)))


def _above(tree: Sequence[Node], head: int, passed: Container[int]) -> int:
    while head in passed:
        head = tree[head - 1].head
    return head


def _with_word_as_root(tree: Sequence[Node]) -> Sequence[Node]:
    marks = {number for number, node in enumerate(tree, 1) if node.token.pos == "PUNCT"}
    tops = [number for number, node in enumerate(tree, 1) if not _above(tree, node.head, marks)]
    root = max(set(tops) - marks, key=lambda number: (tree[number - 1].dep not in _LEAVES, number), default=0)
    if not root or not tree[root - 1].head:
        return tree
    moved = list(tree)
    for number in tops:
        token, _, dep = tree[number - 1]
        moved[number - 1] = Node(token, root, "punct" if number in marks else dep)
    moved[root - 1] = Node(tree[root - 1].token, 0, "root")
    return moved


def _with_relations(tree: Sequence[Node]) -> list[Node]:
    """A relation that does not suit its word gives way to the word's usual one."""
    done: list[Node] = []
    for before, (token, head, dep) in enumerate(tree):
        suits = token.pos in _ALLOWED.get(dep, _ANY)
        if dep in ("aux", "cop") and token.pos in ("VERB", "ADJ"):  # an inflecting word can be a helper
            token, suits = token._replace(pos="AUX"), True
        elif dep == "fixed":  # a fixed expression is unbroken, and hangs from its first word
            first = done[-1].head if done and done[-1].dep == "fixed" else before
            suits = suits and head in (first, before) and token.pos != "PROPN"
            suits = suits and done[first - 1].token.pos not in ("PROPN", "PUNCT")
            head = first if suits else head
        done.append(Node(token, head, dep if suits else _USUAL.get(token.pos, "dep")))
    return done


def _with_leaves(tree: list[Node]) -> list[Node]:
    leaves = {number for number, node in enumerate(tree, 1) if node.dep in _LEAVES}
    done = list(tree)
    for at, (token, head, dep) in enumerate(tree):
        # The comma of しかし、 hangs from its conjunction.
        follows = 0 < head <= at and tree[head - 1].dep == "cc" and all(word.dep == "fixed" for word in tree[head:at])
        if dep != "fixed" and not (dep == "punct" and follows):
            done[at] = Node(token, _above(tree, head, leaves), dep)
    return done
