"""Puts each stretch's paths in the order that the language models prefer, with new costs."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from kanaseg.lattice import CONTENT, GRAMMAR, Node
from kanaseg.lexicon import NAT, UNITS, Lexicon
from kanaseg.network import Network
from kanaseg.ngrams import Ngrams
from kanaseg.search import words_of
from kanaseg.sentences import Sentence

_cost = itemgetter(0)
_Doubt = tuple[Sentence, int]  # a stretch with several paths, by its place in its sentence


class Weights(NamedTuple):
    """The default's settings, tuned on the dev sets. Bonuses are in nats."""

    lattice: float = 0.33
    ngrams: float = 0.62
    forward: float = 0.2
    backward: float = 0.2
    close: float = 1.7  # the LSTMs read the paths that the lattice and the n-grams leave this near the best
    context: int = 4  # with this many words on each side of where the paths differ
    step: float = -0.3  # for each step, since the training text is cut a little too finely
    mistake: float = -1.3  # for each correction: where another path is close, the writer gets the benefit of the doubt
    stray: float = -4.0  # for a particle that a space parts from its word and not from the next
    ordinary: float = 0.3  # the share of kanji in a text that has all its kanji words in kanji
    skipped: float = 0.03  # and how often even such a text has one in hiragana


def by_all(
    sentences: Sequence[Sentence], ngrams: Ngrams, network: Network | None, weights: Weights, cuts_only: bool = False
) -> None:
    """The default: the n-grams weigh every doubt, and both LSTMs weigh the paths that are then still close.

    With `cuts_only`, the LSTMs skip paths that differ only in their parts of speech.
    """
    doubts = [(sentence, at) for sentence in sentences for at, paths in enumerate(sentence.stretches) if len(paths) > 1]
    if doubts:
        _by_ngrams(doubts, ngrams, weights)
        if network:
            _by_lstms(doubts, network, weights, cuts_only)


def _by_ngrams(doubts: list[_Doubt], ngrams: Ngrams, weights: Weights) -> None:
    scores = ngrams.scores([(sentence.stretches, at) for sentence, at in doubts])
    bonuses = iter((NAT * weights.ngrams * scores).tolist())
    for sentence, at in doubts:
        paths = sentence.stretches[at]
        paths[:] = [(weights.lattice * cost - next(bonuses), nodes) for cost, nodes in paths]
        if sentence.kanji or sentence.spaced:
            paths[:] = [(cost - NAT * _evidence(nodes, sentence.kanji, weights), nodes) for cost, nodes in paths]
        paths.sort(key=_cost)


def _by_lstms(doubts: list[_Doubt], network: Network, weights: Weights, cuts_only: bool) -> None:
    """Adds the geometric mean of both directions' probabilities, of the words in which the close paths differ."""
    rows, asked, context = [], [], weights.context
    for sentence, at in doubts:
        paths = sentence.stretches[at]
        if paths[1][0] > (limit := paths[0][0] + NAT * weights.close):
            continue
        close = [nodes for cost, nodes in paths if cost <= limit]
        if cuts_only and _one_cut(close):
            continue
        head, tail = _agreed(close)
        parts = [nodes[head : len(nodes) - tail] for nodes in close]
        around = [0, *[node.symbol for node in sentence.path()], 0]
        start = 1 + sum([len(earlier[0][1]) for earlier in sentence.stretches[:at]]) + head
        left, right = around[max(start - context, 0) : start], around[start + len(parts[0]) :][:context]
        rows += [[*left, *[node.symbol for node in part], *right] for part in parts]
        asked.append((paths, parts))
    scores = iter(network.scores(rows))
    for paths, parts in asked:
        costs = []
        for (cost, _), part, (forward, backward) in zip(paths, parts, scores, strict=False):
            share = sum([node.share for node in part])
            score = weights.forward * (forward + share) + weights.backward * (backward + share)
            score += weights.step * len(part) + weights.mistake * len([node for node in part if node.mistake])
            costs.append(cost - NAT * score)
        shift = paths[0][0] - min(costs)  # so that they compare with the paths that the LSTMs did not read
        paths[: len(costs)] = [(cost + shift, nodes) for cost, (_, nodes) in zip(costs, paths, strict=False)]
        paths.sort(key=_cost)


def _one_cut(paths: list[list[Node]]) -> bool:
    best = [(node.text, node.kind) for node in paths[0]]
    return all(len(nodes) == len(best) and [(n.text, n.kind) for n in nodes] == best for nodes in paths[1:])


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
    doubts = [paths for paths in stretches if len(paths) > 1 and not (cuts_only and _one_cut([p[1] for p in paths]))]
    rows = [[0, *[symbols.item(node.entry) for node in nodes], 0] for paths in doubts for _, nodes in paths]
    scores = iter(network.scores(rows))
    for paths in doubts:
        size = len(words_of(paths[0][1])) + 1  # puts the means on the scale of a path's cost
        for number, ((_, nodes), both) in enumerate(zip(paths, scores, strict=False)):
            spelling = sum(node.share - shares.item(node.entry, 0) + shares.item(node.entry, column) for node in nodes)
            paths[number] = -NAT * size * (both[backward] + spelling) / (len(words_of(nodes)) + 1), nodes
        paths.sort(key=_cost)
