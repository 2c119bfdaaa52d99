"""The n likeliest cuts of a whole text, from those of its stretches."""

import heapq
import math
from collections.abc import Iterator, Sequence

from kanaseg.confidence import cuts, ends
from kanaseg.lattice import Lattice
from kanaseg.search import Stretch, finder
from kanaseg.sentences import Sentence
from kanaseg.user_words import UserWords

Changes = tuple[tuple[int, int], ...]  # the stretches that do not take their best cut, and which they take


def widened(sentence: Sentence, lattice: Lattice, words: UserWords | None, n: int) -> Sentence:
    """The sentence with enough paths for n cuts: most differ only in their parts of speech."""
    stretches, before = [], ""
    for paths in sentence.stretches:
        text = "".join(node.text for node in paths[0][1])
        wide = finder(lattice, words)(text, 4 + 3 * n, math.inf, before)
        if ends(paths[0][1]) not in (ends(nodes) for _, nodes in wide):
            wide.append((wide[-1][0], paths[0][1]))
        stretches.append(wide)
        before = paths[0][1][-1].text.lstrip()
    return sentence._replace(stretches=stretches)


def likeliest(chosen: Sequence[Sentence], wide: Sequence[Sentence], n: int) -> Iterator[tuple[list[Sentence], float]]:
    """Up to n versions of the sentences, each with its probability. The first is `chosen`, the segmenter's answer."""
    pairs = [pair for a, b in zip(chosen, wide, strict=True) for pair in zip(a.stretches, b.stretches, strict=True)]
    options = [_ranked(*pair) for pair in pairs]
    beam: list[tuple[float, Changes]] = [(sum(found[0][0] for found in options), ())]
    losses = ((found[0][0] - found[1][0], at) for at, found in enumerate(options) if len(found) > 1)
    for _, at in heapq.nsmallest(n - 1, losses):  # no other stretch can be in the n best
        best, *others = (score for score, _ in options[at])
        changed = [
            (score + (other - best), (*changes, (at, rank)))
            for place, (score, changes) in enumerate(beam, 1)
            for rank, other in enumerate(others[: n // place], 1)
        ]
        beam = heapq.nlargest(n, beam + changed, key=lambda version: version[0])
    for score, changes in beam:
        ranks = dict(changes)
        stretches = iter([found[ranks.get(at, 0)][1] for at, found in enumerate(options)])
        version = [sentence._replace(stretches=[next(stretches) for _ in sentence.stretches]) for sentence in chosen]
        # A sentence that keeps its cut stays the same object, so that it is annotated once.
        yield [old if old == new else new for old, new in zip(chosen, version, strict=True)], math.exp(score)


def _ranked(chosen: Stretch, wide: Stretch) -> list[tuple[float, Stretch]]:
    """Each cut's log probability, and the paths with one of that cut first. The chosen cut is never outranked."""
    likely = cuts(wide)
    own = ends(chosen[0][1])
    likely[own] = max(likely.values())
    total = sum(likely.values())
    first = {ends(path[1]): path for path in reversed(wide)}
    others = sorted(likely.keys() - {own}, key=lambda cut: (-likely[cut], cut))
    stretches = [chosen, *([first[cut], *(path for path in wide if path is not first[cut])] for cut in others)]
    return [
        (math.log(likely[cut] / total + 1e-300), paths) for cut, paths in zip([own, *others], stretches, strict=True)
    ]
