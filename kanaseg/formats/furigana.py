"""Shares a word's reading out among its kanji."""

import re

from kanaseg.text.script import KANJI, has_kanji, hiragana, is_hiragana

_RUNS = re.compile(f"([{KANJI}][{KANJI}ヶヵ]*)")
_MOST_RUNS = 4  # more than any real word has, and few enough that the match below stays quick


def furigana(surface: str, reading: str) -> list[tuple[str, str]]:
    """The pieces of a word with what stands over each: 食べ物 is [("食", "た"), ("べ", ""), ("物", "もの")]."""
    if not (has_kanji(surface) and is_hiragana(reading)):
        return [(surface, "")]
    runs = [run for run in _RUNS.split(surface) if run]
    pattern = "".join("(.+?)" if has_kanji(run) else f"({re.escape(hiragana(run))})" for run in runs)
    match = re.fullmatch(pattern, reading) if len(runs) <= 2 * _MOST_RUNS else None
    if not match:
        return [(surface, reading)]
    return [(run, part if has_kanji(run) else "") for run, part in zip(runs, match.groups(), strict=True)]
