"""Words as they are written by sound, by speech systems and in romaji: けーざい, とーきょー, and わ for は."""

import re
from collections.abc import Iterator, Sequence

from kanaseg.model.lexicon import KNOWN, NAT, Entry
from kanaseg.text.script import VOWELS, hiragana, is_hiragana, vowel_of

_RAREST, _RAREST_IN_ROMAJI = 0.02, 2.0  # an entry's weight
_UNMARKED = 3 * NAT  # for Tokyo, with no sign of its long vowels
_LONG_O_U = re.compile(f"(?<=[{VOWELS['お']}])[うお]|(?<=[{VOWELS['う']}])う")
_LONG_OTHER = re.compile(f"(?<=[{VOWELS['え']}])[いえ]|(?<=[{VOWELS['あ']}])あ|(?<=[{VOWELS['い']}])い")
_SOUNDS = str.maketrans("ぢづを", "じずお")


def sounds(entries: Sequence[Entry]) -> Iterator[tuple[str, int, int]]:
    """Each spelling, its entry's number and what it costs beyond the entry."""
    for number, entry in enumerate(entries):
        if entry.kind == KNOWN and entry.weight >= _RAREST and is_hiragana(entry.reading):
            found = dict(_spellings(entry))
            found.pop(entry.reading, None)
            yield from ((spelling, number, cost) for spelling, cost in found.items())


def _spellings(entry: Entry) -> Iterator[tuple[str, int]]:
    """A later one overrules an earlier one."""
    plain = entry.reading.translate(_SOUNDS)
    hepburn = _LONG_O_U.sub("ー", plain)  # keikō
    usual = (word for word in entry.words if word.weight >= 0.01 * entry.weight)
    spoken = {hiragana(word.pronunciation).translate(_SOUNDS) for word in usual} | {_LONG_OTHER.sub("ー", hepburn)}
    spoken = {spelling for spelling in spoken if is_hiragana(spelling) and len(spelling) == len(plain)}
    if entry.weight >= _RAREST_IN_ROMAJI:
        if len(unmarked := hepburn.replace("ー", "")) > 1:
            yield unmarked, _UNMARKED
        doubled = (re.sub("(.)ー", lambda m: m[1] + (vowel_of(m[1]) or "ー"), spelling) for spelling in sorted(spoken))
        yield from ((spelling, NAT) for spelling in doubled)  # gakkoo, peepaa
    yield from ((spelling, 0) for spelling in (plain, hepburn, *sorted(spoken)))
