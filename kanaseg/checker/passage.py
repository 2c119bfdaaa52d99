"""One sentence as the checker sees it: tidy text, the analyser's words, and the path that takes it as written."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from kanaseg.grammar import tags
from kanaseg.model.lexicon import FIRST
from kanaseg.model.network import Network
from kanaseg.search.paths import LatticePath, Step
from kanaseg.search.user_words import UserWords
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_hiragana, has_kanji, has_katakana, hiragana, is_katakana
from kanaseg.tokens import Token

Find = Callable[[str, int, float, str], list[LatticePath]]  # the best paths, with no misspelt word among them
_is_drawn_out = re.compile(r"ーー|[~〜\s]|ッ$").search
_is_adorned = re.compile(r"[(《ー~〜\s]").search  # ruby, a drawn-out vowel or a line break


class Passage:
    def __init__(self, tokens: Sequence[Token], origin: int, find: Find, user_words: UserWords | None = None) -> None:
        """`places` are counted from `origin`."""
        self.tokens, self.find = tokens, find
        self.spans: list[tuple[int, int]] = []  # each token's, in `text`
        self.places: list[int] = []  # where each character of `text` starts, and the last ends, in the tokens' text
        self.kept = bytearray()  # whether each character is the writer's own choice, and so no mistake
        self.text, done = "", tokens[0].start
        for token in tokens:
            if token.start > done:
                self._add(" ", [done], False)
            written, offsets = normalise(token.surface)
            plain, done = _plain(token, written), token.end
            self.spans.append((len(self.text), len(self.text) + len(plain)))
            places = [token.start + at for at in offsets[:-1]] if plain is written else [token.start] * len(plain)
            self._add(plain, places, plain is not written)
        self.places = [place - origin for place in (*self.places, done)]
        # With no hiragana beside it, katakana is the writer's script and not the mark of a loanword.
        if not has_hiragana(self.text) and any(token.tag.startswith(tags.FUNCTION_WORD) for token in tokens[1:]):
            self.keep(0, len(self.text))
        self.words = {start: token for token, (start, _) in zip(tokens, self.spans, strict=True)}
        self.was_faulty = False  # whether a mistake in it has been put right
        self.is_simple = False  # whether it has so few hard words that a beginner may have written it
        self.is_polite = any(token.lemma_reading in ("です", "ます", "くださる") for token in tokens)
        self.steps: list[Step] = find(self.text, 1, 0, "")[0].steps
        self.bounds = [*accumulate([len(step.text) for step in self.steps], initial=0)]
        self.costs: list[float] = []  # how much each step surprises the LSTMs, in nats
        for step, start in zip(self.steps, self.bounds, strict=False):
            if (
                step.kind == FIRST
                and (word := self.words.get(start))
                and word.tag.startswith((*tags.BOUND, tags.SUFFIX))
                and not word.suggestion
            ):
                self.keep(start, start + len(word.surface))  # a dialect's ending, which only the analyser knows
        for match in user_words.matches(self.text) if user_words else ():
            if match.end - match.start > 1 or match.start in self.words:
                self.keep(match.start, match.end)

    def _add(self, text: str, places: list[int], kept: bool) -> None:
        self.text += text
        self.places += places
        self.kept += bytes([kept] * len(text))

    def keep(self, start: int, end: int) -> None:
        self.kept[start:end] = bytes([True] * (end - start))

    def surprise(self, place: int) -> float:
        """The costs of the word that ends at a place or holds it, and of the next."""
        at = bisect_left(self.bounds, place)
        return sum(self.costs[max(at - 1, 0) : at + 1])

    def may_change(self, start: int, end: int) -> bool:
        """Something may be put beside a kept word, but not inside it."""
        return not (any(self.kept[start:end]) if end > start else self.kept[max(start - 1, 0) : end + 1] == b"\1\1")


def _plain(token: Token, written: str) -> str:
    """The word's tidy spelling if it is written in some other way that is no mistake; else `written` itself."""
    if token.unknown or token.suggestion or written == token.kanji or hiragana(written) == token.reading:
        return written
    if is_katakana(token.kanji) and has_katakana(written) and not _is_drawn_out(written):
        return written  # how long a loanword's vowels are is just what learners get wrong
    if token.tag.startswith(tags.NOUN) and written.replace("っ", "") == token.reading != written[:-1]:
        return written  # an adjective or an adverb can be stressed with っ, but hardly a noun
    if has_kanji(written):
        return token.kanji if _is_adorned(written) else written
    return written if not has_hiragana(token.reading) else token.reading


def read(passages: Sequence[Passage], network: Network) -> None:
    """Give the passages their costs."""
    passages = sorted(passages, key=lambda passage: len(passage.steps))
    rows, none = [[0, *[step.symbol for step in passage.steps], 0] for passage in passages], np.zeros(0, np.int32)
    surprises = iter(network.read(rows, none, none, none)[1].tolist())
    for passage in passages:
        passage.costs = [next(surprises) - step.share for step in passage.steps]
