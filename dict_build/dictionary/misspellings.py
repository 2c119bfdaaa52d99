"""Beginners' misspellings of the common words, as further spellings that cost more."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kanaseg.grammar.misspellings import PARTICLES_BY_SOUND, misspelt
from kanaseg.model.lexicon import KNOWN, Entry
from kanaseg.text.script import is_hiragana, katakana

_LEAST_EXPECTED, _LARGE_TEXT = 0.04, 5e7  # a misspelling is listed if so many words would hold it so often
# and if it is no rarer than this beside the same kana spelt right. Context seldom makes up more, and short
# misspellings of rare words would otherwise double MeCab's work.
_LEAST_BESIDE_RIGHT = 1e-4


def misspellings(entries: Sequence[Entry], penalties: dict[str, float]) -> Iterator[tuple[str, int, str]]:
    """Each misspelling, its entry's number and its kind."""
    weights: dict[str, float] = defaultdict(float)
    for entry in entries:
        weights[entry.reading] += entry.weight
    total = sum(weights.values())
    least = _LEAST_EXPECTED * min(total / _LARGE_TEXT, 1)

    def if_right(text: str) -> float:
        """About how often the text is one word or two."""
        pairs = (weights.get(text[:at], 0) * weights.get(text[at:], 0) for at in range(1, len(text)))
        return weights.get(text, 0) + sum(pairs) / total

    for number, entry in enumerate(entries):
        reading, word, weight = entry.reading, entry.words[0], entry.weight
        if entry.kind != KNOWN or not is_hiragana(reading) or (weight <= 1 and reading not in PARTICLES_BY_SOUND):
            continue
        found: dict[str, str] = {}
        for spelling, kind in misspelt(reading, word.tag, word.pronunciation):
            expected = weight * math.exp(-penalties[kind])
            if kind == "particle" or (expected >= least and expected >= _LEAST_BESIDE_RIGHT * if_right(spelling)):
                found.setdefault(spelling, kind)
        for spelling, kind in found.items():
            yield spelling, number, kind
            if word.kanji == katakana(reading) and len(spelling) > 2:
                yield katakana(spelling), number, kind
