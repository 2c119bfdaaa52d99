"""MeCab's best paths through a short stretch of normalised text."""

import mmap
import os
import threading
from pathlib import Path
from typing import NamedTuple

from MeCab import _MeCab  # its public classes import any installed UniDic, and split paths like a shell

from kanaseg import manifest
from kanaseg.errors import ModelError
from kanaseg.lexicon import NAT, Lexicon
from kanaseg.memo import Memo
from kanaseg.script import is_hiragana

MISSPELLINGS = "misspellings.dic"
BREAKS = "、。「」『』!?を"  # no word holds one of these beside another character
_FILES = ("sys.dic", "unk.dic", "char.bin", "dicrc")
_LINE = r"%M\t%c\t%f[2]\n"


class Node(NamedTuple):
    """One step of a path."""

    text: str  # with the space before it, if there is one
    left: int  # where its column of connection costs starts
    right: int
    cost: int
    entry: int
    kind: int
    symbol: int  # for the word model
    share: float  # log P(this spelling | its symbol)
    in_kana: float  # how often ordinary text has it in hiragana, if it is so here; else 1
    mistake: str


Route = tuple[float, list[Node]]  # cost, steps


class Lattice:
    """Threads can share it: each gets a MeCab lattice of its own."""

    def __init__(self, folder: Path, lexicon: Lexicon, spelling: bool) -> None:
        for name in _FILES:
            manifest.checked(folder, name)
        options = ["", "-r", os.devnull, "-d", folder, "-F", _LINE, "-U", _LINE, "-E", "$"]
        if spelling:  # MeCab reads this option as a row of CSV
            options += "-u", '"{}"'.format(str(manifest.checked(folder, MISSPELLINGS)).replace('"', '""'))
        with manifest.checked(folder, "matrix.bin").open("rb") as file:
            matrix = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("h")
        self._contexts, self._matrix = matrix[0], matrix[2:]
        try:
            self._model = _MeCab.Model([os.fsencode(option) for option in options])  # type: ignore[arg-type]
        except RuntimeError as error:
            raise ModelError(f"MeCab cannot open the model in {folder}: {error}") from None
        self._columns = lexicon.columns
        self._node = Memo(self._parse).__getitem__
        self._local = threading.local()

    def paths(self, text: str, most: int, margin: float, before: str = "") -> list[Route]:
        """The best paths, as far as they cost within `margin` of the first. `before` is the word before the text."""
        try:
            tagger, lattice = self._local.pair
        except AttributeError:
            tagger, lattice = self._local.pair = self._model.createTagger(), self._model.createLattice()
        lattice.set_sentence(f"{before} {text}" if before else text)
        lattice.set_request_type(_ONE_BEST if most == 1 else _N_BEST)
        tagger.parse(lattice)
        found: list[Route] = []
        matrix, skipped = self._matrix, 0
        while len(found) < most and (most == 1 or lattice.next()):
            lines = lattice.toString()
            if before:  # the space that kept the two apart is not the text's
                head, _, lines = lines.partition("\n ")
                skipped, lines = head.count("\n") + 1, f"{head}\n{lines}"
            nodes = list(map(self._node, lines.split("\n")[:-1]))
            cost = right = 0
            for node in nodes:  # MeCab reports the best path's cost for every path
                cost += matrix[node[1] + right] + node[3]
                right = node[2]
            cost += matrix[right]
            if found and cost - found[0][0] > margin:
                break
            found.append((cost, nodes[skipped:]))
        return found

    def _parse(self, line: str) -> Node:
        text, cost, feature = line.split("\t")
        number, _, mistake = feature.partition(" ")
        entry, columns = int(number), self._columns
        share = columns["shares"].item(entry, 0) + (columns["cost"].item(entry) - int(cost)) / NAT
        in_kana = columns["in_kana"].item(entry) if is_hiragana(text.lstrip()) else 1.0
        contexts = columns["left"].item(entry) * self._contexts, columns["right"].item(entry)
        kind, symbol = columns["kind"].item(entry), columns["symbols"].item(entry, 0)
        return Node(text, *contexts, int(cost), entry, kind, symbol, share, in_kana, mistake)


_ONE_BEST = _MeCab.MECAB_ONE_BEST | _MeCab.MECAB_ALLOCATE_SENTENCE
_N_BEST = _MeCab.MECAB_NBEST | _MeCab.MECAB_ALLOCATE_SENTENCE
