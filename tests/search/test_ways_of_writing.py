import pytest
from hypothesis import given
from hypothesis import strategies as st

import kanaseg
from kanaseg import Segmenter

WRAPPED, ROMAJI = Segmenter(wrapped=True), Segmenter(romaji=True)


def meaning(tokens):
    return [(token.tag, token.lemma) for token in tokens if token.pos not in ("PUNCT", "SYM")]


def assert_read_as(segmenter, spaced, tidy):
    tokens = segmenter.analyze(text := spaced.replace("|", ""))
    assert (
        [token.surface for token in tokens] == segmenter.segment(text) == [word.strip() for word in spaced.split("|")]
    )
    assert meaning(tokens) == meaning(kanaseg.analyze(tidy))
    assert not any(token.suggestion or token.unknown for token in tokens)


@pytest.mark.parametrize(
    ("spaced", "tidy"),
    [
        ("セーフ|ノ|ホーシン|ワ|カワリ|マセ|ン", "せいふのほうしんはかわりません"),
        ("ドーブツ|エン|エ|イコー", "どうぶつえんへいこう"),
        ("チューショー|テキ|ナ|セツメー|ガ|ツズク", "ちゅうしょうてきなせつめいがつづく"),
        ("もう|ツカれ|た", "もうつかれた"),
        ("きょう|は|トテモ|タノシカッ|タ", "きょうはとてもたのしかった"),
        ("たかーい|やま|に|のぼり|まーす", "たかいやまにのぼります"),
        ("ふか〜〜い|うみ", "ふかいうみ"),
        ("ごはん|を|たべ|ま～す|～", "ごはんをたべます"),
        ("おいしぃぃ", "おいしい"),
        ("おいしーーーい", "おいしい"),
        ("どー|し|た|の", "どうしたの"),
        ("ねぇ|ねぇ|、|きい|て", "ねえねえ、きいて"),
        ("うれしー", "うれしい"),
        ("ひっっどい|あめ", "ひどいあめ"),
        ("ろく|じ|〜|しち|じ", "ろくじ、しちじ"),
        ("ケ―キ|と|ジュ-ス", "ケーキとジュース"),
        ("こゝろ|が|つゞく", "こころがつづく"),
        ("ねこ|が|ゐる", "ねこがいる"),
        ("⻘い|⽔", "青い水"),
        ("この|みせ|、|たけー|な", "このみせ、たかいな"),
        ("そんな|の|しら|ねー|よ", "そんなのしらないよ"),
        ("やっ|て|みっ|か", "やってみるか"),
        ("学校（がっこう）|で|本《ほん》|を|読(よ)ん|だ", "学校で本を読んだ"),
    ],
)
def test_other_ways_read_as_the_tidy_one(spaced, tidy):
    assert_read_as(Segmenter(), spaced, tidy)


def test_hiragana_by_sound_is_read_and_is_misspelt():
    tokens = kanaseg.analyze("せーふのほーしんわかわりません")
    assert [token.suggestion for token in tokens if token.suggestion] == ["せいふ", "ほうしん", "は"]


@pytest.mark.parametrize("text", ["ビル|がみえる", "ステーキ|", "キロ|", "カード|。", "クール|ビズ"])
def test_katakana_is_still_evidence_of_a_loanword(text):
    assert kanaseg.analyze(text.replace("|", ""))[0].lemma == text.partition("|")[0]


@pytest.mark.parametrize(("text", "lemma"), [("うーん、どうかな", "うーん"), ("よていがへんこうになる", "変更")])
def test_a_word_that_is_usually_written_so_is_not_respelt(text, lemma):
    assert lemma in [token.lemma for token in kanaseg.analyze(text)]


@pytest.mark.parametrize(
    ("text", "kanji"),
    [("まだたべへん", "まだ食べへん"), ("ほんがすきやねん", "本が好きやねん"), ("き、きのうです", "き、昨日です")],
)
def test_speech_keeps_its_own_sounds(text, kanji):
    assert "".join(token.kanji for token in kanaseg.analyze(text)) == kanji


