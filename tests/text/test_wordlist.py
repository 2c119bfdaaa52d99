import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kanaseg.errors import KanasegError
from kanaseg.text.wordlist import read_words, user_words
from kanaseg.tokens import UserWord

NAME = "名詞-固有名詞-人名-一般"
EXPECTED = [UserWord("ゆい", NAME, "結衣"), UserWord("もふりん"), UserWord("ぽよ", "名詞-普通名詞-一般")]


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "words.csv"
    path.write_bytes(text.encode(encoding))
    return read_words(path, encoding)


@pytest.mark.parametrize(
    "text",
    [
        "ゆい,人名,結衣\nもふりん\nぽよ,名詞\n",
        "ゆい,name,結衣\nもふりん,PROPN,\nぽよ,Noun,",
        "\ufeffSpelling;POS;Kanji\r\nゆい;人名;結衣\r\n;;\r\nもふりん;;\r\nぽよ;名詞;\r\n",
        'Class 3, spring\n\n"Word"\t"Part of speech"\t"Kanji"\n"ゆい"\t"NAME"\t"結衣"\nもふりん\nぽよ\tnoun\n',
        "sep=;\n# names\n; ゆい ; 人名 ; 結衣\n;もふりん\n;ぽよ;名詞-普通名詞-一般\n;ゆい;人名;結衣\n",
        'めいぼ,,,,\n番号,名前,よみ,品詞,メモ\n1,結衣,ゆい,人名,"a,\nb"\n2,,もふりん,,\n3,,ぽよ,名詞,\n',
        "よみ、品詞、漢字\nゆい、人名、結衣\nよみ、品詞、漢字\nもふりん\nぽよ、名詞\n",
    ],
)
def test_a_table_however_it_is_saved(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED


def test_another_encoding(tmp_path):
    assert read(tmp_path, "ゆい,人名,結衣\n", "cp932") == EXPECTED[:1]
    with pytest.raises(KanasegError, match="line 1: not utf-8"):
        read_words(tmp_path / "words.csv")


def test_a_word_that_could_be_a_header_hides_nothing(tmp_path):
    assert [word.spelling for word in read(tmp_path, "ゆい\nことば\nけんた\n")] == ["ゆい", "ことば", "けんた"]
    assert [word.spelling for word in read(tmp_path, "ゆい,name\nかんじ,名詞,漢字\nよみ,人名\n")] == [
        "ゆい",
        "かんじ",
        "よみ",
    ]


def test_a_full_name_is_two_words(tmp_path):
    words = read(tmp_path, "氏名,ふりがな\n山田　太郎,やまだ　たろう\n")
    assert [(word.spelling, word.kanji) for word in words] == [("やまだ", "山田"), ("たろう", "太郎")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ゆい,結衣", "'結衣' is no part of speech"),
        (",人名,結衣", "the spelling is empty"),
        ("ゆい,人名,結衣,3", "there are more than three columns"),
        ("ゆい 人名", "'ゆい 人名' holds a space"),
        ("ゆい\x00", "a cell holds a separator, quote or control character"),
        ("ゆい;人名", "a cell holds a separator"),
        ('"ゆい,人名\nけんた', "a cell holds a separator"),
        ("やまだ たろう,,山田太郎", "'やまだ たろう' and '山田太郎' are spaced differently"),
        ("よみ,kana", "columns 'よみ' and 'kana' mean the same"),
    ],
)
def test_errors_name_the_line(tmp_path, row, message):
    with pytest.raises(KanasegError, match=f"words.csv, line 3: {message}"):
        read(tmp_path, f"ぽよ,名詞\n\n{row}\n")


def test_a_failed_export_is_refused(tmp_path):
    with pytest.raises(KanasegError, match="has no words"):
        read(tmp_path, "spelling,pos\n,\n")


def test_a_workbook_is_refused(tmp_path):
    with pytest.raises(KanasegError, match="save the sheet as CSV"):
        read_words(tmp_path / "class.xlsx")


def test_whatever_a_user_passes(tmp_path):
    read(tmp_path, "ゆい,人名,結衣\n")
    assert user_words(tmp_path / "words.csv") == user_words(str(tmp_path / "words.csv")) == (EXPECTED[0],)
    assert user_words(iter([("ゆい", "name", "結衣"), "もふりん", ["ぽよ", "noun", None]])) == tuple(EXPECTED)
    assert user_words(EXPECTED) == tuple(EXPECTED)
    assert user_words({"ぽよ": "名詞"}) == (EXPECTED[2],)
    for bad in 3, "", ("ゆい", "nmae"), ("ゆい", 3):
        with pytest.raises(KanasegError, match="user word 2"):
            user_words(["ぽよ", bad])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(
        st.builds(UserWord, st.text("あいカー", min_size=1), st.sampled_from([NAME, "副詞"]), st.text("山田")),
        min_size=1,
        unique=True,
    ),
    st.sampled_from(",;\t"),
    st.permutations(range(3)),
)
def test_what_csv_writes_is_read_back(tmp_path_factory, words, separator, order):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = [("spelling", "pos", "kanji"), *words]
        csv.writer(file, delimiter=separator).writerows([row[at] for at in order] for row in rows)
    assert read_words(path) == words
