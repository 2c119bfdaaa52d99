import pytest

from kanaseg import KanasegError
from kanaseg.evaluation import mistakes

ROWS = [
    "kind\tas written\tcorrections",
    "",
    "particle\tえきをいく\tえきに いく|えきへいく",
    "particle\tバスをのる\tバスにのる",
    "particle\tいえでかえる\tいえにかえる",
    "clean\tねこ\tねこ\tteachers",
]


def test_sentences_are_scored_by_kind(tmp_path):
    (path := tmp_path / "mistakes.tsv").write_text("\r\n".join(ROWS), encoding="utf-8-sig")
    corrections = {"えきをいく": "エキにいく", "バスをのる": "バスがのる"}
    scores = mistakes.score(mistakes.read(path), lambda text: corrections.get(text, text))
    assert scores == {"clean": 100, "particle": pytest.approx(100 / 3), "precision": 50}


def test_a_short_row_is_named(tmp_path):
    (path := tmp_path / "mistakes.tsv").write_text("clean\tねこ\tねこ\nparticle\tバスをのる\n", encoding="utf-8")
    with pytest.raises(KanasegError, match="line 2"):
        list(mistakes.read(path))
