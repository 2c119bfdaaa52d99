"""One log-linear model, which shares out the probability among rival proposals and the text as it is."""

import math
from collections.abc import Iterator, Mapping, Sequence

from kanaseg.checker.proposal import Proposal


def features(proposal: Proposal) -> Iterator[tuple[str, float]]:
    """Each counts once for all proposals and once for its family, so a family with few examples borrows from the rest."""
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


def chances(group: Sequence[Proposal], weights: Mapping[str, float]) -> list[float]:
    odds = [math.exp(min(sum([weights.get(name, 0.0) * value for name, value in features(p)]), 30)) for p in group]
    return [one / (1 + sum(odds)) for one in odds]
