import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kanaseg.conversion.furigana import furigana


@pytest.mark.parametrize(
    ("surface", "reading", "expected"),
    [
        ("学生", "がくせい", [("学生", "がくせい")]),
        ("食べ物", "たべもの", [("食", "た"), ("べ", ""), ("物", "もの")]),
        ("べん強", "べんきょう", [("べん", ""), ("強", "きょう")]),
        ("消しゴム", "けしごむ", [("消", "け"), ("しゴム", "")]),
        ("可愛い", "かわいい", [("可愛", "かわい"), ("い", "")]),
        ("霞ヶ関", "かすみがせき", [("霞ヶ関", "かすみがせき")]),
        ("友たち", "ともだち", [("友たち", "ともだち")]),
        ("長ーい", "ながい", [("長", "なが"), ("ーい", "")]),
        ("食(た)べ", "たべ", [("食(た)べ", "")]),
        ("パン", "ぱん", [("パン", "")]),
        ("鬱鬱", "鬱鬱", [("鬱鬱", "")]),
    ],
)
def test_the_reading_stands_over_the_kanji(surface, reading, expected):
    assert [*furigana(surface, reading)] == expected


@settings(derandomize=True, deadline=None)
@given(st.text("山あア(.", max_size=40), st.text("あい", max_size=40))
def test_the_surface_is_kept(surface, reading):
    assert "".join(base for base, _ in furigana(surface, reading)) == surface
