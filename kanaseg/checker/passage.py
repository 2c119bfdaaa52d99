"""One sentence as the checker sees it: tidy text, the analyser's words, and the path that takes it as written."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from kanaseg.model.lexicon import STAND_IN
from kanaseg.model.network import Network
from kanaseg.search.paths import LatticePath, Step
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_hiragana, has_kanji, hiragana
from kanaseg.tokens import Token

Find = Callable[[str, int, float, str], list[LatticePath]]  # the best paths, with no misspelt word among them
_is_adorned = re.compile(r"[(《ー~〜\s]").search  # ruby, a drawn-out vowel or a line break


class Passage:
    def __init__(self, tokens: Sequence[Token], origin: int, find: Find) -> None:
        """`places` are counted from `origin`."""
        self.tokens = tokens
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
        self.by_sound = len(tokens) > 2 and not has_hiragana(self.text) and not has_kanji(self.text)
        self.steps: list[Step] = find(self.text, 1, 0, "")[0].steps
        self.bounds = [*accumulate([len(step.text) for step in self.steps], initial=0)]
        self.costs: list[float] = []  # how much each step surprises the LSTMs, in nats
        for step, start in zip(self.steps, self.bounds, strict=False):
            if step.kind == STAND_IN:
                self.keep(start, start + len(step.text))

    def _add(self, text: str, places: list[int], kept: bool) -> None:
        self.text += text
        self.places += places
        self.kept += bytes([kept] * len(text))

    def keep(self, start: int, end: int) -> None:
        self.kept[start:end] = bytes([True] * (end - start))

    def may_change(self, start: int, end: int) -> bool:
        """Something may be put beside a kept word, but not inside it."""
        return not (any(self.kept[start:end]) if end > start else self.kept[max(start - 1, 0) : end + 1] == b"\1\1")


def _plain(token: Token, written: str) -> str:
    """The word's tidy spelling if it is written in some other way that is no mistake; else `written` itself."""
    if token.unknown or token.suggestion or written == token.kanji or hiragana(written) == token.reading:
        return written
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
