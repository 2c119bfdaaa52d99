"""The packages import one another in the order that docs/architecture.md gives."""

import ast
import re
from pathlib import Path

import pytest

from kanaseg.grammar import tags

ROOT = Path(__file__).parents[1]
ORDER = "errors memo tables text grammar model search rerank annotate dictionary conversion checker segmenter".split()
ORDER += "formats evaluation ud web cli dict_build".split()
EVERYWHERE = {"kanaseg.tokens", "kanaseg.grammar.tags"}  # names alone
ALLOWED = {("segmenter", "kanaseg.ud"), ("tokens", "kanaseg.grammar.tags")}  # `parse` imports it at its first call
RUNTIME = sorted(path for path in ROOT.glob("kanaseg/**/*.py") if path != ROOT / "kanaseg/__init__.py")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in EVERYWHERE or node.module == "kanaseg" else node.module for name in names)


def package(path):
    return path.relative_to(ROOT / "kanaseg").parts[0].removesuffix(".py")


def test_each_package_imports_only_those_before_it():
    for path in RUNTIME:
        own = package(path)
        for name in set(imports(path)) - EVERYWHERE:
            if name.startswith("kanaseg.") and (own, name) not in ALLOWED:
                other = name.split(".")[1] if name.split(".")[1] in ORDER else "segmenter"  # a public name
                assert ORDER.index(other) <= ORDER.index(own), f"{path} imports {name}"


def test_only_the_lattice_knows_mecab():
    assert [path.name for path in RUNTIME if "MeCab" in imports(path)] == ["lattice.py"]


def test_tags_are_spelt_in_one_place():
    spelt = {value for name, value in vars(tags).items() if name.isupper() and isinstance(value, str) and "-" in value}
    for path in [*RUNTIME, *ROOT.glob("dict_build/**/*.py")]:
        strings = {
            node.value for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Constant)
        }
        assert path.name == "tags.py" or not strings & spelt, path


@pytest.mark.parametrize("top", ["kanaseg", "dict_build"])
def test_every_package_is_shipped_and_described(top):
    project, page = ((ROOT / name).read_text("utf-8") for name in ("pyproject.toml", "docs/architecture.md"))
    for path in ROOT.glob(f"{top}/*/__init__.py"):
        assert re.search(rf'"(kanaseg\.)?{top}\.{path.parent.name}"', project) and f"`{path.parent.name}/`" in page
