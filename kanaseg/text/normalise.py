"""Gives text the characters that the dictionary uses without losing the user's offsets."""

import re
import unicodedata
from functools import lru_cache

from kanaseg.text.script import HIRAGANA, KATAKANA
from kanaseg.text.spelling import Spelling

_NORMAL = rf"!-~{HIRAGANA}{KATAKANA}ー・、。「」『』…々\u4e00-\u9fff"
# What belongs to the character before it: accents, voicing marks, selectors, skin tones, flag tags, joiners.
_MARK = (
    r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f\u3099-\u309c\uff9e\uff9f\ufe00-\ufe0f"
    r"\U000e0100-\U000e01ef\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\xad\u200b-\u200d\u2060\ufeff]"
)
_JOINED_EMOJI = r"\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
_ODD = re.compile(rf"\s+|[\U0001f1e6-\U0001f1ff]{{2}}|.(?:{_JOINED_EMOJI}|{_MARK})++|[^{_NORMAL}]")
_NOT_NORMAL = re.compile(f"[^{_NORMAL}]")
_may_shorten = re.compile(rf"[\s\U0001f1e6-\U0001f1ff{_MARK[1:]}").search
_COMBINING = {0x309B: 0x3099, 0x309C: 0x309A}
_SYMBOL = "\ufffc"  # stands for what MeCab cannot be given, such as NUL


def normalise(text: str) -> Spelling:
    """The text with one character for each that a reader sees. A run of white space becomes one space."""
    if not _NOT_NORMAL.search(text):
        return Spelling(text, range(len(text) + 1))
    if not _may_shorten(text):
        return Spelling(_NOT_NORMAL.sub(lambda match: _one_character(match[0]), text), range(len(text) + 1))
    parts: list[str] = []
    offsets: list[int] = []
    done = 0
    for match in _ODD.finditer(text):
        parts += text[done : match.start()], _one_character(match[0])
        offsets += range(done, match.start() + 1)
        done = match.end()
    offsets += range(done, len(text) + 1)
    return Spelling("".join(parts) + text[done:], offsets)


@lru_cache(1 << 12)
def _one_character(cluster: str) -> str:
    if cluster.isspace():
        return " "
    for part in cluster[:2].translate(_COMBINING), cluster[0]:
        normal = unicodedata.normalize("NFKC", part)
        if len(normal) == 1 and normal.isprintable() and normal != " ":
            return normal
    return cluster[0] if cluster[0].isprintable() else _SYMBOL  # such as ㌔, which NFKC would make two characters
