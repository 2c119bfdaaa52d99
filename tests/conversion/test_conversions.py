import pytest
from hypothesis import given
from hypothesis import strategies as st

import kanaseg
from kanaseg.text.script import has_kanji


def pairs(table):
    return [line.strip().split(" > ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("text", "expected"),
    pairs("""
    たべてみて > 食べてみて
    おんしんふつうになる > 音信不通になる
    ミカンをかう > ミカンを買う
    こーひーをのむ。 OK > コーヒーを飲む。 OK
    ながーいみち > 長ーい道
    かん字が判る > 漢字が判る
    パンを食(た)べる > パンを食(た)べる
    ワタシハガクセイデス > 私は学生です
    ３ぼん > ３本
    """),
)
def test_to_kanji_keeps_what_the_writer_chose(text, expected):
    assert kanaseg.to_kanji(text) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"grade": 1}, "山でしゃしんをとり、せいじを学ぶ"),
        ({"grade": 3}, "山で写真をとり、せいじを学ぶ"),
        ({"grade": 9}, "山で写真を撮り、政治を学ぶ"),
        ({"level": "N5"}, "山で写真を撮り、せいじをまなぶ"),
    ],
)
def test_to_kanji_uses_only_what_has_been_taught(options, expected):
    assert kanaseg.to_kanji("やまでしゃしんを撮り、政治をまなぶ", **options) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    pairs("""
    2人で3本のんだ > ふたりでさんぼんのんだ
    1,000円のケーキ > せんえんのケーキ
    あと十分で着く > あとじゅっぷんでつく
    ピアノが弾けます > ピアノがひけます
    消しゴムと　ペン > けしゴムと　ペン
    山田君の両親 > やまだくんのりょうしん
    御社の最新版 > おんしゃのさいしんばん
    彼の両足 > かれのりょうあし
    気に入った > きにいった
    遊びに来て > あそびにきて
    長ーい道 > ながーいみち
    ⻑いみち > ながいみち
    パンを食(た)べる > パンをたべる
    わたしわ学生です > わたしわがくせいです
    """),
)
def test_to_kana_reads_kanji_and_numbers_and_keeps_the_rest(text, expected):
    assert kanaseg.to_kana(text) == expected


def test_the_kanji_of_an_unknown_word_are_read_one_by_one():
    assert not has_kanji(kanaseg.to_kana("秘打と完射"))


def test_furigana_stands_over_the_kanji():
    found = kanaseg.furigana("お茶を 1,000円で買う。")
    assert "|".join(map(":".join, found)) == "お:|茶:ちゃ|を :|1,000:せん|円:えん|で:|買:か|う。:"


@pytest.mark.parametrize(
    ("text", "expected"),
    pairs("""
    きょうはとうきょうへいきます > kyō wa Tōkyō e ikimasu
    きんようびにまっちゃをのもうとおもう > kin'yōbi ni matcha o nomō to omou
    田中さんは図書館で勉強しています。 > Tanaka-san wa toshokan de benkyō shite imasu.
    「こんにちは！」と、せんせいがいった > "konnichiwa!" to, sensei ga itta
    おにいさんとおねえさんとみずうみ > oniisan to onēsan to mizuumi
    パーティーのファイル > pātī no fairu
    両足 > ryōashi
    2024年3月 > nisennijūyonen sangatsu
    2人で1,000円 > futari de sen'en
    きをつけて、すごーい > ki o tsukete, sugōi
    Hello, world! example.com/a?b=c > Hello, world! example.com/a?b=c
    """),
)
def test_to_romaji(text, expected):
    assert kanaseg.to_romaji(text) == expected


@pytest.mark.parametrize(
    ("system", "expected"),
    [("kunrei", "Huzisan de kôhî to mattya o nomô"), ("ascii", "Fujisan de koohii to matcha o nomou")],
)
def test_other_systems(system, expected):
    assert kanaseg.to_romaji("富士山でコーヒーとまっちゃをのもう", system=system) == expected


@pytest.mark.parametrize(
    ("call", "options"),
    [
        ("to_kanji", {"grade": 0}),
        ("to_kanji", {"grade": "2"}),
        ("to_kanji", {"level": 5}),
        ("to_romaji", {"system": "x"}),
    ],
)
def test_a_bad_option_is_refused(call, options):
    with pytest.raises(kanaseg.KanasegError, match=next(iter(options))):
        getattr(kanaseg, call)("ねこ", **options)


@given(st.text("あんっゃぁーゔヴ〜、。 \n山御社1,"))
def test_any_text_keeps_its_pieces_and_lines(text):
    assert "".join(piece for piece, _ in kanaseg.furigana(text)) == text
    assert kanaseg.to_romaji(text, system="ascii").isascii()
    assert {convert(text).count("\n") for convert in (kanaseg.to_kanji, kanaseg.to_kana, kanaseg.to_romaji, str)} == {
        text.count("\n")
    }
