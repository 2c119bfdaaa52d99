"""Runs the manual's examples: a page's console and pycon blocks, in order, in one empty folder.

In a console block, `$ ` starts a command and `> ` continues it. The other lines are its exact output, errors included.
"""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCKS = re.compile(r"^```(console|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMANDS = re.compile(r"^\$ (.*\n(?:>(?: .*)?\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if BLOCKS.search(page.read_text("utf-8"))
]


def check_console(block):
    assert block.startswith("$ ")
    for command, expected in COMMANDS.findall(block):
        done = subprocess.run(
            ["bash", "-c", re.sub(r"\n> ?", "\n", command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        assert done.stdout == expected, command
        assert done.returncode == 0 or expected, f"{command} failed silently"


def check_pycon(block, names, page):
    """Returns the names that the next block starts with."""
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    report = []
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test, out=report.append, clear_globs=False)
    assert attempted and not failed, "".join(report)
    return test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    names = {}
    for language, block in BLOCKS.findall(page.read_text("utf-8")):
        if language == "console":
            check_console(block)
        else:
            names = check_pycon(block, names, page)


@pytest.mark.parametrize("block", ["$ echo a\nb\n", "$ false\n", "$ echo a\na\n$ echo b \\\n> c\nb\n"])
def test_a_wrong_example_is_caught(block):
    with pytest.raises(AssertionError):
        check_console(block)
