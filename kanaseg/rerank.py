"""Puts each stretch's paths in the order that the language models prefer, with new costs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from kanaseg.lattice import CONTENT, GRAMMAR, Node
from kanaseg.lexicon import NAT, UNITS, Lexicon
from kanaseg.network import Network
from kanaseg.search import Stretch, words_of
from kanaseg.sentences import Sentence

_cost = itemgetter(0)


class Weights(NamedTuple):
    """The default's settings, tuned on the dev sets. Bonuses are in nats."""

    glance: int = 2  # words that the LSTMs first read on each side of a difference
    close: float = 2.5  # paths that are then this near the best get a second look
    look: int = 7  # with this many words
    forward: float = 0.375
    backward: float = 0.375
    lattice: float = 0.25
    step: float = -0.3  # for each step, since the training text is cut a little too finely
    mistake: float = -2.0  # for each correction: where another path is close, the writer gets the benefit of the doubt
    stray: float = -4.0  # for a particle that a space parts from its word and not from the next
    ordinary: float = 0.3  # the share of kanji in a text that has all its kanji words in kanji
    skipped: float = 0.03  # and how often even such a text has one in hiragana


class _Doubt(NamedTuple):
    sentence: Sentence
    paths: Stretch  # with the lattice's costs
    around: list[int]  # the symbols of the lattice's best path through the sentence
    start: int  # where the stretch is among them
    end: int


def by_both(sentences: Sequence[Sentence], network: Network, weights: Weights, cuts_only: bool = False) -> None:
    """The default: the geometric mean of both directions' probabilities, beside the lattice's.

    The LSTMs glance at the words in which the paths differ. Paths that are still close get a second look, with more
    words on each side. With `cuts_only`, paths that differ only in their parts of speech are left as they are.
    """
    doubts = []
    for sentence in sentences:
        around, end = None, 1
        for paths in sentence.stretches:
            start, end = end, end + len(paths[0][1])
            if len(paths) > 1 and not (cuts_only and _one_cut(paths)):
                around = around or [0, *[node.symbol for node in sentence.path()], 0]
                doubts.append(_Doubt(sentence, paths, around, start, end))
    if not doubts:
        return
    again, stretches = [], []
    for doubt, costs in zip(doubts, _costs(doubts, network, weights, weights.glance), strict=True):
        ranked = sorted(zip(costs, doubt.paths, strict=True), key=_cost)
        close = [path for cost, path in ranked if cost <= ranked[0][0] + NAT * weights.close]
        doubt.paths[:] = [(cost, nodes) for cost, (_, nodes) in ranked]
        if len(close) > 1 and not (cuts_only and _one_cut(close)):
            again.append(doubt._replace(paths=close))
            stretches.append(doubt.paths)
    for paths, costs in zip(stretches, _costs(again, network, weights, weights.look), strict=True):
        shift = paths[0][0] - min(costs)  # so that they compare with the paths that had no second look
        paths[: len(costs)] = [(cost + shift, nodes) for cost, (_, nodes) in zip(costs, paths, strict=False)]
        paths.sort(key=_cost)


def _costs(doubts: list[_Doubt], network: Network, weights: Weights, context: int) -> Iterator[list[float]]:
    """The cost of each doubt's paths, with this many words of context."""
    rows, differences = [], []
    for _, paths, around, start, end in doubts:
        head, tail = _agreed([nodes for _, nodes in paths])
        best = paths[0][1]
        left = around[max(start + head - context, 0) : start] + [n.symbol for n in best[max(head - context, 0) : head]]
        right = [n.symbol for n in best[len(best) - tail :][:context]] + around[end : end + max(context - tail, 0)]
        differences.append(parts := [nodes[head : len(nodes) - tail] for _, nodes in paths])
        rows += [[*left, *[node.symbol for node in part], *right] for part in parts]
    scores = iter(network.scores(rows))
    for (sentence, paths, *_), parts in zip(doubts, differences, strict=True):
        costs = []
        for (cost, nodes), part, (forward, backward) in zip(paths, parts, scores, strict=False):
            share = sum([node.share for node in part])
            score = weights.forward * (forward + share) + weights.backward * (backward + share)
            score += weights.mistake * len([node for node in part if node.mistake])
            if sentence.kanji or sentence.offsets:
                score += _evidence(nodes, sentence.kanji, weights)
            costs.append(weights.lattice * cost - NAT * (score + weights.step * len(part)))
        yield costs


def _one_cut(paths: Stretch) -> bool:
    best = [(node.text, node.kind) for node in paths[0][1]]
    return all(len(nodes) == len(best) and [(n.text, n.kind) for n in nodes] == best for _, nodes in paths[1:])


def _agreed(paths: list[list[Node]]) -> tuple[int, int]:
    """How many steps all the paths share at their start, and at their end."""
    best, *others = paths
    head = tail = min(map(len, paths))
    for nodes in others:
        at = 0
        while at < head and nodes[at].line == best[at].line:
            at += 1
        head, at = at, 0
        while at < tail and nodes[~at].line == best[~at].line:
            at += 1
        tail = at
    return head, min(tail, min(map(len, paths)) - head)


def _evidence(nodes: list[Node], kanji: float, weights: Weights) -> float:
    """What the writer's spaces and kanji say of a path."""
    spaced = [(a.role, b.role) for a, b in pairwise(nodes) if a.text[0] == " " != b.text[0]]
    # The more kanji a writer uses, the less likely they are to put a kanji word in hiragana.
    skips = max(1 - kanji / weights.ordinary, weights.skipped)
    in_kana = sum([math.log(skips + (1 - skips) * node.in_kana) for node in nodes])
    return weights.stray * spaced.count((GRAMMAR, CONTENT)) + in_kana


def by_mean_per_word(
    sentences: Sequence[Sentence],
    network: Network,
    lexicon: Lexicon,
    unit: str,
    backward: bool,
    cuts_only: bool = False,
) -> None:
    """Moriyama and Kinukawa's rule: the geometric mean of one model's probabilities over a path's words."""
    column = UNITS.index(unit)
    symbols, shares = lexicon.columns["symbols"][:, column], lexicon.columns["shares"]
    stretches = (paths for sentence in sentences for paths in sentence.stretches)
    doubts = [paths for paths in stretches if len(paths) > 1 and not (cuts_only and _one_cut(paths))]
    rows = [[0, *[symbols.item(node.entry) for node in nodes], 0] for paths in doubts for _, nodes in paths]
    scores = iter(network.scores(rows))
    for paths in doubts:
        size = len(words_of(paths[0][1])) + 1  # puts the means on the scale of a path's cost
        for number, ((_, nodes), both) in enumerate(zip(paths, scores, strict=False)):
            spelling = sum(node.share - shares.item(node.entry, 0) + shares.item(node.entry, column) for node in nodes)
            paths[number] = -NAT * size * (both[backward] + spelling) / (len(words_of(nodes)) + 1), nodes
        paths.sort(key=_cost)
