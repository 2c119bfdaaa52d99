"""The spellings under which MeCab finds each entry."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from kanaseg.dict_build.corpus.alignment import align
from kanaseg.dict_build.corpus.unidic import unknown_form
from kanaseg.dict_build.dictionary.frequencies import rarest_form
from kanaseg.model.lexicon import FIRST, FIRST_STAND_IN, KNOWN, NAT, NEXT, STAND_IN, Entry, tags_of
from kanaseg.text.script import has_kanji, is_hiragana, kanji_in, katakana

_MIXED_FROM, _MIXED = 40.0, 0.01  # a word this common also gets spellings such as べん強, at this share
_KATAKANA_FROM, _KATAKANA = 300.0, 0.001
_OUTWEIGHED = 0.01  # a reading of some kanji that is this much rarer than another only crowds the lattice


def spellings(entries: Sequence[Entry], numbers: Iterable[int]) -> Iterator[tuple[str, int, int]]:
    """These entries' spellings, each with the number and its further cost. All-kana text makes a reading free."""
    stand_ins = {tag: chr(FIRST_STAND_IN + number) for number, tag in enumerate(tags_of(entries))}
    written = {number: _written(entries[number]) if entries[number].kind == KNOWN else {} for number in numbers}
    rarest = 2.5 * rarest_form(sum(entry.weight for entry in entries))
    heaviest: dict[str, float] = defaultdict(float)
    for number, entry in enumerate(entries):
        for spelling, weight in written.get(number, entry.spellings).items():
            heaviest[spelling] = max(heaviest[spelling], weight)
    for number, found in written.items():
        entry = entries[number]
        if entry.kind == STAND_IN:
            yield stand_ins[entry.reading], number, 0
        elif entry.kind in (KNOWN, FIRST, NEXT):
            yield entry.reading, number, 0
        for spelling, weight in found.items():
            if weight >= max(min(_OUTWEIGHED * heaviest[spelling], 20), rarest):
                yield spelling, number, max(0, round(2 * math.log(entry.weight / weight)) * NAT // 2)


def _written(entry: Entry) -> dict[str, float]:
    found: dict[str, float] = {}
    for word in entry.words:
        if word.weight >= _MIXED_FROM and 2 <= len(kanji_in(word.kanji)) <= 3:
            found |= dict.fromkeys(_mixed(word.kanji, word.reading), _MIXED * word.weight)
    if entry.weight >= _KATAKANA_FROM and len(entry.reading) > 2 and is_hiragana(entry.reading):
        found[katakana(entry.reading)] = _KATAKANA * entry.weight
    for spelling, weight in entry.spellings.items():
        found[spelling] = max(weight, found.get(spelling, 0.0))
    found.pop(entry.reading, None)
    return found


def _mixed(written: str, reading: str) -> Iterator[str]:
    """A pupil writes the kanji that they have learned, and the rest of the word in kana."""
    if shares := align([unknown_form(character, "") for character in written], reading):
        choices = (
            dict.fromkeys([old, new if has_kanji(old) else old]) for old, new in zip(written, shares, strict=True)
        )
        yield from filter(has_kanji, map("".join, product(*choices)))
