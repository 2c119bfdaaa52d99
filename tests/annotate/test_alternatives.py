import pytest

import kanaseg


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ここ で はきもの を ぬぐ", "ここ で は きもの を ぬぐ"),
        ("わたし はしる の が すき", "わたし は しる の が すき"),
    ],
)
def test_both_readings_of_an_ambiguous_sentence_are_offered(first, second):
    cuts = [" ".join(cut.words) for cut in kanaseg.nbest(first.replace(" ", ""), 2)]
    assert sorted(cuts) == sorted([first, second])


def test_a_doubt_is_offered_however_long_the_text():
    text = "ねこがすきです。" * 50 + "ここではきものをぬぐ。"
    assert {"はきもの" in cut.words for cut in kanaseg.nbest(text, 2)} == {True, False}


def test_many_alternatives():
    cuts = kanaseg.nbest("にわにはにわとりがいる", 300)
    assert len({tuple(cut.words) for cut in cuts}) == len(cuts) > 50


def test_a_doubtful_span_has_a_lower_confidence():
    tokens = kanaseg.analyze("ここではきものをぬぐ")
    assert tokens[2].confidence < 0.98 < tokens[0].confidence
