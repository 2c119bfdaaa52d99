"""Chooses among the readings of a word in kanji by its neighbours: 山田君 is くん, and 会社帰り is がえり.

The main model learns from text in kana, where this question never comes up. So each word that it was seen to misread
has a small linear model here, which takes the main model's reading as one more feature.
"""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kanaseg.dictionary.sorted_text import SortedText
from kanaseg.dictionary.spellings import Spellings
from kanaseg.grammar import tags
from kanaseg.grammar.numbers import counts, has_number
from kanaseg.memo import Memo
from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.text.script import has_kanji, kanji_in, katakana
from kanaseg.tokens import Token

TRUST = 10  # the score of the main model's reading before any evidence. Weights are in fifths of a nat.
SCALE = 5
IN_UNKNOWN_WORD = "?"  # before a kanji, the key of its usual reading in compounds
ALONE = "()"  # the feature that only a word with no neighbours has
_EDGE = Token("", 0, 0, "", "", "", "", "", "", "", "")


class Choice(NamedTuple):
    """The fields of a Token that a reading decides. An empty one is as the reading suggests, or as it was."""

    reading: str
    pronunciation: str
    lemma_reading: str
    lemma: str
    inflection: str


_Word = tuple[list[Choice], dict[str, list[tuple[int, int]]]]  # and for each feature, the choices' weights


def features(tokens: Sequence[Token], at: int, proposed: str) -> list[str]:
    far_left, left = tokens[at - 2] if at > 1 else _EDGE, tokens[at - 1] if at else _EDGE
    right, far_right, *_ = *tokens[at + 1 : at + 3], _EDGE, _EDGE
    return [
        f"<{left.surface}",
        f">{right.surface}",
        f"<<{far_left.surface}{left.surface}",
        f">>{right.surface}{far_right.surface}",
        f"({left.tag}",
        f"){right.tag}",
        f"({left.tag[:2]}){right.tag[:2]}",
        f"={proposed}",
        "=",
    ]


class Readings:
    """Get a model's with `model.part(Readings)`."""

    def __init__(self, model: Model) -> None:
        with np.load(io.BytesIO(model.or_shipped(files.READINGS))) as arrays:
            self._table, self._spellings = SortedText(arrays["words"]), Spellings(SortedText(arrays["spellings"]))
        self._word = Memo(self._load).__getitem__

    def mend(self, tokens: Sequence[Token]) -> list[Token]:
        """One sentence's tokens with their likeliest readings."""
        mended, done = list(tokens), 0
        for at in open_to_doubt(tokens):
            if at < done:
                continue
            done, own = self._spellings.read(tokens, at) or (at + 1, [tokens[at]])
            if done == at + 1:
                own = [self._chosen(own[0], tokens, at)]
            mended[at - len(tokens) : done - len(tokens) or None] = own  # from the end, since tokens may have merged
        return mended

    def _chosen(self, token: Token, tokens: Sequence[Token], at: int) -> Token:
        if token.unknown and has_kanji(token.reading):
            return self._by_kanji(token)
        if not (word := self._word(token.surface)):
            return token
        choices, weights = word
        scores = [TRUST * (choice.reading == token.reading) for choice in choices]
        if not any(scores):
            return token  # nothing was learned against this reading
        for feature in features(tokens, at, token.reading):
            for choice, weight in weights.get(feature, ()):
                scores[choice] += weight
        best = choices[scores.index(max(scores))]
        return token if best.reading == token.reading else _read_as(token, best)

    def _load(self, surface: str) -> _Word | None:
        choices: list[Choice] = []
        weights: dict[str, list[tuple[int, int]]] = {}
        for number, row in enumerate(self._table.rows(surface)):
            choices.append(Choice._make(row[: len(Choice._fields)]))
            for group in row[len(Choice._fields) :]:
                weight, *names = group.split(" ")
                for name in names:
                    weights.setdefault(name, []).append((number, int(weight)))
        return (choices, weights) if choices else None

    def _by_kanji(self, token: Token) -> Token:
        usual = {
            kanji: rows[0][0]
            for kanji in kanji_in(token.reading)
            if (rows := self._table.rows(IN_UNKNOWN_WORD + kanji))
        }
        return _read_as(
            token, Choice(re.sub("(.)々", r"\1\1", token.reading).translate(str.maketrans(usual)), "", "", "", "")
        )


def open_to_doubt(tokens: Sequence[Token]) -> list[int]:
    """The places of the tokens whose reading is neither as they are written nor given by the rules for numbers."""
    places = [at for at, token in enumerate(tokens) if token.unknown or token.surface != token.reading]
    if not has_number("".join([tokens[at].surface for at in places])):
        return places
    counted = {at for start, end, _ in counts(tokens) for at in range(start, end)}
    return [at for at in places if at not in counted and tokens[at].tag != tags.NUMERAL]


def _read_as(token: Token, choice: Choice) -> Token:
    return token._replace(
        reading=choice.reading,
        pronunciation=choice.pronunciation or katakana(choice.reading),
        lemma_reading=choice.lemma_reading or choice.reading,
        lemma=choice.lemma or token.lemma,
        inflection=choice.inflection or token.inflection,
    )
