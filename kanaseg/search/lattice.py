"""MeCab's best paths through a short piece of normalised text."""

import csv
import io
import os
import threading

import numpy as np
from MeCab import _MeCab  # its public classes import any installed UniDic, and split paths like a shell

from kanaseg.errors import ModelError
from kanaseg.grammar import tags
from kanaseg.memo import Memo
from kanaseg.model import files
from kanaseg.model.lexicon import NAT
from kanaseg.model.model import Model
from kanaseg.search.paths import CONTENT, GRAMMAR, SIGN, LatticePath, Step
from kanaseg.text.script import is_hiragana

BREAKS = "、。「」『』!?を"  # no word holds one of these beside another character
DICRC = f"cost-factor = {NAT}\nbos-feature = BOS/EOS,*,*\nconfig-charset = UTF-8\n"
_LINE = r"%M\t%c\t%H\n"  # the whole feature string is quicker for MeCab than one field of it
_ROLES = {tags.FUNCTION_WORD[0]: GRAMMAR, tags.PUNCTUATION[0]: SIGN}  # by a tag's first character
_ONE_BEST = _MeCab.MECAB_ONE_BEST | _MeCab.MECAB_ALLOCATE_SENTENCE
_N_BEST = _MeCab.MECAB_NBEST | _MeCab.MECAB_ALLOCATE_SENTENCE


class Lattice:
    """The model's dictionary, with the further spellings of `extra`, such as its misspellings. Threads can share it."""

    def __init__(self, model: Model, *extra: str) -> None:
        self._mecab = _opened(model, extra)
        matrix = memoryview(model.folder.read(files.MATRIX)).cast("h")
        self._contexts, self._matrix = matrix[0], matrix[2:]
        self._row = model.part(_rows).item
        self._step = Memo(self._parse).__getitem__
        self._fill, self._by_thread = self._mecab.createTagger().parse, threading.local()

    def paths(self, text: str, most: int, margin: float, before: str = "") -> list[LatticePath]:
        """The best paths, as far as they are within `margin` nats of the first. `before` is the word before them."""
        # A used lattice is quicker for one path. After several, it would first empty its queue, a path at a time.
        if most > 1:
            lattice = self._fresh()
        elif (lattice := getattr(self._by_thread, "lattice", None)) is None:
            lattice = self._by_thread.lattice = self._fresh()
        lattice.set_sentence(f"{before} {text}" if before else text)
        lattice.set_request_type(_N_BEST if most > 1 else _ONE_BEST)
        self._fill(lattice)
        found: list[LatticePath] = []
        matrix, skipped = self._matrix, 0
        while most == 1 or lattice.next():
            output = lattice.toString()
            if before:  # the space that kept the two apart is not the text's
                skipped = output.count("\n", 0, output.index("\n ")) + 1
                output = output.replace("\n ", "\n", 1)
            lines = output.split("\n")
            total = lines.pop()
            steps = [*map(self._step, lines)]
            if not found:
                cost = best = int(total)
            else:  # MeCab reports the best path's cost for every path
                cost = right = 0
                for step in steps:
                    cost += matrix[step.left + right] + step.cost
                    right = step.right
                if (cost := cost + matrix[right]) > best + NAT * margin:
                    break
            del steps[:skipped]
            found.append(LatticePath(cost, steps))
            if len(found) == most:
                break
        return found

    def best(self, text: str, before: str = "") -> LatticePath:
        return self.paths(text, 1, 0, before)[0]

    def _fresh(self) -> _MeCab.Lattice:
        lattice = self._mecab.createLattice()
        lattice.acquire()  # or it is never freed
        return lattice

    def _parse(self, line: str) -> Step:
        text, own_cost, feature = line.split("\t")
        number, _, mistake = feature.rpartition(",")[2].partition(" ")
        entry, cost = int(number), int(own_cost)
        kind, left, right, entry_cost, symbol, share, in_kana = self._row(entry)
        share += (entry_cost - cost) / NAT
        usual = in_kana if is_hiragana(text.lstrip()) else 1.0
        role = _ROLES.get(feature[0], CONTENT)
        return Step(line, text, left * self._contexts, right, cost, entry, kind, symbol, share, usual, role, mistake)


def lattice_of(model: Model, spelling: bool, sounds: bool = False) -> Lattice:
    """The model's shared lattice, with its misspellings and its spellings by sound, or without."""
    return model.part(Lattice, *[files.MISSPELLINGS] * bool(spelling), *[files.SOUNDS] * sounds)


def _rows(model: Model) -> np.ndarray:
    return np.rec.fromarrays([c if c.ndim == 1 else c[:, 0] for c in model.lexicon.columns.values()])


def _opened(model: Model, extra: tuple[str, ...]) -> _MeCab.Model:
    folder = model.folder
    for name in files.SYSTEM, files.UNKNOWN, files.CHARACTERS, files.MATRIX:
        folder.checked(name)
    if folder.read(files.DICRC)[:].split() != DICRC.encode().split():  # `userdic` could name any file
        raise ModelError(f"{folder.path / files.DICRC} has settings that kanaseg did not write; build the model again")
    options = ["", "-r", os.devnull, "-d", folder.path, "-F", _LINE, "-U", _LINE, "-E", "%pc", "-M", "1024"]
    if names := [files.ADDED] * (files.ADDED in folder) + [*extra]:
        row = io.StringIO()  # MeCab reads this option as a row of CSV
        csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="").writerow(map(folder.checked, names))
        options += "-u", row.getvalue()
    try:
        return _MeCab.Model([os.fsencode(option) for option in options])  # type: ignore[arg-type]
    except RuntimeError as error:
        raise ModelError(f"MeCab cannot open the model in {folder.path}: {error}") from None
