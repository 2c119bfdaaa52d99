"""Joins lines that were broken wherever the paper or the screen ended."""

import re

from kanaseg.text.spelling import Spelling

_SPACE = re.compile(r"\s+")
_line_breaks = re.compile(r"\r\n|[\n\r\v\x85\u2028]").findall
_between_letters = re.compile(r"[A-Za-z]\s+[A-Za-z]").match


def unwrapped(spelling: Spelling) -> Spelling:
    """Without its single line breaks and the spaces around them. An empty line stays, and so does a new page."""
    return spelling.substituted(_SPACE, _joined)


def _joined(space: re.Match[str]) -> str:
    if len(_line_breaks(space[0])) != 1 or "\f" in space[0] or "\u2029" in space[0]:
        return space[0]
    return " " if _between_letters(space.string, max(space.start() - 1, 0)) else ""  # Latin wraps between its words
