"""One log-linear model, which shares out the probability among rival proposals and the text as it is."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kanaseg.checker.proposal import Proposal

_MOST, _LEAST = 3, 0.05  # replacements, and the least probability of any but the first
_TEACHES = {"counter": 30, "conjugation": 10}  # when proposals agree, a rule is this much the better explanation


def features(proposal: Proposal) -> Iterator[tuple[str, float]]:
    """Each counts once for all proposals and once for its family, so that small families borrow from the rest."""
    yield proposal.family, 1.0
    for name, value in proposal.features.items():
        if value:
            yield name, value
            yield f"{proposal.family}: {name}", value


def rivals(proposals: Sequence[Proposal]) -> Iterator[list[Proposal]]:
    """The proposals in groups that touch, of which at most one can be right."""
    group: list[Proposal] = []
    end = 0
    for proposal in sorted(proposals, key=lambda proposal: proposal.start):
        if group and proposal.start > end + 1:
            yield group
            group = []
        group.append(proposal)
        end = max(end, proposal.end)
    if group:
        yield group


def offered(text: str, group: Sequence[Proposal], weights: Mapping[str, float]) -> list[tuple[float, list[Proposal]]]:
    """The likeliest results at one place, each with its probability and the proposals that give it, the best first."""
    first, last = group[0].start, max(proposal.end for proposal in group)
    odds = {p: math.exp(min(sum([weights.get(name, 0.0) * value for name, value in features(p)]), 30)) for p in group}
    agreeing = defaultdict(list)
    for p in sorted(group, key=lambda p: -odds[p] * (0.1 if "catch-all" in p.features else _TEACHES.get(p.family, 1))):
        agreeing[text[first : p.start] + p.new + text[p.end : last]].append(p)
    ranked = sorted(((sum(map(odds.__getitem__, same)), same) for same in agreeing.values()), key=lambda pair: -pair[0])
    best = ranked[0][1][0]
    near = [(odd, same) for odd, same in ranked if same[0].start <= best.last and same[0].end >= best.first]
    total = 1 + sum(odd for odd, _ in near)
    return [(odd / total, same) for odd, same in near[:_MOST] if same[0] is best or odd / total >= _LEAST]
