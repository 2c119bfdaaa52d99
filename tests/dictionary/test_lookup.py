import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kanaseg
from kanaseg.dict_build import levels


def lemmas(text):
    return " ".join(word.lemma for word in kanaseg.lookup(text))


def word(text, surface=None):
    (found,) = [word for word in kanaseg.lookup(text) if word.surface == (surface or text)]
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("としょかんでべんきょうしています", "図書館 で 勉強"),
        ("にちようびにおばあちゃんがきます", "日曜日 に おばあちゃん が 来る"),
        ("おやすみなさい", "おやすみなさい"),
        ("はじめまして。", "はじめまして 。"),
        ("しばらくおまちください", "しばらく 待つ ください"),
        ("ともだちについてはなす", "友達 について 話す"),
        ("がくせいではありません", "学生 だ"),
        ("あめなのでいくかもしれない", "雨 だ ので 行く かもしれない"),
        ("このほんがきにいりました", "この 本 が 気に入る"),
        ("いかなければならない", "行く なければならない"),
        ("ぎんこうぎょうかいのさんばんめ", "銀行 業界 の 三 番目"),
        ("でもいきたい", "でも 行く"),
        ("四月に1,000円", "四月 に 1,000 円"),
    ],
)
def test_compounds_and_set_phrases_are_whole(text, expected):
    assert lemmas(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("いえにはいぬがいる", "家 に は 犬 が いる"),
        ("今日は雨が降る", "今日 は 雨 が 降る"),
        ("ごはんをいただきます", "ご飯 を いただく"),
        ("いかないようにする", "行く ようにする"),
        ("そうしたい", "そう する"),
        ("こうえんでもあそぶ", "公園 で も 遊ぶ"),
        ("ほんのなまえ", "本 の 名前"),
    ],
)
def test_neighbours_that_spell_another_word_stay_apart(text, expected):
    assert lemmas(text) == expected


@pytest.mark.parametrize(
    ("text", "surface", "lemma", "forms"),
    [
        ("かんじがよめません", "よめません", "読む", "potential polite negative"),
        ("えいごがはなせた", "はなせた", "話す", "potential past"),
        ("テレビが見れる", "見れる", "見る", "potential"),
        ("ドアをあける", "あける", "開ける", ""),
        ("みずをのまなかった", "のまなかった", "飲む", "negative past"),
        ("しずかでした", "しずかでした", "静か", "polite past"),
        ("すみません", "すみません", "すみません", ""),
    ],
)
def test_a_form_leads_back_to_the_plain_word(text, surface, lemma, forms):
    found = word(text, surface)
    assert (found.lemma, found.forms) == (lemma, tuple(forms.split()))


@pytest.mark.parametrize(
    ("text", "surface", "gloss"),
    [
        ("ねこがいる", "いる", "to be (of animate"),
        ("おかねはいらない", "いらない", "to be needed"),
        ("せんせいになる", "なる", "to become"),
        ("えんぴつを15本かう", "本", "counter for long"),
        ("うたをうたう", "うた", "song"),
        ("かぞくといく", "と", "with"),
        ("あついからあける", "から", "because"),
        ("本をかう", "本", "book"),
        ("おしえてあげる", "あげる", "to do for"),
    ],
)
def test_the_first_gloss_suits_the_homophone_and_its_use(text, surface, gloss):
    assert word(text, surface).glosses[0].startswith(gloss)


def test_all_spellings_share_an_entry_and_its_easiest_level():
    assert {(word(text).entry, word(text).level) for text in ("おいしい", "美味しい", "おいしかった")} == {
        (1486650, "N5")
    }


def test_first_words_are_n5():
    assert {word(text).level for text in "父 日本語 ありがとう こんにちは おやすみなさい 勉強".split()} == {"N5"}


def test_a_word_alone_is_the_one_that_a_learner_meets_first():
    assert [word(text).lemma_reading for text in ("歯", "右", "音")] == ["は", "みぎ", "おと"]
    assert word("キロ").lemma == "キロ"


def test_a_name_has_no_entry():
    name = word("マイクさんがきた", "マイク")
    assert (name.lemma, name.entry, name.glosses, name.level) == ("マイク", None, (), None)


def test_the_reading_that_neighbours_give_a_kanji_decides_its_word():
    assert word("山田君が来た", "君").lemma_reading == "くん"
    assert word("君が来た", "君").lemma_reading == "きみ"


def test_inflected_words_and_phrases_take_their_headwords_from_lookup():
    spans = kanaseg.inflected("としょかんでかってあげた。おねがいする")
    assert [
        f"{s.surface}:{s.lemma}" for s in spans
    ] == "としょかん:図書館 で:で かってあげた:買う 。:。 おねがいする:お願い".split()
    assert [span.lemma for span in kanaseg.phrase_spans("「としょかん」でたなかさんがよめない")] == [
        "図書館",
        "田中",
        "読む",
    ]


def test_results_print_briefly_and_as_an_escaped_table():
    words = kanaseg.lookup("<b>よんだ")
    assert repr(word("ほんをよんだ", "よんだ")) == "<Word よんだ | 読む | N5 | past | to read>"
    assert words == list(words)
    assert "<th>glosses</th>" in words._repr_html_() and "&lt;" in words._repr_html_()
    assert "<b>" not in words._repr_html_()
    assert kanaseg.lookup("")._repr_html_() is None


def test_a_models_own_levels_are_used_with_the_shipped_dictionary(tiny_dictionary, tmp_path):
    model = shutil.copytree(tiny_dictionary, tmp_path / "model")
    (tmp_path / "list.tsv").write_text("word\treading\tlevel\n学校\tがっこう\tN1\n", encoding="utf-8")
    levels.main([str(tmp_path / "list.tsv"), str(model)])
    assert "dictionary.npz" not in json.loads((model / "manifest.json").read_bytes())["files"]
    school, _, going = kanaseg.Segmenter(model).lookup("がっこうへいきます")
    assert (school.glosses[0], school.level, going.level) == ("school", "N1", None)


PIECES = "お ご きに いる では ありません としょ かん 御 社 1 , 000 本 日 ー 、 。 a \n \ud800 食(た)べ て ます".split(
    " "
)


@given(st.lists(st.sampled_from([*PIECES, " "]), max_size=12).map("".join))
def test_spans_cover_any_text(text):
    for spans in kanaseg.lookup(text), kanaseg.inflected(text), kanaseg.phrase_spans(text):
        assert all(text[span.start : span.end] == span.surface and span.lemma for span in spans)
        assert "".join("".join(span.surface for span in spans).split()) == "".join(text.split())
