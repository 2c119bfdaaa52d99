"""Results that a notebook shows as a table."""

from html import escape
from typing import Any, TypeVar

Row = TypeVar("Row")
_MOST_ROWS = 200  # a browser is slow to draw a book's worth
_MOST_ITEMS = 5  # in one cell: する has dozens of senses


class Table(list[Row]):
    """A list of named tuples of one kind. In all else it is a plain list."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        if not (fields := [field for field in getattr(self and self[0], "_fields", ()) if field != "tokens"]):
            return None  # the notebook prints the list instead
        head = "".join(f"<th>{field}</th>" for field in fields)
        rows = (
            "".join(f"<td>{escape(_cell(getattr(row, field)))}</td>" for field in fields) for row in self[:_MOST_ROWS]
        )
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        rest = f"<p>… and {len(self) - _MOST_ROWS} more</p>" if len(self) > _MOST_ROWS else ""
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"


def _cell(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " / ".join([*map(str, value[:_MOST_ITEMS]), *"…" * (len(value) > _MOST_ITEMS)])
    return f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value)
