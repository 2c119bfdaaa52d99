import pytest

import kanaseg
from kanaseg import Segmenter, UserWord

CLASS = ["もふりん", "はるとら", "ここな", "にこは", "のの", "あい", "りん", "そうた"]


@pytest.mark.parametrize("name", CLASS)
@pytest.mark.parametrize(
    "frame", ["{} が き た", "きのう {} は がっこう を やすん だ", "わたし は {} ちゃん と あそん だ"]
)
def test_a_class_s_names_are_single_words(name, frame):
    spaced = frame.format(name)
    tokens = Segmenter(words=CLASS).analyze(spaced.replace(" ", ""))
    assert [token.surface for token in tokens] == spaced.split()
    assert not any(token.unknown or token.suggestion for token in tokens)


@pytest.mark.parametrize(
    "text", ["りんごをたべる", "あいさつをする", "きりんとあいすくりーむ", "わたしのノートはここならある"]
)
def test_words_that_contain_a_name_stay_whole(text):
    assert Segmenter(words=CLASS).segment(text) == kanaseg.segment(text)


@pytest.mark.parametrize("written", ["ぽよみ", "ポヨミ", "ﾎﾟﾖﾐ", "歩世美"])
def test_a_word_has_its_tag_and_kanji_in_any_script(written):
    segmenter = Segmenter(words=[UserWord("ぽよみ", "名詞-固有名詞-人名-名", "歩世美")])
    token = segmenter.analyze(f"{written}がきた")[0]
    assert (token.surface, token.tag, token.lemma, token.reading) == (
        written,
        "名詞-固有名詞-人名-名",
        "歩世美",
        "ぽよみ",
    )


def test_a_word_may_hold_what_otherwise_ends_one():
    assert Segmenter(words=["かをりん"]).segment("かをりんとかをりんがきた") == [
        "かをりん",
        "と",
        "かをりん",
        "が",
        "き",
        "た",
    ]


def test_a_full_name_is_two_words():
    segmenter = Segmenter(words=[UserWord("ぽよだ もふみ", kanji="保世田 茂布美")])
    assert [token.lemma for token in segmenter.analyze("ぽよだもふみです")] == ["保世田", "茂布美", "です"]


def test_one_segmenter_s_words_do_not_reach_another():
    Segmenter(words=["がきた"]).segment("ねこがきた")
    assert kanaseg.segment("ねこがきた") == ["ねこ", "が", "き", "た"]
