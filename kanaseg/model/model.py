"""A model's parts, each loaded once and shared by every segmenter that uses it."""

import mmap
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from kanaseg.model import files, manifest, settings
from kanaseg.model.folder import Folder
from kanaseg.model.lexicon import Lexicon
from kanaseg.model.network import Network

Part = TypeVar("Part")


class Model:
    """Threads can share it."""

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.settings = settings.read(self.folder)
        self.lexicon = Lexicon(self.folder)
        self.trained = [unit for unit, name in files.TRAINED.items() if name in self.folder]
        self._parts: dict[Hashable, Any] = {}

    def part(self, load: Callable[..., Part], *arguments: Hashable) -> Part:
        """`load(model, *arguments)`, kept for as long as the model is."""
        if (key := (load, arguments)) not in self._parts:
            self._parts[key] = load(self, *arguments)
        return self._parts[key]

    def network(self, unit: str) -> Network:
        return self.part(_network, unit)

    def or_shipped(self, name: str) -> mmap.mmap:
        """A file that fits any dictionary: this model's own, or else the shipped model's."""
        return (self.folder if name in self.folder else Folder(manifest.SHIPPED)).read(name)


def _network(model: Model, unit: str) -> Network:
    return Network(model.folder, files.TRAINED[unit])


def load(path: Path) -> Model:
    """A model that has been rebuilt, damaged or replaced since the last call is loaded afresh."""
    states = (file.stat() for file in sorted(path.glob("*.*")) if file.exists())
    return _load(path, tuple((state.st_mtime_ns, state.st_size) for state in states))


@lru_cache(4)
def _load(path: Path, state: object) -> Model:
    return Model(path)


def forget() -> None:
    """Let go of every model that nothing else uses, and so of its files."""
    _load.cache_clear()
