"""Shares the processor among requests. A text is worked on a piece at a time, and queues again after each."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from anyio import CapacityLimiter, sleep, to_thread
from starlette.requests import ClientDisconnect, Request

from kanaseg.text.splitting import sentence_spans

Result = TypeVar("Result")
_PIECE = 500  # characters, after which a piece ends with its sentence
_LONG = 2000  # characters of a text, beyond which it gives way to shorter ones
_WAIT = 0.02  # seconds


class Turns:
    def __init__(self) -> None:
        self._quick, self._slow, self._other = CapacityLimiter(2), CapacityLimiter(1), CapacityLimiter(1)

    async def each_piece(self, request: Request, text: str, work: Callable[[str], Result]) -> list[tuple[int, Result]]:
        """The result for each piece, after the piece's offset in UTF-16 units. It stops if the client leaves."""
        results, offset = [], 0
        for piece in pieces(text):
            is_long = offset + len(piece) > _LONG
            async with self._slow if is_long else self._quick:
                while is_long and self._quick.borrowed_tokens:
                    await sleep(_WAIT)
                if await request.is_disconnected():
                    raise ClientDisconnect
                results.append((offset, await to_thread.run_sync(work, piece, abandon_on_cancel=True)))
            offset += units(piece)
        return results

    async def whole(self, work: Callable[[], Result]) -> Result:
        """For work that cannot be divided, such as reading a Word file."""
        return await to_thread.run_sync(work, limiter=self._other, abandon_on_cancel=True)


def pieces(text: str) -> Iterator[str]:
    """Parts that add up to the text. None ends at a single line break that may be inside a word."""
    start = 0
    for first, end in sentence_spans(text):
        sentence = text[first:end]
        if end - start >= _PIECE and (sentence.count("\n") > 1 or not sentence.rstrip()[-1:].isalpha()):
            yield text[start : (start := end)]
    if start < len(text):
        yield text[start:]


def units(text: str) -> int:
    """The length as JavaScript and Java count it."""
    return len(text.encode("utf-16-le")) // 2