@pytest.mark.parametrize(
    ("text", "reading", "lemma"),
    [
        ("行(おこな)った", "おこなっ", "行う"),
        ("行(い)った", "いっ", "行く"),
        ("明日(あす)は", "あす", "明日"),
        ("宇宙《そら》へ", "そら", "宇宙"),
        ("2人(ふたり)で", "ふたり", "二人"),
        ("お腹(なか)が", "おなか", "お腹"),
        ("満タン(まんたん)に", "まんたん", "満タン"),
        ("強敵《とも》だ", "とも", "強敵"),
    ],
)
def test_a_word_is_read_as_its_ruby_says(text, reading, lemma):
    token = kanaseg.analyze(text)[0]
    assert (token.reading, token.lemma) == (reading, lemma)


def test_other_brackets_stay():
    assert kanaseg.segment("試験（すうがく）がある")[:4] == ["試験", "（", "すうがく", "）"]


def test_a_variant_kanji_stays_the_writer_s():
    token = kanaseg.analyze("髙橋さん")[0]
    assert (token.kanji, token.reading) == ("髙橋", "たかはし")


def test_a_line_break_in_a_word_causes_no_suggestion():
    assert not any(token.suggestion for token in kanaseg.analyze("まいにちべんきょ\r\nうします"))
    assert kanaseg.analyze("まいにちべんきょ\nそれからねます")[1].suggestion == "べんきょう"


@given(st.sets(st.integers(1, 20)), st.sampled_from(["\n", "\r\n", " \n\u3000"]))
def test_wrapped_lines_read_as_one(places, line_break):
    tidy = "なつやすみに、かぞくとおきなわへいきました。"
    text = "".join(line_break * (at in places) + character for at, character in enumerate(tidy))
    tokens = WRAPPED.analyze(text)
    assert meaning(tokens) == meaning(kanaseg.analyze(tidy))
    assert all(text[token.start : token.end] == token.surface == token.surface.strip() for token in tokens)


@given(st.sets(st.integers(1, 17)))
def test_words_and_conversions_go_across_wrapped_lines(places):
    tidy = "としょかんで3じかんべんきょうした。"
    text = "".join("\n" * (at in places) + character for at, character in enumerate(tidy))
    words = WRAPPED.lookup(text)
    assert [word.lemma for word in words] == [word.lemma for word in kanaseg.lookup(tidy)]
    assert all(text[span.start : span.end] == span.surface for word in words for span in (word, *word.tokens))
    assert [phrase.replace("\n", "") for phrase in WRAPPED.phrases(text)] == kanaseg.phrases(tidy)
    assert (WRAPPED.to_kanji(text), WRAPPED.to_kana(text)) == (kanaseg.to_kanji(tidy), kanaseg.to_kana(tidy))
    assert WRAPPED.correct(text) == text


def test_an_empty_line_still_ends_a_sentence():
    assert len(list(WRAPPED.sentences("なつの\nおもいで\n\nうみへいった"))) == 2


@pytest.mark.parametrize(
    ("spaced", "tidy"),
    [
        ("Kyō |wa |gakkō |e |iki|masu|.", "きょうはがっこうへいきます。"),
        ("kyou |ha |gakkou |he |iki|masu", "きょうはがっこうへいきます"),
        ("Tyotto |zisyo |o |tukau", "ちょっとじしょをつかう"),
        ("hon|wo|yomi|masu", "ほんをよみます"),
        ("sennsei |to |konnya |au", "せんせいとこんやあう"),
        ("kinyou|bi |ni |Tokyo |e |iku", "きんようびにとうきょうへいく"),
        ("koohii |o |nomu", "こーひーをのむ"),
        ("ko-hi- |wo |nomu", "こーひーをのむ"),
        ("pātī |ga |aru", "ぱーてぃーがある"),
        ("ねこ|ga|すき", "ねこがすき"),
    ],
)
def test_romaji(spaced, tidy):
    assert_read_as(ROMAJI, spaced, tidy)


@pytest.mark.parametrize("latin", ["Christmas", "NHK", "iPhone", "love"])
def test_latin_that_spells_no_japanese_stays(latin):
    assert ROMAJI.analyze(f"{latin} ga suki")[0].lemma == latin


def test_a_full_stop_ends_a_sentence_of_romaji():
    assert len(list(ROMAJI.sentences("Ame desu. Kasa wa 3.5 en desu."))) == 2
