import pytest
from hypothesis import given
from hypothesis import strategies as st

import kanaseg
from kanaseg.grammar.numbers import counts, in_kanji, read_numbers
from kanaseg.text.script import is_hiragana


def read(text):
    tokens = kanaseg.analyze(text)
    read_numbers(tokens)
    return "".join(token.reading for token in tokens)


@pytest.mark.parametrize(
    "pair",
    """
    2人:ふたり 11人:じゅういちにん 4人:よにん 1人前:いちにんまえ 3本:さんぼん 600本:ろっぴゃっぽん 何本:なんぼん
    4月1日:しがつついたち 来月の1日:らいげつのついたち 1日に3回:いちにちにさんかい 14日:じゅうよっか 三日間:みっかかん
    20歳:はたち 二十歳:はたち 21歳:にじゅういっさい 2024年:にせんにじゅうよねん 二〇二四年:にせんにじゅうよねん
    3.5%:さんてんごぱーせんと 0.1:れいてんいち 1,000円:せんえん ３万８千円:さんまんはっせんえん 1000万:いっせんまん
    09時04分:くじよんぷん 3分の1:さんぶんのいち あと十分:あとじゅっぷん 十分な:じゅうぶんな 二、三日:にさんにち
    10キロ:じゅっきろ 1キロ:いちきろ 5km:ごきろめーとる 一晩:ひとばん ひと月:ひとつき 2つ:ふたつ
    四月一日に:しがつついたちに 1日中:いちにちじゅう 3ぼん:さんぼん 1ほん:いちほん
    MP3:MP3 090-1234-5678:090-1234-5678 1.2.3:1.2.3
    """.split(),
)
def test_a_number_is_read_with_its_counter(pair):
    text, reading = pair.split(":")
    assert read(text) == reading


def test_a_clock_time_is_read():
    assert (read("10:30に"), read("4:00に")) == ("じゅうじさんじゅっぷんに", "よじに")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("いちほん", ["いっぽん"]),
        ("さんひき", ["さんびき"]),
        ("よんじにおきる", ["よじ"]),
        ("にじゅうにち", ["はつか"]),
        ("じゅうふん", ["じゅっぷん", "じっぷん"]),
        ("しちじ", ["しちじ", "ななじ"]),
    ],
)
def test_a_number_in_kana_gets_its_right_readings_and_keeps_the_writers(text, right):
    (count,) = counts(kanaseg.analyze(text))
    assert ["".join(way) for way in count.ways] == right
    assert read(text) == text


def test_numbers_in_kanji():
    numbers = 0, 10, 25, 1967, 10_001, 100_000_300
    assert [*map(in_kanji, numbers)] == ["〇", "十", "二十五", "千九百六十七", "一万一", "一億三百"]


@given(st.integers(0, 10**16 - 1), st.sampled_from("本日人円"))
def test_any_number_is_read_in_kana_with_or_without_commas(number, counter):
    assert is_hiragana(reading := read(f"{number}{counter}"))
    assert read(f"{number:,}{counter}") == reading
