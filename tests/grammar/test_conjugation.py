import pytest

import kanaseg
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import forms, inflections


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("のむ", ()),
        ("のみませんでした", ("polite", "negative", "past")),
        ("よんだ", ("past",)),
        ("たべたくなかった", ("want to", "negative", "past")),
        ("よんでいます", ("progressive", "polite")),
        ("よませてください", ("causative", "request")),
        ("たべられる", ("passive or potential",)),
        ("いきましょう", ("polite", "volitional")),
        ("たべたら", ("conditional",)),
        ("たべなければ", ("negative", "conditional")),
        ("たかくて", ("te-form",)),
        ("しずかじゃありません", ("polite", "negative")),
        ("たべるな", ("prohibitive",)),
        ("たべろ", ("imperative",)),
    ],
)
def test_forms_are_named(text, names):
    assert forms(kanaseg.analyze(text)) == names


@pytest.mark.parametrize(
    ("word", "reading", "tag", "one"),
    [
        ("ググる", "ぐぐる", tags.MAIN_VERB, ("ググっ", "ぐぐっ", "五段-ラ行;連用形-促音便")),
        ("行く", "いく", tags.MAIN_VERB, ("行っ", "いっ", "五段-カ行;連用形-促音便")),
        ("泳ぐ", "およぐ", tags.MAIN_VERB, ("泳い", "およい", "五段-ガ行;連用形-イ音便")),
        ("食べる", "たべる", tags.MAIN_VERB, ("食べ", "たべ", "下一段-バ行;未然形-一般")),
        ("帰る", "かえる", tags.MAIN_VERB, ("帰ら", "かえら", "五段-ラ行;未然形-一般")),
        ("来る", "くる", tags.MAIN_VERB, ("来", "こ", "カ行変格;未然形-一般")),
        ("愛する", "あいする", tags.MAIN_VERB, ("愛し", "あいし", "サ行変格;連用形-一般")),
        ("エモい", "えもい", tags.MAIN_ADJECTIVE, ("エモかっ", "えもかっ", "形容詞;連用形-促音便")),
        ("かっこいい", "かっこいい", tags.MAIN_ADJECTIVE, ("かっこよく", "かっこよく", "形容詞;連用形-一般")),
        ("かわいい", "かわいい", tags.MAIN_ADJECTIVE, ("かわいく", "かわいく", "形容詞;連用形-一般")),
    ],
)
def test_a_listed_word_is_inflected(word, reading, tag, one):
    assert one in inflections(word, reading, tag)


def test_other_words_have_no_inflections():
    assert inflections("猫", "ねこ", tags.PLAIN_NOUN) == inflections("x", "x", tags.MAIN_VERB) == []
