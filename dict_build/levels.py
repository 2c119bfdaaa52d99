"""Make a model's table of JLPT levels from a word list: python -m kanaseg.dict_build.levels LIST MODEL

The list has the columns word, reading and level (N5 to N1), with tabs between, under a header. The table keeps only
the easiest level of each spelling and of each reading.
"""

import argparse
import json
import re
from pathlib import Path

from kanaseg.errors import KanasegError, reported
from kanaseg.levels import FILE, LEVELS
from kanaseg.model import staging
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_kanji, hiragana


def table(path: Path) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, int]] = {"spellings": {}, "readings": {}}
    for number, line in enumerate(read_lines(path), 1):
        match line.split("\t"):
            case [word, reading, level] if level in LEVELS:
                spellings = _variants(word)
                readings = [hiragana(form) for form in spellings + _variants(reading) if not has_kanji(form)]
                for part, forms in ("spellings", spellings), ("readings", readings):
                    for form in forms:
                        found[part][form] = min(LEVELS.index(level), found[part].get(form, len(LEVELS)))
            case _ if number > 1 and line.strip():
                raise KanasegError(f"{path}, line {number}: give a word, its reading and N5 to N1, with tabs between")
    if not found["spellings"]:
        raise KanasegError(f"{path} has no words; name a list of JLPT vocabulary")
    return {
        part: {level: " ".join(sorted(f for f in forms if LEVELS[forms[f]] == level)) for level in LEVELS}
        for part, forms in found.items()
    }


def _variants(cell: str) -> list[str]:
    """A cell may offer several forms (川/河) and a note in brackets."""
    return re.findall(r"[^\s/、~～〜]+", re.sub(r"[(（].*?[)）]", "", cell))


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("list", type=Path)
    parser.add_argument("model", type=Path)
    args = parser.parse_args(argv)
    with reported("kanaseg.dict_build.levels"):
        text = json.dumps(table(args.list), ensure_ascii=False, indent=1)
        with staging.staged(args.model, force=True) as (draft, _):
            (draft / FILE).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
