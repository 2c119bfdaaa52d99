"""The n likeliest cuts of a whole text, from those of its chunks."""

import heapq
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanaseg.annotate.confidence import cut_probabilities
from kanaseg.rerank.reranker import Reranker, reranked
from kanaseg.search.chunks import widened
from kanaseg.search.paths import Chunk, LatticePath, word_ends
from kanaseg.search.search import Search
from kanaseg.search.sentences import Sentence

_FEW = 4  # cuts that every chunk is searched for. Only the most doubtful chunks can need more.
_RIVALS = 8  # other cuts, which a cut's confidence is weighed against


class _Option(NamedTuple):
    score: float  # the cut's log probability
    path: LatticePath  # its best


class _Version(NamedTuple):
    score: float
    changes: tuple[tuple[Chunk, int], ...]  # the chunks that do not take their first option, and which they take


class Alternatives:
    def __init__(self, search: Search, rerankers: Sequence[Reranker], temperature: float) -> None:
        self._search, self._rerankers, self._temperature = search, rerankers, temperature

    def likeliest(self, chosen: list[Sentence], n: int) -> Iterator[tuple[list[Sentence], float]]:
        """Up to n versions of the sentences, each with its probability. The first is `chosen` itself.

        A sentence that is cut alike in two versions is one object, so that it need be annotated only once.
        """
        owners = {chunk: at for at, sentence in enumerate(chosen) for chunk in sentence.chunks}
        options = self._options(chosen, dict.fromkeys(owners, min(n, _FEW)))
        doubtful = enumerate(_most_doubtful(options, n // _FEW), 1)
        options |= self._options(chosen, {chunk: n // place for place, chunk in doubtful if n // place > _FEW})
        made: dict[tuple[tuple[Chunk, int], ...], Sentence] = {}
        for score, changes in _best_versions(options, n):
            version = chosen[:]
            for at in {owners[chunk] for chunk, _ in changes}:
                if (own := tuple(change for change in changes if owners[change[0]] == at)) not in made:
                    swaps = {chunk: _taking(chunk, options[chunk], rank) for chunk, rank in own}
                    made[own] = chosen[at].with_chunks([swaps.get(chunk, chunk) for chunk in chosen[at].chunks])
                version[at] = made[own]
            yield version, math.exp(score)

    def _options(self, chosen: list[Sentence], wanted: dict[Chunk, int]) -> dict[Chunk, list[_Option]]:
        """Some chunks' different cuts, a sentence at a time. Most paths differ only in their parts of speech."""
        options: dict[Chunk, list[_Option]] = {}
        for sentence in chosen:
            if not wanted.keys().isdisjoint(sentence.chunks):
                wide = [self._widened(sentence, chunk, wanted.get(chunk)) for chunk in sentence.chunks]
                [ranked] = reranked([sentence.with_chunks(wide)], self._rerankers)
                pairs = zip(sentence.chunks, ranked.chunks, strict=True)
                options |= {chunk: self._cuts(chunk, other) for chunk, other in pairs if chunk in wanted}
        return options

    def _widened(self, sentence: Sentence, chunk: Chunk, cuts: int | None) -> Chunk:
        if not cuts:
            return Chunk(chunk.paths[:1], chunk.before)
        return widened(chunk, 4 + 3 * cuts, sentence.lattice, self._search.user_words)

    def _cuts(self, chosen: Chunk, wide: Chunk) -> list[_Option]:
        """The chosen cut is first, and is never outranked."""
        likely, own = cut_probabilities(wide.paths, self._temperature), word_ends(chosen.paths[0].steps)
        likely[own] = max(likely.values())
        total = sum(likely.values())
        best = {own: wide.paths[0]} | {word_ends(path.steps): path for path in reversed(wide.paths)}
        order = sorted(likely, key=lambda cut: (cut != own, -likely[cut], cut))
        return [_Option(math.log(likely[cut] / total + 1e-300), best[cut]) for cut in order]


def _most_doubtful(options: dict[Chunk, list[_Option]], count: int) -> list[Chunk]:
    losses = {chunk: found[0].score - found[1].score for chunk, found in options.items() if len(found) > 1}
    return heapq.nsmallest(count, losses, key=losses.__getitem__)


def _best_versions(options: dict[Chunk, list[_Option]], n: int) -> list[_Version]:
    beam = [_Version(sum(found[0].score for found in options.values()), ())]
    for chunk in _most_doubtful(options, n - 1):  # no other chunk can be in the n best
        best, *others = (option.score for option in options[chunk])
        changed = [
            _Version(score + (other - best), (*changes, (chunk, rank)))  # so rounded, a tie never passes the first
            for place, (score, changes) in enumerate(beam, 1)
            for rank, other in enumerate(others[: n // place], 1)
        ]
        beam = heapq.nlargest(n, beam + changed, key=lambda version: version.score)
    return beam


def _taking(chunk: Chunk, options: list[_Option], rank: int) -> Chunk:
    rivals = [option.path for at, option in enumerate(options[:_RIVALS]) if at != rank]
    return Chunk([options[rank].path, *rivals], chunk.before)
