import pytest

import kanaseg
from kanaseg import levels


@pytest.mark.parametrize(
    ("headword", "reading", "expected"),
    [
        ("雨", "あめ", "N5"),
        ("私", "わたし", "N5"),
        ("ともだち", "ともだち", "N5"),
        ("テレビ", "てれび", "N5"),
        ("寺", "てら", "N4"),
        ("貴社", "きしゃ", ""),
    ],
)
def test_level(headword, reading, expected):
    assert levels.level(headword, reading) == expected


def test_vocabulary_joins_listed_words_and_leaves_out_grammar():
    entries = levels.vocabulary(kanaseg.analyze("図書館で本を読んでいます。"))
    assert list(entries) == [("としょかん", "図書館", "N5"), ("ほん", "本", "N5"), ("よむ", "読む", "N5")]
