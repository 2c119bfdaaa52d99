import itertools
import tracemalloc

import pytest

import kanaseg
from kanaseg.annotate.alternatives import _best_versions, _Option
from kanaseg.search.paths import Chunk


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


def test_the_first_cut_is_the_segmenter_s_even_in_a_tie():
    chunks = [Chunk([], None) for _ in range(3)]
    scores = [[-0.1, -3.0], [-0.7, -0.7], [-0.2, -0.2]]  # in floats, (a + b) - b + b can pass a + b
    for order in itertools.permutations(scores):
        options = {chunk: [_Option(score, None) for score in own] for chunk, own in zip(chunks, order, strict=True)}
        assert _best_versions(options, 4)[0].changes == ()


def test_many_cuts_of_a_long_line_take_little_more_memory_than_they_hold():
    text = "にわにはにわとりがいて、ここではきものをぬぐ。" * 40
    kanaseg.nbest(text[:100], 2)
    tracemalloc.start()
    cuts = kanaseg.nbest(text, 512)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(cuts) == 512 and peak < 4 * kept
