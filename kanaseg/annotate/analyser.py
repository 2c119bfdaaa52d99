"""Takes texts through the search, the rerankers and the annotator, many sentences at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from kanaseg.annotate.alternatives import Alternatives
from kanaseg.annotate.annotation import Annotator
from kanaseg.model.model import Model
from kanaseg.rerank.reranker import Reranker, reranked
from kanaseg.search.search import Search
from kanaseg.search.sentences import Sentence
from kanaseg.tokens import Cut, Token

_BATCH = 6000  # characters read ahead: enough for the networks to take together, and few for the garbage collector
Item = TypeVar("Item")


class Analyser:
    """What `Segmenter` and every feature are built on. Threads can share it."""

    def __init__(self, model: Model, search: Search, rerankers: Sequence[Reranker]) -> None:
        self.model, self.search, self.rerankers = model, search, rerankers
        self.lattice, self.user_words = search.lattice, search.user_words
        self.annotator = Annotator(model, search.user_words)

    def words_many(self, texts: Iterable[str]) -> Iterator[list[str]]:
        return self._by_text(texts, lambda batch: map(Sentence.surfaces, reranked(batch, self.rerankers, True)))

    def tokens_many(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        return self._by_text(texts, self._tokens)

    def sentences_many(self, texts: Iterable[str], brief: bool = False) -> Iterator[list[list[Token]]]:
        """Each text's tokens, by sentence. Brief tokens have no confidence or alternatives, and are quicker."""
        return self._by_text(texts, lambda batch: ([tokens] for tokens in self._tokens(batch, brief)))

    def sentences(self, text: str, brief: bool = False) -> Iterator[list[Token]]:
        """One text's sentences, lazily, so that a book's tokens need not all be held."""
        return chain.from_iterable(self._tokens(batch, brief) for batch, _ in self._batches([text]))

    def nbest(self, text: str, n: int) -> list[Cut]:
        chosen = [sentence for batch, _ in self._batches([text]) for sentence in reranked(batch, self.rerankers)]
        alternatives = Alternatives(self.search, self.rerankers, self.model.settings.confidence.temperature)
        versions = [*alternatives.likeliest(chosen, n)]
        tokens: dict[Sentence, list[Token]] = {}
        distinct = dict.fromkeys(sentence for version, _ in versions for sentence in version)
        for batch, _ in _batched([distinct]):
            tokens.update(zip(batch, self.annotator.tokens(batch), strict=True))
        return [Cut(tuple(chain.from_iterable(map(tokens.__getitem__, version))), p) for version, p in versions]

    def _tokens(self, batch: list[Sentence], brief: bool = False) -> Iterator[list[Token]]:
        return self.annotator.tokens(reranked(batch, self.rerankers), brief)

    def _by_text(
        self, texts: Iterable[str], finish: Callable[[list[Sentence]], Iterator[list[Item]]]
    ) -> Iterator[list[Item]]:
        """`finish` gives each sentence's items, and this each text's."""
        found: list[Item] = []
        for batch, ends in self._batches(texts):
            results, done = finish(batch), 0
            for end in ends:
                for _ in range(done, end):
                    found += next(results)
                yield found
                found, done = [], end
            for items in results:
                found += items

    def _batches(self, texts: Iterable[str]) -> Iterator[tuple[list[Sentence], list[int]]]:
        return _batched(map(self.search.sentences, texts))


def _batched(texts: Iterable[Iterable[Sentence]]) -> Iterator[tuple[list[Sentence], list[int]]]:
    """Sentences, and how many of them come before each end of a text."""
    batch: list[Sentence] = []
    ends: list[int] = []
    size = 0
    for sentences in texts:
        for sentence in sentences:
            if size >= _BATCH:
                yield batch, ends
                batch, ends, size = [], [], 0
            batch.append(sentence)
            size += len(sentence.source)
        ends.append(len(batch))
        if len(ends) >= _BATCH:  # of empty texts
            yield batch, ends
            batch, ends, size = [], [], 0
    yield batch, ends
