from collections import Counter

import pytest

from kanaseg.dict_build.corpus.alignment import align, align_index
from kanaseg.dict_build.corpus.corrections import probabilities
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.learn_corrections import fit
from kanaseg.dict_build.corpus.numerals import in_kanji


@pytest.fixture(scope="module")
def labeller():
    return Labeller()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("私は日本にいます", "わたし は にほん に い ます"),
        ("お母さんの誕生日", "お かあ さん の たんじょう び"),
        ("何を言う", "なに を いう"),
        ("学校に行った", "がっこう に いっ た"),
        ("株式会社", "かぶしき がいしゃ"),
        ("四月九日", "し がつ ここの か"),
        ("七月二十日", "しち がつ はつ か"),
        ("十四日", "じゅう よっ か"),
        ("十七日", "じゅう しち にち"),
        ("九時十分に", "く じ じゅっ ぷん に"),
        ("四時四分に", "よ じ よん ぷん に"),
        ("三分の一", "さん ぶん の いち"),
        ("一本と三本と六百本", "いっ ぽん と さん ぼん と ろっぴゃっ ぽん"),
        ("三匹と四匹と何匹", "さん びき と よん ひき と なん びき"),
        ("八つと四人と八歳", "やっ つ と よ にん と はっ さい"),
        ("一晩", "ひと ばん"),
        ("3本と8日と30日と10分", "3 ぼん と 8 か と 30 にち と 10 ぷん"),
        ("ＡＢＣとコーヒー！", "ABC と こーひー !"),
        ("デンジャラスプレー", "でんじゃらす ぷれー"),
    ],
)
def test_readings(labeller, text, readings):
    assert [form.reading for form in labeller.label(text)] == readings.split()


def test_a_second_reading_in_use_survives_in_training_text():
    labeller = Labeller(seed=0)
    seen = Counter(labeller.label("日本の首都である")[0].reading for _ in range(300))
    assert set(seen) == {"にほん", "にっぽん"}
    assert {labeller.label("6時です")[0].reading for _ in range(100)} == {"6", "ろく"}


def test_given_cuts_are_kept(labeller):
    assert labeller.readings(["私", "は", "ズビグニョフ", "と", "県警", "へ"]) == [
        "わたし",
        "は",
        "ずびぐにょふ",
        "と",
        "けんけい",
        "へ",
    ]
    form, _ = labeller.label_words(["きのう", "だ"], ["名詞-普通名詞-サ変可能", "助動詞"], ["機能", "だ"])
    assert (form.reading, form.lemma) == ("きのう", "機能")


def test_numbers_in_kanji():
    assert [in_kanji(n) for n in (1, 10, 25, 300, 1967)] == ["一", "十", "二十五", "三百", "千九百六十七"]


def test_a_human_reading_is_shared_out_among_the_words(labeller):
    forms = labeller.cut("私の家へ行った")
    assert align(forms, "あたしのうちへいった") == ["あたし", "の", "うち", "へ", "いっ", "た"]
    assert align(forms, "ぜんぜんちがう") is None
    found = align_index(forms, "私(わたし) の 家(うち)[01] へ 行く{行った}", {"行く": "いく"})
    assert found == ["わたし", None, "うち", None, "いっ", None]


def test_readings_are_learned_from_context():
    weights = fit([(["", ">の"], {"なに": 3.0}, "なん"), (["", ">が"], {"なに": 3.0}, "なに")] * 50)
    assert probabilities(weights, ["", ">の"], {"なに": 3.0})["なん"] > 0.8
    assert probabilities(weights, ["", ">が"], {"なに": 3.0})["なに"] > 0.8


@pytest.mark.parametrize(
    ("sentence", "index", "reading"),
    [("行った", "行う(おこなう){行った}", "おこなっ"), ("行なった", "行う(おこなう){行なった}", None)],
)
def test_an_index_with_other_okurigana_teaches_no_reading(sentence, index, reading):
    assert align_index(Labeller().cut(sentence), index, {})[0] == reading
