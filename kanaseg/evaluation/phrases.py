"""Scores of phrase boundaries, against bunsetsu labels or printed spaces. A sentence's own start is not counted."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress

from kanaseg.evaluation.tally import Figures, Tally
from kanaseg.evaluation.words import Result
from kanaseg.grammar.phrases import phrase_starts
from kanaseg.tokens import Token

_LABEL = "BunsetuBILabel"


def phrase_figures(results: Sequence[Result]) -> Figures:
    tally = Tally()
    for result in results:
        if _LABEL in result.gold.words[0].misc:
            gold = {word.start for word in result.gold.words[1:] if word.misc.get(_LABEL) == "B"}
            tally.match("phrase boundary", gold, _boundaries(result.sentences))
    return tally.figures()


def spacing_figures(results: Iterable[tuple[list[str], Iterable[Sequence[Token]]]]) -> Figures:
    """For pairs of a sentence's printed phrases and its analysis without the spaces.

    Print puts no space beside punctuation even where a phrase ends, so the second score leaves those places out.
    """
    tally = Tally()
    for printed, sentences in results:
        text = "".join(printed)
        gold, found = set(accumulate(map(len, printed[:-1]))), _boundaries(sentences)
        plain = {at for at in gold | found if all(unicodedata.category(c)[0] != "P" for c in text[at - 1 : at + 1])}
        tally.match("printed space", gold, found)
        tally.match("space away from punctuation", gold & plain, found & plain)
    return tally.figures()


def _boundaries(sentences: Iterable[Sequence[Token]]) -> set[int]:
    starts = (token.start for tokens in sentences for token in compress(tokens, phrase_starts(tokens)))
    return set([*starts][1:])
