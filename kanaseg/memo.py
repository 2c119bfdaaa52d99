"""A cache at a dictionary's speed."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
_LIMIT = 40_000


class Memo(dict[Key, Value]):
    """A function's results by their argument. It starts again when it is full, so memory stays flat."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _LIMIT:
            self.clear()
        value = self[key] = self._function(key)
        return value
