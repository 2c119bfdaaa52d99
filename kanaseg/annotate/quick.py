"""Analysis for callers that want only readings, which the path decides and the choice of homophone does not."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np

from kanaseg.annotate.analyser import Analyser
from kanaseg.annotate.annotation import Annotator
from kanaseg.annotate.homophones import Choices, described
from kanaseg.memo import Memo
from kanaseg.model.lexicon import spelt
from kanaseg.model.model import Model
from kanaseg.search.paths import Step, words_of
from kanaseg.search.sentences import Sentence
from kanaseg.tokens import Description, Token

_NO_SURPRISES = np.zeros(0)


def quick(analyser: Analyser) -> Analyser:
    """The analyser with the same cuts, but the commonest homophone of each word. It takes half the time."""
    other = copy(analyser)
    other.annotator = _Commonest(analyser.model, analyser.user_words)
    return other


class _Commonest(Annotator):
    def tokens(self, sentences: Sequence[Sentence], brief: bool = True) -> Iterator[list[Token]]:
        commonest = self._model.part(_descriptions).__getitem__
        for sentence in sentences:
            size = len(words := words_of(sentence.steps()))
            choices = Choices([*map(commonest, words)], [()] * size, _NO_SURPRISES)
            yield self._sentence(sentence, words, [*range(size)], [1.0] * size, choices)


def _descriptions(model: Model) -> Memo[Step, Description]:
    return Memo(lambda step: described(spelt(model.lexicon.words(step.entry), step.text.lstrip())[0]))
