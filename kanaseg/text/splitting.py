"""Finds where sentences end."""

import re
from collections.abc import Callable, Iterator

_CLOSERS = "」』）)】”’\"'｣"
_LINE_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_END = re.compile(  # it starts with one set of characters, which `re` can search for quickly
    rf"[{_LINE_BREAKS}。｡!?！？．](?:(?<=[{_LINE_BREAKS}])[{_LINE_BREAKS}]*"
    rf"|(?<!．(?=[0-9０-９]))[。｡!?！？]*+[{_CLOSERS}]*+(?:(?<=[。｡])|(?![\u3099-\u309c\ufe0f])))"
)
# What may go on from a quotation: と or って, or after a bracket most particles. でも and だから begin a sentence.
_may_go_on = re.compile(
    rf"(?<=[!?！？．{_CLOSERS}])[とっトッ]|(?<=[{_CLOSERS}])(?:[のがをにはもやへかな]|で(?![もは])|だ(?![かがけ]))"
).match
_AROUND = 10  # characters that show whether it does


def sentence_spans(text: str, is_bound: Callable[[str, str], bool] | None = None) -> Iterator[tuple[int, int]]:
    """Spans that cover the text. Each ends at a line break or at the end of a sentence.

    `is_bound(before, after)` says whether `after` begins with a particle, and not with ともだち. Without it, it does.
    """
    start = 0
    for match in _END.finditer(text):
        end = match.end()
        if not _may_go_on(text, end) or (is_bound and not is_bound(text[end - 1], text[end : end + _AROUND])):
            yield start, (start := end)
    if start < len(text):
        yield start, len(text)
