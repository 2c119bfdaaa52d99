"""Puts each stretch's paths in the order that the language models prefer, with new costs."""

import math
from collections.abc import Sequence
from operator import itemgetter

from kanaseg.lattice import Node
from kanaseg.lexicon import FIRST, NAT, UNITS, Lexicon
from kanaseg.network import Network
from kanaseg.search import words_of
from kanaseg.sentences import Sentence

# Tuned on the dev sets.
W = dict(context=4, lstm=0.75, lattice=0.25, unknown=0.0, word=0.0, mistake=0.0, least=0.03, ordinary=0.3)
_cost = itemgetter(0)


def by_both(sentences: Sequence[Sentence], network: Network) -> None:
    """The default: the geometric mean of both directions' probabilities, beside the lattice's.

    All paths spell the same characters, so a mean for each character ranks them as the plain sum of logs does.
    The LSTMs read only the words in which the paths differ, and a few on each side.
    """
    rows, doubts = [], []
    for sentence in sentences:
        around, at = None, 1
        for paths in sentence.stretches:
            best = paths[0][1]
            if len(paths) > 1:
                around = around or [0, *[node.symbol for node in sentence.path()], 0]
                head, tail = _agreed([nodes for _, nodes in paths])
                first, last = at + head, at + len(best) - tail
                left, right = around[max(first - W["context"], 0) : first], around[last : last + W["context"]]
                parts = [nodes[head : len(nodes) - tail] for _, nodes in paths]
                rows += [[*left, *[node.symbol for node in part], *right] for part in parts]
                doubts.append((paths, parts, sentence.kanji))
            at += len(best)
    scores = iter(network.scores(rows))
    for paths, parts, kanji in doubts:
        for number, (part, (forward, backward)) in enumerate(zip(parts, scores, strict=False)):
            cost, nodes = paths[number]
            score = W["lstm"] * ((forward + backward) / 2 + sum([node.share for node in part])) + _evidence(part, kanji)
            paths[number] = W["lattice"] * cost - NAT * score, nodes
        paths.sort(key=_cost)


def _agreed(paths: list[list[Node]]) -> tuple[int, int]:
    """How many steps all the paths share at their start, and at their end."""
    head = tail = 0
    most = min(map(len, paths))
    for column in zip(*paths, strict=False):
        if column.count(column[0]) < len(paths):
            break
        head += 1
    for column in zip(*map(reversed, paths), strict=False):
        if head + tail >= most or column.count(column[0]) < len(paths):
            break
        tail += 1
    return head, tail


def _evidence(nodes: list[Node], kanji: float) -> float:
    score = sum([W["word"] + W["unknown"] * (node.kind == FIRST) + W["mistake"] * bool(node.mistake) for node in nodes])
    if kanji:  # the more kanji a writer uses, the less likely they are to put a kanji word in hiragana
        skips = max(1 - kanji / W["ordinary"], W["least"])
        score += sum([math.log(skips + (1 - skips) * node.in_kana) for node in nodes])
    return score


def by_mean_per_word(sentences: Sequence[Sentence], network: Network, lexicon: Lexicon, unit: str, backward: bool) -> None:
    """Moriyama and Kinukawa's rule: the geometric mean of one model's probabilities over a path's words."""
    column = UNITS.index(unit)
    symbols, shares = lexicon.columns["symbols"][:, column], lexicon.columns["shares"]
    doubts = [paths for sentence in sentences for paths in sentence.stretches if len(paths) > 1]
    rows = [[0, *[symbols.item(node.entry) for node in nodes], 0] for paths in doubts for _, nodes in paths]
    scores = iter(network.scores(rows))
    for paths in doubts:
        size = len(words_of(paths[0][1])) + 1
        for number, ((_, nodes), both) in enumerate(zip(paths, scores, strict=False)):
            spelling = sum(node.share - shares.item(node.entry, 0) + shares.item(node.entry, column) for node in nodes)
            paths[number] = -NAT * size * (both[backward] + spelling) / (len(words_of(nodes)) + 1), nodes
        paths.sort(key=_cost)
