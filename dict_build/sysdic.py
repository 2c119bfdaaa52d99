"""Reads and patches MeCab's compiled dictionaries, since unidic-lite and our own models ship no source."""

import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

_HEADER = struct.Struct("<10I32s")
_TOKEN = np.dtype([("left", "<u2"), ("right", "<u2"), ("pos", "<u2"), ("cost", "<i2"), ("feature", "<u4"), ("", "<u4")])


class SourceRow(NamedTuple):
    """One line of a MeCab dictionary's source."""

    surface: str
    left: int
    right: int
    cost: int
    feature: str


def read_rows(path: Path) -> Iterator[SourceRow]:
    return (row for _, row in _numbered_rows(path.read_bytes()))


def reprice(path: Path, cost_of: Callable[[SourceRow], int]) -> None:
    """Change the rows' costs, and no other byte of the file."""
    data = path.read_bytes()
    changed = bytearray(data)
    costs = _tokens(changed)["cost"]
    for number, row in _numbered_rows(data):
        if (cost := cost_of(row)) != row.cost:
            costs[number] = cost
    path.write_bytes(changed)


def _tokens(data: bytes | bytearray) -> np.ndarray:
    *_, count, _, _, trie_size, _, _, _, _ = _HEADER.unpack_from(data)
    return np.frombuffer(data, _TOKEN, count, _HEADER.size + trie_size)


def _numbered_rows(data: bytes) -> Iterator[tuple[int, SourceRow]]:
    """A dictionary is a header, a double array of surfaces, tokens, and then feature strings."""
    *_, trie_size, tokens_size, _, _, _ = _HEADER.unpack_from(data)
    trie = np.frombuffer(data, "<i4", trie_size // 4, _HEADER.size).reshape(-1, 2)
    tokens, features = _tokens(data).tolist(), _HEADER.size + trie_size + tokens_size
    for surface, value in _keys(trie[:, 0], trie[:, 1]):
        for number in range(value >> 8, (value >> 8) + (value & 255)):
            left, right, _, cost, at, _ = tokens[number]
            feature = data[features + at : data.index(0, features + at)].decode()
            yield number, SourceRow(surface, left, right, cost, feature)


def _keys(base: np.ndarray, check: np.ndarray) -> Iterator[tuple[str, int]]:
    """Walk from every leaf to the root at once. The child for byte b of a node is at its base + b + 1."""
    leaves = np.flatnonzero(base < 0)
    inner = np.flatnonzero(base > 0)
    node_with_base = np.zeros(len(base), np.int32)
    node_with_base[base[inner]] = inner
    nodes, columns = node_with_base[check[leaves]], []
    while nodes.any():
        columns.append(np.where(nodes > 0, nodes - check[nodes] - 1, 0).astype(np.uint8))
        nodes = np.where(nodes > 0, node_with_base[check[nodes]], 0)
    backwards = np.stack(columns, axis=1).view(f"S{len(columns)}").ravel().tolist()
    return zip((key[::-1].decode() for key in backwards), (-base[leaves] - 1).tolist(), strict=True)


def read_matrix(path: Path) -> np.ndarray:
    """Connection costs from a matrix.bin, as [right id of the first word, left id of the second]."""
    data = np.fromfile(path, "<i2")
    return data[2:].reshape(data[1], data[0]).T


def write_matrix(path: Path, matrix: np.ndarray) -> None:
    """Two sizes and the costs. Through matrix.def they would be hundreds of megabytes of text."""
    np.concatenate([matrix.shape, matrix.T.ravel()]).astype("<i2").tofile(path)
