"""Words and phrases across line breaks. They are found in the joined text, and put back in their places."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any

from kanaseg.annotate.analyser import Analyser
from kanaseg.tables import Table
from kanaseg.text.spelling import Spelling
from kanaseg.text.wrapping import unwrapped


def across_lines(
    work: Callable[..., Iterator[Any]], analyser: Analyser, texts: Iterable[str], **options: Any
) -> Iterator[Any]:
    """`work` on each text with its lines joined. Text that it returns stays joined."""
    ours, theirs = tee((text, unwrapped(Spelling.of(text))) for text in texts)
    results = work(analyser, (joined.text for _, joined in theirs), **options)
    return (
        Table(_placed(span, *pair) for span in result) if isinstance(result, Table) else result
        for result, pair in zip(results, ours, strict=True)
    )


def _placed(span: Any, text: str, joined: Spelling) -> Any:
    """A word, a phrase or a token."""
    start = joined.offsets[span.start]
    surface = text[start : joined.offsets[span.end]].rstrip()
    parts = {"tokens": tuple(_placed(token, text, joined) for token in span.tokens)} if "tokens" in span._fields else {}
    return span._replace(surface=surface, start=start, end=start + len(surface), **parts)
