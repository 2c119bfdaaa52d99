"""A model folder's parts, each loaded once and shared by every segmenter that uses it."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from kanaseg import ngrams
from kanaseg.folder import Folder
from kanaseg.homophones import Homophones
from kanaseg.lattice import Lattice
from kanaseg.lexicon import UNITS, Lexicon
from kanaseg.memo import Memo
from kanaseg.network import Network

# The files that kanaseg-train-lm adds to a dictionary. Each is optional.
TRAINED = {**{name: f"{name}.onnx" for name in (*UNITS, "headword")}, "ngrams": ngrams.FILE}


class Model:
    def __init__(self, folder: Path) -> None:
        self.folder = opened = Folder(folder)
        self.parts = [part for part, name in TRAINED.items() if name in opened]
        self.lexicon = lexicon = Lexicon(folder)
        self.lattices = Memo[bool, Lattice](lambda spelling: Lattice(folder, lexicon, spelling))
        self.networks = Memo[str, Network](lambda part: Network(opened, TRAINED[part]))
        self.homophones = Homophones(lexicon)

    @cached_property
    def ngrams(self) -> ngrams.Ngrams:
        weights = np.load(self.folder.read(ngrams.FILE)) if "ngrams" in self.parts else None
        return ngrams.Ngrams(self.lexicon, weights)

    @cached_property
    def reader(self) -> Network | None:
        """The network that tells homophones apart. The word model can, but takes twice as long."""
        return next((self.networks[part] for part in ("headword", "word") if part in self.parts), None)


def load(folder: Path) -> Model:
    """A model that has been rebuilt, damaged or replaced since the last call is loaded afresh."""
    states = (path.stat() for path in sorted(folder.glob("*.*")))
    return _load(folder, tuple((state.st_mtime_ns, state.st_size) for state in states))


@lru_cache(4)
def _load(folder: Path, state: object) -> Model:
    return Model(folder)


def forget() -> None:
    """Let go of every model that nothing else uses, and so of its files."""
    _load.cache_clear()
