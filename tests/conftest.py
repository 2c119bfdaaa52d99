import itertools
import lzma
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Runs a script, and ends it if it rewrites, moves or deletes a file that it has mapped.
AS_ON_WINDOWS = """
import os, runpy, sys

def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove"):
        for path in arguments[: 1 + (event == "os.rename")]:
            if not isinstance(path, int):
                folder = f"/proc/self/fd/{arguments[1]}" if event == "os.remove" and arguments[1] >= 0 else ""
                with open("/proc/self/maps") as maps:
                    if f" {os.path.realpath(os.path.join(folder, os.fsdecode(path)))}\\n" in maps.read():
                        print("sharing violation:", event, path, file=sys.stderr, flush=True)
                        os._exit(32)

if sys.platform == "linux":
    sys.addaudithook(watch)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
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
    """Runs an installed command as a user would, under Windows's rule for files in use."""

    def run(name, *arguments, ok=True):
        program = [sys.executable, "-c", AS_ON_WINDOWS, Path(sys.executable).with_name(name)]
        done = subprocess.run([*program, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode in ([0] if ok else [1, 2]), done.stderr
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
