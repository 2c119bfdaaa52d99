import hashlib
import json

import pytest

from kanaseg.model import manifest


def link(folder, without=(), **changed):
    """The shipped model's files, as links, but for those that are left out or given."""
    about = manifest.read(manifest.SHIPPED)
    about["files"] = {name: digest for name, digest in about["files"].items() if "/" not in name}
    for name in {**about["files"], **changed}:
        if name in without:
            del about["files"][name]
        elif (data := changed.get(name)) is not None:
            (folder / name).write_bytes(data)
            about["files"][name] = hashlib.sha256(data).hexdigest()
        else:
            (folder / name).symlink_to(manifest.SHIPPED / name)
    (folder / manifest.NAME).write_text(json.dumps(about))
    return folder


@pytest.fixture
def linked_model():
    return link
