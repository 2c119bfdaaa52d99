"""A large table of text that opens at once: sorted lines in compressed blocks, unpacked only as they are used."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np

_FIELDS = re.compile(b"\t.*")
_KEPT = 4096  # unpacked blocks


def pack(rows: Iterable[Sequence[str]], block_size: int) -> np.ndarray:
    """Rows whose first field is their key. Those with one key keep their order, and share a block."""
    keys, blocks = [""], [b"\n"]
    for key, same in groupby(sorted(rows, key=lambda row: row[0]), key=lambda row: row[0]):
        if len(blocks[-1]) > block_size:
            keys.append(key)
            blocks.append(b"\n")
        blocks[-1] += "".join("\t".join(row) + "\n" for row in same).encode()
    blocks = [zlib.compress(block, 9) for block in ["\n".join(keys).encode(), *blocks]]
    ends = np.cumsum([4 * (len(blocks) + 1), *map(len, blocks)]).astype("<u4")
    return np.frombuffer(ends.tobytes() + b"".join(blocks), np.uint8)


class SortedText:
    def __init__(self, packed: np.ndarray) -> None:
        ends = packed[: packed[:4].view("<u4")[0]].view("<u4").tolist()
        self._block = lru_cache(_KEPT)(lambda at: zlib.decompress(packed[ends[at] : ends[at + 1]].data))
        self._keys_in = lru_cache(_KEPT)(lambda at: _FIELDS.sub(b"", self._block(at)).decode())  # quicker to search
        self._firsts = self._block(0).decode().split("\n")  # the first key of each later block

    def rows(self, key: str) -> list[list[str]]:
        """The other fields of each row with this key."""
        block, start = self._block(bisect_right(self._firsts, key)), f"\n{key}\t".encode(errors="replace")
        found, at = [], block.find(start)
        while at >= 0 and block.startswith(start, at):
            found.append(block[at + len(start) : (at := block.index(b"\n", at + 1))].decode().split("\t"))
        return found

    def has_prefix(self, prefix: str) -> bool:
        at = bisect_right(self._firsts, prefix)
        return f"\n{prefix}" in self._keys_in(at) or (at < len(self._firsts) and self._firsts[at].startswith(prefix))
