"""A model folder's manifest: format version, checksums, sources and scores."""

import hashlib
import json
from pathlib import Path
from typing import Any

from kanaseg.errors import ModelError
from kanaseg.model.files import MANIFEST as NAME

FORMAT = 2
_PACKAGE = Path(__file__).parents[1]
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


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
