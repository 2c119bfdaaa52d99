"""Changes a model folder: only the files that its manifest lists, and only once the new ones are whole."""

import gc
import json
import shutil
import signal
import stat
import sys
import tempfile
import traceback
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from kanaseg.errors import KanasegError, ModelError
from kanaseg.model import files, manifest, model

_PREFIX = ".kanaseg-"
_TRAINED = (*files.FITTED, f"{files.PARSER}/*", files.CHECKER, files.CHECKER_TABLES)
_DICTIONARY = "*.dic", "*.bin", files.DICRC, files.ENTRIES, files.WORDS
# Format 1 also listed whatever the user kept in the folder.
_FORMAT_1 = (*_TRAINED, *_DICTIONARY, files.CORRECTIONS, files.LEVELS, f"{files.LICENCES}/*")
_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def staged(
    folder: Path, base: Path | None = None, *, discards: Iterable[str] = (), force: bool = False
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yields a loadable draft copy of `base` (by default, of `folder`) and its manifest, to change.

    If the block ends well, the draft becomes the model in `folder`. `discards` has patterns for the trained files that
    the block will remove or make afresh. Whatever cannot be done safely is refused before the block runs.
    """
    old = _model_in(folder)
    other = base if base and base.resolve() != folder.resolve() else None
    about = _own(manifest.read(other)) if other else _model_in(folder)
    _check_places(folder, old["files"], [*old["files"], *about["files"]])
    if not force:
        _check_losses(folder, old["files"], _TRAINED if other else discards, about["files"] if other else {})
    with made(folder), scratch(folder) as draft:
        for name in about["files"]:
            try:
                source = _inside(other or folder, name, manifest.checked(other or folder, name))
            except ModelError:
                if other:
                    raise
                old["files"][name] = None  # so that a damaged model can be built again
                continue
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
        write(draft, about)
        before = [*map(manifest.checksum, folder.glob(manifest.NAME))]
        yield draft, about
        if [*map(manifest.checksum, folder.glob(manifest.NAME))] != before:
            raise KanasegError(f"another command changed {folder} in the meantime; run this one again")
        write(draft, about)
        _move(draft, folder, old["files"])


def write(draft: Path, about: dict[str, Any]) -> None:
    """Make a folder that holds nothing else a loadable model, with the checksums of its files as they are now."""
    paths = sorted(path for path in draft.rglob("*") if path.is_file() and path.name != manifest.NAME)
    listed = {path.relative_to(draft).as_posix(): manifest.checksum(path) for path in paths}
    text = json.dumps(
        about | {"files": listed, "format": manifest.FORMAT}, ensure_ascii=False, indent=1, sort_keys=True
    )
    (draft / manifest.NAME).write_text(text + "\n", encoding="utf-8")


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """A temporary folder that is removed even if the process is told to end."""
    with _handling(_ENDINGS, lambda number, _: sys.exit(128 + number)):
        try:
            temporary = tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(parent or tempfile.gettempdir())) from None
        with temporary:
            try:
                yield Path(temporary.name)
            except BaseException as error:
                traceback.clear_frames(error.__traceback__)
                raise
            finally:
                unmap()


@contextmanager
def made(folder: Path) -> Iterator[None]:
    """The folder exists for the block. If it is new and stays empty, it goes again."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for path in new:
            with suppress(OSError):
                path.rmdir()


def _model_in(folder: Path) -> dict[str, Any]:
    if (folder / manifest.NAME).exists():
        try:
            return _own(manifest.read(folder))
        except ModelError:
            raise ModelError(
                f"{folder / manifest.NAME} is no model's that this kanaseg knows; name a new folder"
            ) from None
    if folder.is_dir() and any(not path.name.startswith(_PREFIX) for path in folder.iterdir()):
        raise ModelError(f"{folder} holds files but no model; name a new or empty folder")
    return {"files": {}, "sources": {}, "scores": {}}


def _own(about: dict[str, Any]) -> dict[str, Any]:
    if about["format"] == 1:
        about["files"] = {name: about["files"][name] for name in _matching(about["files"], _FORMAT_1)}
    return about


def _matching(names: Iterable[str], patterns: Iterable[str]) -> list[str]:
    return [name for name in names if any(Path("/", name).match(f"/{pattern}") for pattern in patterns)]


def _inside(folder: Path, name: str, path: Path) -> Path:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise KanasegError(f"{folder / name} leads out of its model's folder; put the file itself there")
    return path


def _check_places(folder: Path, own: Container[str], names: Iterable[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise KanasegError(f"{folder} is a file; name a folder")
    for name in names:
        path = _inside(folder, name, folder / name)
        if name not in own and (path.exists() or path.is_symlink()):
            raise KanasegError(f"{path} is no part of the model, and would be overwritten; move it away")
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise KanasegError(f"{path} is write-protected; name another folder")


def _check_losses(folder: Path, own: dict[str, str], discards: Iterable[str], base: dict[str, str]) -> None:
    """Trained work is lost if neither the base nor the installed model has a copy."""
    if folder.resolve() == manifest.SHIPPED.resolve():
        raise KanasegError(f"{folder} is the installed model; name a model of your own, or give --force")
    copies = {*base.values(), *manifest.read(manifest.SHIPPED)["files"].values()}
    if lost := [name for name in _matching(own, [*discards]) if own[name] not in copies]:
        raise KanasegError(f"this would destroy {', '.join(lost)} in {folder}; name a new folder, or give --force")


def _move(draft: Path, folder: Path, old: dict[str, str | None]) -> None:
    new = manifest.read(draft)["files"]
    changed = [name for name in new if new[name] != old.get(name)]
    _check_places(folder, old, changed)
    unmap()
    with _handling([signal.SIGINT, *_ENDINGS], signal.SIG_IGN):
        for name in *changed, manifest.NAME:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if (folder / name).exists():
                shutil.copymode(folder / name, draft / name)
            (draft / name).replace(folder / name)
        for name in old.keys() - new.keys():
            (folder / name).unlink(missing_ok=True)


def unmap() -> None:
    """Windows can neither replace nor delete a mapped file, and a model that is no longer used may be in a cycle."""
    model.forget()
    gc.collect()


@contextmanager
def _handling(numbers: list[signal.Signals], handler: Callable[[int, Any], None] | int) -> Iterator[None]:
    before = {number: signal.getsignal(number) for number in numbers}
    for number in numbers:
        if before[number] != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, before[number])
