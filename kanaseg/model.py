"""A model folder's parts, each loaded once and shared by every segmenter that uses it."""

from functools import lru_cache
from pathlib import Path

from kanaseg import manifest, network
from kanaseg.homophones import Homophones
from kanaseg.lattice import Lattice
from kanaseg.lexicon import UNITS, Lexicon
from kanaseg.memo import Memo


class Model:
    def __init__(self, folder: Path) -> None:
        files = manifest.read(folder)["files"]
        self.units = [unit for unit in UNITS if network.file_name(unit) in files]
        self.lexicon = lexicon = Lexicon(folder)
        self.lattices = Memo[bool, Lattice](lambda spelling: Lattice(folder, lexicon, spelling))
        self.networks = Memo[str, network.Network](lambda unit: network.Network(folder, unit))
        self.homophones = Homophones(lexicon)


def load(folder: Path) -> Model:
    """A model that has been rebuilt, damaged or replaced since the last call is loaded afresh."""
    states = (path.stat() for path in sorted(folder.glob("*.*")))
    return _load(folder, tuple((state.st_mtime_ns, state.st_size) for state in states))


@lru_cache(4)
def _load(folder: Path, state: object) -> Model:
    return Model(folder)
