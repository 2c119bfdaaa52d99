"""What the parser sees of a token."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from kanaseg.grammar import tags
from kanaseg.grammar.pos import provisional_pos
from kanaseg.text.script import has_kanji, has_katakana
from kanaseg.tokens import Token

LEXICAL = 4  # the first features name the word, and training hides them at times
_END = "end"
_MIN_COUNT = 3
_CLOSED = tags.FUNCTION_WORD, tags.SUFFIX, tags.PUNCTUATION


def features(token: Token) -> tuple[str, ...]:
    """Headwords, tags and usual spellings show in kana text what kanji would show."""
    lemma = token.lemma
    conjugation, _, form = token.inflection.partition(";")
    script = "kanji" if has_kanji(lemma) else "katakana" if has_katakana(lemma) else str(lemma.isascii())
    return (
        f"lemma {lemma}",
        f"first {lemma[:1]}",
        f"last {lemma[-1:]}",
        f"word {token.kanji} {token.tag}" if token.tag.startswith(_CLOSED) else "content word",
        f"tag {token.tag}",
        f"pos {provisional_pos(token.tag)}",
        f"conjugation {conjugation}",
        f"form {form}",
        f"shape {script} {min(len(lemma), 4)}",
    )


class Vocabulary:
    """Numbers the features, and the headwords that have vectors. 0 stands for all others."""

    def __init__(self, names: Sequence[str], headwords: Sequence[str]) -> None:
        self.names = {name: number for number, name in enumerate(names, 1)}
        self.headwords = {headword: number for number, headword in enumerate(headwords, 1)}

    @classmethod
    def of(cls, sentences: Iterable[Iterable[Token]], headwords: Sequence[str], spellings: int = 1) -> "Vocabulary":
        counts = Counter(name for sentence in sentences for token in sentence for name in features(token))
        return cls([_END, *(name for name, count in counts.items() if count >= _MIN_COUNT * spellings)], headwords)

    def encode(self, tokens: Sequence[Token]) -> np.ndarray:
        """A row for each token and one for the virtual end token: the vector's number, then the features'."""
        number = self.names.get
        rows = [[self.headwords.get(t.lemma, 0), *[number(name, 0) for name in features(t)]] for t in tokens]
        return np.array([*rows, [0] * (len(rows[0]) - 1) + [self.names[_END]]], np.int32)
