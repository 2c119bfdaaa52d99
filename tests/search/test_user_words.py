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


@pytest.mark.parametrize("word", ["としょかん", "おばあちゃん", "にほんご", "ありがとうございます", "けんこうしんだん"])
@pytest.mark.parametrize("frame", ["{}", "{} が すき", "きょう は {} の はなし です"])
def test_a_listed_word_wins_over_its_common_parts(word, frame):
    spaced = frame.format(word)
    assert Segmenter(words=[word]).segment(spaced.replace(" ", "")) == spaced.split()


def test_a_listed_word_wins_over_a_common_homophone():
    assert Segmenter(words=[("はる", "name", "陽")]).analyze("はるがきた")[0].kanji == "陽"


@pytest.mark.parametrize(
    ("listed", "text", "kanji", "inflection"),
    [
        (("ばずる", "verb", "バズる"), "どうががばずった", "バズっ", "五段-ラ行;連用形-促音便"),
        (("ばずる", "verb", "バズる"), "ぜんぜんばずらない", "バズら", "五段-ラ行;未然形-一般"),
        (("ばずる", "verb", "バズる"), "きっとバズります", "バズり", "五段-ラ行;連用形-一般"),
        (("ぽよむ", "verb", ""), "みんなでぽよんだ", "ぽよん", "五段-マ行;連用形-撥音便"),
        (("もふめる", "verb", ""), "ねこをもふめます", "もふめ", "下一段-マ行;連用形-一般"),
        (("ちぇきる", "verb", ""), "あとでちぇきってね", "ちぇきっ", "五段-ラ行;連用形-促音便"),
        (("えもい", "adjective", "エモい"), "ゆうひがえもかった", "エモかっ", "形容詞;連用形-促音便"),
        (("ばずっ", "verb", ""), "どうががばずった", "ばずっ", ""),
    ],
)
def test_a_listed_verb_or_adjective_inflects(listed, text, kanji, inflection):
    tokens = {token.lemma_reading: token for token in Segmenter(words=[listed]).analyze(text)}
    assert (tokens[listed[0]].kanji, tokens[listed[0]].inflection) == (kanji, inflection)


def test_a_short_name_leaves_a_verb_alone():
    assert Segmenter(words=["あい"]).analyze("ともだちにあいます")[2].lemma == "会う"
