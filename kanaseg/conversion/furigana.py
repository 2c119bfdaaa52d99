"""Shares a word's reading out among its kanji."""

import re
from functools import lru_cache

from kanaseg.text.normalise import normalise
from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, has_kanji, hiragana

_RUNS = re.compile(f"[{KANJI}](?: ?[{KANJI}ヶヵ])*|[^{KANJI}]+")
_MOST_RUNS = 8  # more than any real word has, and few enough that the match below stays quick
_DRAWN_OUT = (
    "ー〜~っぁぃぅぇぉ "  # a writer may add these, or a line may break, and the reading is still the plain word's
)
RUBY = re.compile(f"(?<=.)[(（《][{HIRAGANA}{KATAKANA}ー]+[)）》]")
is_kana = re.compile(f"[{HIRAGANA}{KATAKANA}ー〜~ ]+").fullmatch


@lru_cache(1 << 15)
def furigana(surface: str, reading: str) -> tuple[tuple[str, str], ...]:
    """The pieces of a word with what stands over each: 食べ物 is ("食", "た"), ("べ", ""), ("物", "もの")."""
    plain, offsets = normalise(surface)
    if is_kana(plain) or RUBY.search(plain) or not is_kana(reading):
        return ((surface, ""),)
    runs = [*_RUNS.finditer(plain)]
    pattern = "".join("(.+?)" if has_kanji(run[0]) else _as_read(run[0]) for run in runs)
    if len(runs) > _MOST_RUNS or not (match := re.fullmatch(pattern, reading)):
        return ((surface, reading),)
    return tuple(
        (surface[offsets[run.start()] : offsets[run.end()]], part if has_kanji(run[0]) else "")
        for run, part in zip(runs, match.groups(), strict=True)
    )


def _as_read(kana: str) -> str:
    return f"({''.join(re.escape(c) + '?' * (c in _DRAWN_OUT) for c in hiragana(kana))})"
