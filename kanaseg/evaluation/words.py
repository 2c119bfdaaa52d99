"""Scores of words: their spans, tags, headwords and spelling suggestions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanaseg.evaluation.tally import Figures, Tally
from kanaseg.formats.conllu import GoldSentence, GoldWord
from kanaseg.tokens import Token


class Result(NamedTuple):
    """A gold sentence, and the sentences that kanaseg found in its text."""

    gold: GoldSentence
    sentences: list[list[Token]]

    @property
    def tokens(self) -> list[Token]:
        return [token for tokens in self.sentences for token in tokens]

    def pairs(self) -> list[tuple[Token, GoldWord | None]]:
        """Each token, and the gold word with the same span."""
        gold = {span(word): word for word in self.gold.words}
        return [(token, gold.get(span(token))) for token in self.tokens]


def span(word: Token | GoldWord) -> tuple[int, int]:
    return word.start, word.end


def word_figures(results: Sequence[Result]) -> Figures:
    """Tag and headword accuracy are over the rightly cut words that the gold file labels."""
    tally = Tally()
    for result in results:
        gold, found = set(map(span, result.gold.words)), set(map(span, result.tokens))
        tally.match("word", gold, found)
        tally.share("exact sentences", gold == found)
        for token, word in result.pairs():
            if word and word.xpos:
                tally.share("tag accuracy", token.tag == word.tag)
            if word and word.lemma:
                tally.share("headword accuracy", token.lemma == word.lemma)
    return tally.figures()


def spelling_figures(results: Sequence[Result]) -> Figures:
    """A suggestion is right if it has the span of a gold word and equals that word's `Correct=`."""
    tally, kinds = Tally(), Tally()
    misspelt = any("Correct" in word.misc for result in results for word in result.gold.words)
    for result in results:
        gold = {(span(word), word.misc["Correct"]): word for word in result.gold.words if "Correct" in word.misc}
        found = {(span(token), token.suggestion) for token in result.tokens if token.suggestion}
        tally.share("sentences with a suggestion", bool(found))
        if misspelt:
            tally.match("suggestion", gold.keys(), found)
        for key, word in gold.items():
            if "Mistake" in word.misc:
                kinds.share(f"recall of {word.misc['Mistake']}", key in found)
    return tally.figures() | dict(sorted(kinds.shares().items()))


def differences(results: Sequence[Result]) -> Iterator[str]:
    """Each sentence with a wrong cut or suggestion, as gold and as found, with the words that differ in brackets."""
    for result in results:
        gold = [(span(word), word.form, word.misc.get("Correct")) for word in result.gold.words]
        found = [(span(token), token.surface, token.suggestion) for token in result.tokens]
        if gold != found:
            shared = set(gold) & set(found)
            yield result.gold.id
            for name, words in ("gold", gold), ("found", found):
                shown = (w[1] if w in shared else f"[{'→'.join(filter(None, w[1:]))}]" for w in words)
                yield f"  {name:6}{' '.join(shown)}"
