"""A cache at a dictionary's speed."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
_LIMIT = 25_000


class Memo(dict[Key, Value]):
    """A function's results by their argument.

    When it is full it starts again, and keeps of the old results those that are asked for before it next fills. So
    memory stays flat, and common results are never made twice.
    """

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function
        self._old: dict[Key, Value] = {}

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _LIMIT:
            self._old = self.copy()
            self.clear()
        old = self._old  # another thread may replace it
        value = self[key] = old[key] if key in old else self._function(key)
        return value
