"""MeCab's best paths through a short stretch of normalised text."""

import mmap
import os
import threading
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from MeCab import _MeCab  # its public classes import any installed UniDic, and split paths like a shell

from kanaseg import manifest
from kanaseg.errors import ModelError
from kanaseg.lexicon import NAT, Lexicon
from kanaseg.memo import Memo
from kanaseg.script import is_hiragana

MISSPELLINGS = "misspellings.dic"
BREAKS = "、。「」『』!?を"  # no word holds one of these beside another character
CONTENT, GRAMMAR, SYMBOL = range(3)  # a step's role. Particles and auxiliaries are grammar.
DICRC = f"cost-factor = {NAT}\nbos-feature = BOS/EOS,*,*\nconfig-charset = UTF-8\n"
_FILES = ("sys.dic", "unk.dic", "char.bin", "dicrc")
_LINE = r"%M\t%c\t%H\n"  # the whole feature string is quicker for MeCab than one field of it


@dataclass(slots=True, eq=False)  # its fields are read millions of times, and slots are the quickest way
class Node:
    """One step of a path."""

    line: str  # MeCab's, which tells it from any other
    text: str  # with the space before it, if there is one
    left: int  # where its column of connection costs starts
    right: int
    cost: int
    entry: int
    kind: int
    symbol: int  # for the word model
    share: float  # log P(this spelling | its symbol)
    in_kana: float  # how often ordinary text has it in hiragana, if it is so here; else 1
    role: int
    mistake: str

    def spelling(self, text: str) -> "Node":
        return replace(self, line=text + self.line, text=text)


Route = tuple[float, list[Node]]  # cost, steps


class Lattice:
    """Threads can share it."""

    def __init__(self, folder: Path, lexicon: Lexicon, spelling: bool) -> None:
        for name in _FILES:
            manifest.checked(folder, name)
        if (folder / "dicrc").read_bytes().split() != DICRC.encode().split():  # `userdic` could name any file
            raise ModelError(f"{folder / 'dicrc'} has settings that kanaseg did not write; build the model again")
        options = ["", "-r", os.devnull, "-d", folder, "-F", _LINE, "-U", _LINE, "-E", "%pc", "-M", "1024"]
        if spelling:  # MeCab reads this option as a row of CSV
            options += "-u", '"{}"'.format(str(manifest.checked(folder, MISSPELLINGS)).replace('"', '""'))
        with manifest.checked(folder, "matrix.bin").open("rb") as file:
            matrix = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("h")
        self._contexts, self._matrix = matrix[0], matrix[2:]
        try:
            self._model = _MeCab.Model([os.fsencode(option) for option in options])  # type: ignore[arg-type]
        except RuntimeError as error:
            raise ModelError(f"MeCab cannot open the model in {folder}: {error}") from None
        self._row = np.rec.fromarrays([c if c.ndim == 1 else c[:, 0] for c in lexicon.columns.values()]).item
        self._node = Memo(self._parse).__getitem__
        self._fill, self._by_thread = self._model.createTagger().parse, threading.local()

    def paths(self, text: str, most: int, margin: float, before: str = "") -> list[Route]:
        """The best paths, as far as they are within `margin` nats of the first. `before` is the word before them."""
        # A used lattice is quicker for one path. After several, it would first empty its queue, a path at a time.
        if most > 1:
            lattice = self._fresh()
        elif (lattice := getattr(self._by_thread, "lattice", None)) is None:
            lattice = self._by_thread.lattice = self._fresh()
        lattice.set_sentence(f"{before} {text}" if before else text)
        lattice.set_request_type(_N_BEST if most > 1 else _ONE_BEST)
        self._fill(lattice)
        found: list[Route] = []
        matrix, skipped = self._matrix, 0
        while most == 1 or lattice.next():
            output = lattice.toString()
            if before:  # the space that kept the two apart is not the text's
                skipped = output.count("\n", 0, output.index("\n ")) + 1
                output = output.replace("\n ", "\n", 1)
            lines = output.split("\n")
            total = lines.pop()
            nodes = [*map(self._node, lines)]
            if not found:
                cost = best = int(total)
            else:  # MeCab reports the best path's cost for every path
                cost = right = 0
                for node in nodes:
                    cost += matrix[node.left + right] + node.cost
                    right = node.right
                if (cost := cost + matrix[right]) > best + NAT * margin:
                    break
            del nodes[:skipped]
            found.append((cost, nodes))
            if len(found) == most:
                break
        return found

    def _fresh(self) -> _MeCab.Lattice:
        lattice = self._model.createLattice()
        lattice.acquire()  # or it is never freed
        return lattice

    def _parse(self, line: str) -> Node:
        text, own_cost, feature = line.split("\t")
        number, _, mistake = feature.rpartition(",")[2].partition(" ")
        entry, cost = int(number), int(own_cost)
        kind, left, right, entry_cost, symbol, share, in_kana = self._row(entry)
        share += (entry_cost - cost) / NAT
        usual = in_kana if is_hiragana(text.lstrip()) else 1.0
        role = GRAMMAR if feature[0] == "助" else SYMBOL if feature[0] == "補" else CONTENT
        return Node(line, text, left * self._contexts, right, cost, entry, kind, symbol, share, usual, role, mistake)


_ONE_BEST = _MeCab.MECAB_ONE_BEST | _MeCab.MECAB_ALLOCATE_SENTENCE
_N_BEST = _MeCab.MECAB_NBEST | _MeCab.MECAB_ALLOCATE_SENTENCE
