import itertools
import lzma
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PEOPLE = ["私", "お母さん", "先生", "田中さん", "ジョバンニ", "ペトロヴィラ"]
TIMES = ["今日", "四月に", "九時に", "誕生日に"]
DEEDS = [
    "学校へ行きます",
    "本を読んだ",
    "日本で魚を三匹釣りました",
    "鉛筆を一本買った",
    "服を着ました",
    "公園に来ました",
]


@pytest.fixture(scope="session")
def command():
    """Runs an installed command, as a user would."""

    def run(name, *arguments, ok=True):
        done = subprocess.run(
            [Path(sys.executable).with_name(name), *map(str, arguments)], capture_output=True, text=True
        )
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def tiny_text(tmp_path_factory):
    """A folder with a plain file, as Windows saves one, and a compressed one."""
    folder = tmp_path_factory.mktemp("text")
    lines = [f"{who}は{when}{what}。" for who, when, what in itertools.product(PEOPLE, TIMES, DEEDS)]
    (folder / "a.txt").write_text("\r\n".join(lines[::2]), encoding="utf-8-sig")
    (folder / "b.txt.xz").write_bytes(lzma.compress("\n\n".join([*lines[1::2], "今日はいい天気。"] * 3).encode()))
    return folder


@pytest.fixture(scope="session")
def tiny_labels(tmp_path_factory):
    return tmp_path_factory.mktemp("labels")


@pytest.fixture(scope="session")
def tiny_dictionary(command, tiny_text, tiny_labels, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "my models (old), 'じしょ'"
    command("kanaseg-build-dict", tiny_text, "-o", folder, "--keep-labels", tiny_labels)
    return folder
