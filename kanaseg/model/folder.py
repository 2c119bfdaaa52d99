"""A model's folder, as it was when it was opened."""

import hashlib
import mmap
import os
import weakref
from contextlib import suppress
from pathlib import Path

from kanaseg.errors import ModelError
from kanaseg.model import manifest


class Folder:
    """It holds every file open, so a model that is rebuilt meanwhile does not change under its user."""

    def __init__(self, path: Path) -> None:
        self.path, self.manifest = path, manifest.read(path)
        self._handles: dict[str, int] = {}
        self._checked: set[str] = set()
        for name in self.manifest["files"]:
            with suppress(OSError):  # it is reported if it is ever needed
                if (path / name).is_file():
                    self._handles[name] = handle = os.open(path / name, os.O_RDONLY)
                    weakref.finalize(self, os.close, handle)

    def __contains__(self, name: str) -> bool:
        return name in self.manifest["files"]

    def read(self, name: str) -> mmap.mmap:
        """A file's bytes, mapped, once they have matched their checksum."""
        if name not in self:
            raise ModelError(f"the model in {self.path} has no {name}; train it, or use the shipped model")
        with suppress(KeyError, ValueError):  # a missing file, or an empty one
            if name not in self._checked:
                # A map of its own, so that the pages which only the checksum reads do not stay in memory.
                with self._mapped(name) as data:
                    if hashlib.sha256(data).hexdigest() == self.manifest["files"][name]:
                        self._checked.add(name)
            if name in self._checked:
                return self._mapped(name)
        raise ModelError(f"{self.path / name} is missing or damaged; {manifest.REMEDY}")

    def checked(self, name: str) -> Path:
        """The path of a file that has matched its checksum, for a library that opens it by name."""
        self.read(name).close()
        return self.path / name

    def _mapped(self, name: str) -> mmap.mmap:
        return mmap.mmap(self._handles[name], 0, access=mmap.ACCESS_READ)
