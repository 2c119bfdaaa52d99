import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kanaseg import Segmenter
from kanaseg.annotate.collocations import FAR, REACH, UNIT, Collocations, contexts
from kanaseg.annotate.homophones import CANDIDATE


def test_a_table_gives_back_its_weights_and_hardly_any_to_strangers():
    chance = np.random.default_rng(0)
    features, strangers = chance.integers(1 << 64, size=(2, 5000), dtype=np.uint64)
    weights, table = chance.uniform(-5, 5, len(features)), Collocations(np.zeros(1 << 20, "<u2"))
    table.put(features, weights)
    assert np.mean(np.abs(table.weights(features) - weights) <= UNIT / 2) > 0.99
    assert np.mean(table.weights(strangers) != 0) < 0.001


def test_a_weight_out_of_range_keeps_its_sign_and_the_empty_feature_has_none():
    table, features = Collocations(np.zeros(16, "<u2")), np.array([1 << 63, 1 << 62, 0], np.uint64)
    table.put(features, np.array([99.0, -99.0, 3.0]))
    assert np.round(table.weights(features)).tolist() == [5, -5, 0]


@given(st.lists(st.integers(1, 4), min_size=1, max_size=15))
def test_the_topics_are_the_nearest_content_words_on_each_side(words):
    row = np.zeros(len(words) + 2 * REACH, CANDIDATE)
    row["topic"][REACH:-REACH] = words  # 1 is no topic
    for at, found in enumerate(contexts(row, np.arange(len(words)) + REACH)):
        before, after = ([word for word in side if word != 1] for side in (words[:at], words[at + 1 :]))
        assert found[FAR:].tolist() == ([0] * REACH + before)[-REACH:] + (after + [0] * REACH)[:REACH]


def test_a_sentences_words_do_not_depend_on_its_batch():
    texts, segmenter = ["かんじ", "をかく", "けいけん", "ちをえる", "、", "きかいがこわれた"], Segmenter()
    assert list(segmenter.analyze_many(texts)) == list(map(segmenter.analyze, texts))
