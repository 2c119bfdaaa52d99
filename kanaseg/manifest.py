"""A model folder's manifest: format version, checksums, sources and scores."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kanaseg.errors import ModelError

FORMAT = 1
NAME = "manifest.json"
_PACKAGE = Path(__file__).parent
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"  # wheel, or checkout
REMEDY = "reinstall kanaseg, or copy or build the model again"


def read(folder: Path) -> dict[str, Any]:
    path = folder / NAME
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(f"{folder} has model format {manifest['format']}, newer than {FORMAT}; upgrade kanaseg")
        if any(Path(name).anchor or ".." in Path(name).parts for name in manifest["files"]):
            raise ModelError(f"{path} names a file outside its folder; {REMEDY}")
        return {**manifest, **{part: dict(manifest[part]) for part in ("files", "sources", "scores")}}
    except (FileNotFoundError, NotADirectoryError):
        raise ModelError(f"{folder} has no {NAME}; name a folder that kanaseg-build-dict made") from None
    except ModelError:
        raise
    except (ValueError, KeyError, TypeError):
        raise ModelError(f"{path} is damaged; {REMEDY}") from None


def checked(folder: Path, name: str) -> Path:
    """The path of a model's file or subfolder, once all that it holds has matched its checksum."""
    listed = {file: digest for file, digest in read(folder)["files"].items() if Path(file).is_relative_to(name)}
    if not listed:
        raise ModelError(f"the model in {folder} has no {name}; train it, or use the shipped model")
    for file, digest in listed.items():
        if not (folder / file).is_file() or checksum(folder / file) != digest:
            raise ModelError(f"{folder / file} is missing or damaged; {REMEDY}")
    return folder / name


@contextmanager
def staged(folder: Path, base: Path | None = None) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Change a model all at once or not at all.

    Yields a draft copy of `base` (by default, of `folder`) and its manifest. If the block ends well, the draft
    gets new checksums and takes the folder's place.
    """
    folder = folder.resolve()
    if folder.exists() and not (folder / NAME).exists() and any(folder.iterdir()):
        raise ModelError(f"{folder} holds files but no model; name a new or empty folder")
    if base is None and (folder / NAME).exists():
        base = folder
    manifest = read(base) if base else {"files": {}, "sources": {}, "scores": {}}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
        draft, old = Path(scratch, "new"), Path(scratch, "old")
        draft.mkdir()
        for source in dict.fromkeys([folder, base]):  # the folder's other files are the user's, and stay
            if source and source.exists():
                shutil.copytree(source, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        yield draft, manifest
        write(draft, manifest)
        try:
            if folder.exists():
                folder.rename(old)
            draft.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def write(folder: Path, manifest: dict[str, Any]) -> None:
    """With the checksums of the folder's files as they are now."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != NAME)
    files = {path.relative_to(folder).as_posix(): checksum(path) for path in paths}
    text = json.dumps({**manifest, "files": files, "format": FORMAT}, ensure_ascii=False, indent=1, sort_keys=True)
    (folder / NAME).write_text(text + "\n", encoding="utf-8")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
