"""What every reranker does."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from kanaseg.search.paths import Chunk
from kanaseg.search.sentences import Sentence

Ranking = dict[Chunk, Chunk]  # for each chunk that was weighed, one with the same paths at new costs, the best first


class Reranker(Protocol):
    def rank(self, sentences: Sequence[Sentence], cuts_only: bool) -> Ranking:
        """With `cuts_only`, it may pass over paths that differ only in their parts of speech."""


def reranked(sentences: list[Sentence], rerankers: Iterable[Reranker], cuts_only: bool = False) -> list[Sentence]:
    """The sentences as each reranker in turn ranks them."""
    for reranker in rerankers:
        if ranking := reranker.rank(sentences, cuts_only):
            sentences = [
                sentence if chunks == sentence.chunks else sentence.with_chunks(chunks)
                for sentence in sentences
                for chunks in [[*map(ranking.get, sentence.chunks, sentence.chunks)]]
            ]
    return sentences
