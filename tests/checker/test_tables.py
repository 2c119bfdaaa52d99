import re

import pytest

from kanaseg.checker.ending_rules import RULES
from kanaseg.checker.messages import MESSAGES
from kanaseg.checker.near_words import NearWords
from kanaseg.checker.slips import slips


@pytest.mark.parametrize(
    ("written", "meant", "names"),
    [
        ("いしよ", "いっしょ", ["small-tsu-dropped", "small-kana-large"]),
        ("ともちだ", "ともだち", ["swapped"]),
        ("わるいい", "わるい", ["doubled"]),
        ("ねぎ", "ぬぎ", ["vowel"]),
        ("力メラ", "カメラ", ["look-alike"]),
        ("こんにちわ", "こんにちは", ["particle"]),
    ],
)
def test_slips_are_named(written, meant, names):
    assert [slip.name for slip in slips(written, meant)[1]] == names


def test_near_words_are_one_edit_or_some_lost_marks_away():
    near = NearWords({"かぞく": 8.0, "いっしょ": 9.0, "パーティー": 10.0, "かそくど": 12.0}).near
    assert [*near("かそく")] == [(8.0, "かぞく"), (12.0, "かそくど")]
    assert [*near("いしよ")] == [(9.0, "いっしょ")]
    assert [*near("ハチ")] == [(10.0, "パーティー")]
    assert [*near("かぞく")] == [*near("カソク")] == []


def test_every_rule_is_explained_in_both_languages():
    assert {rule.message for rule in RULES} <= MESSAGES.keys()
    for english, japanese in MESSAGES.values():
        assert re.search("[a-z] ", english) and not re.search("[a-z一-鿿]", re.sub("{.*?}", "", japanese))
