import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kanaseg
from kanaseg import KanasegError, Segmenter
from kanaseg.checker.mistake import KINDS, applied
from kanaseg.model import manifest, staging

# What is underlined, its first replacement, and the kind.
FAULTY = [
    ("まいにち[べんきょ]します。", "べんきょう", "long-vowel-dropped"),
    ("[しゅうくだい]をわすれました。", "しゅくだい", "long-vowel-added"),
    ("[せんせえ]にききました。", "せんせい", "long-vowel-by-sound"),
    ("あした[がこう]へいきます。", "がっこう", "small-tsu-dropped"),
    ("[わたっし]はがくせいです。", "わたし", "small-tsu-added"),
    ("[でんしや]にのります。", "でんしゃ", "small-kana-large"),
    ("わたしの[かそく]はよにんです", "かぞく", "voicing-mark-dropped"),
    ("[わだし]はがくせいです。", "わたし", "voicing-mark-added"),
    ("こうえんを[さんぼ]します。", "さんぽ", "voicing-mark-swapped"),
    ("[ぢかん]がありません。", "じかん", "ji-zu"),
    ("[でしゃ]にのります。", "でんしゃ", "n-dropped"),
    ("[ラ一メン]がすきです", "ラーメン", "look-alike"),
    ("[コソビニ]でかいました。", "コンビニ", "look-alike"),
    ("本だなを[作くりました]。", "作りました", "okurigana"),
    ("まいにち [べん きょう] します", "べんきょう", "space"),
    ("[ベトナン]からきました。", "ベトナム", "misspelling"),
    ("[ともちだ]とあそびました。", "ともだち", "misspelling"),
    ("ともだちと[いしよ]にいきます", "いっしょ", "small-tsu-dropped"),
    ("[あめりか]からきました", "アメリカ", "loanword-in-hiragana"),
    ("ごはんを[たべって]、ねました。", "たべて", "conjugation"),
    ("おちゃを[のみて]ください。", "のんで", "conjugation"),
    ("えいがを[みるました]。", "みました", "conjugation"),
    ("日本に[行くたいです]。", "行きたいです", "conjugation"),
    ("みずを[のみる]のがすきです。", "のむ", "conjugation"),
    ("ケーキは[おいしいでした]。", "おいしかったです", "conjugation"),
    ("へやは [ひろい じゃありません]。", "ひろくありません", "conjugation"),
    ("[しずかの]まちです。", "しずかな", "conjugation"),
    ("[おおきいの]いえです。", "おおきい", "conjugation"),
    ("しゅみはおんがくを[きくです]。", "きくことです", "conjugation"),
    ("ジュースを[いちほん]かいました", "いっぽん", "counter"),
    ("ねこが[さんひき]います。", "さんびき", "counter"),
    ("たんじょうびは[にじゅうにち]です。", "はつか", "counter"),
    ("[さんひゃくえん]です。", "さんびゃくえん", "counter"),
    ("わたし[わ]がくせいです。", "は", "particle"),
    ("まいあさバス[を]のります。", "に", "particle"),
    ("こうえん[に]あそびました。", "で", "particle"),
    ("本を読む[は]楽しいです。", "のは", "particle"),
    ("あしたは雨[だ]思います。", "だと", "particle"),
]
CORRECT = [
    "いえ",
    "なんでやねん、そんなんしらんわ。",
    "めっちゃうまいやん、これ。",
    "あした、がっこういく？",
    "これでいいでしょ。ちょっとまってて。",
    "これ、たかいじゃないか。",
    "ゆいなちゃんとそうたくんがあそんでる。",
    "わたしのなまえはアリシャです。",
    "ドキドキして、ぴょんぴょんはねた。",
    "すごーい、うれしー！",
    "食(た)べた。美《うつく》しい花。",
    "ケーザイノジョーキョーワ",
    "watashi wa gakusei desu",
    "きょうはがっこ\nうへいきます。",
    "にほんごをべんき\r\nょうします。",
    "まいにち\tべん\tきょう\tします",
    "つぎのえきでおります。",
    "とうきょうえきでおります。",
    "レストランにごはんをたべにいきます。",
    "あさごはんをたべないでがっこうへいきました。",
    "みずがのみたいです。みずをのみたいです。",
    "にじゅうににちにかえります。",
    "",
]


@pytest.mark.parametrize(("marked", "right", "kind"), FAULTY)
def test_a_mistake_is_underlined_and_put_right(marked, right, kind):
    before, wrong, after = marked.replace("]", "[").split("[")
    found = kanaseg.check(text := before + wrong + after)
    assert [(m.start, m.surface, m.replacements[0], m.kind) for m in found] == [(len(before), wrong, right, kind)]
    assert kanaseg.correct(text) == before + right + after


def test_every_kind_is_tried():
    assert {kind for *_, kind in FAULTY} == set(KINDS)


@pytest.mark.parametrize("text", CORRECT)
def test_what_is_no_mistake_is_left_alone(text):
    assert kanaseg.check(text) == []


def test_a_composition_keeps_all_but_its_mistakes():
    text = "きのう　わたしわ ともたちと ｶﾌｪに 行きて、\r\nコーヒを のむました。\n\nたのしいでした！"
    assert (
        kanaseg.correct(text)
        == "きのう　わたしは ともだちと ｶﾌｪに 行って、\r\nコーヒーを のみました。\n\nたのしかったです！"
    )


def test_mistakes_are_placed_after_a_line_break_within_a_word():
    assert kanaseg.correct("きょうはがっこ\nうでべんきょします。") == "きょうはがっこ\nうでべんきょうします。"


def test_a_message_names_the_word_that_was_meant():
    text = "きのうがっこうへいきて、べんきょうしました。"
    assert kanaseg.check(text)[0].message == "いく has the て-form いって."
    assert kanaseg.check(text, language="ja")[0].message == "「いく」の てけいは「いって」です。"
    assert "いる" not in kanaseg.check("もういちどいてください。")[0].message


def test_a_form_that_takes_two_steps_is_explained_once():
    (mistake,) = kanaseg.check("音楽を聞きてながら、学校へ行きます。")
    assert mistake.replacements[0] == "聞き" and "て-form" not in mistake.message


def test_kinds_and_confidence_narrow_the_search():
    text = "あめりかでえいがをみるました。"
    assert kanaseg.correct(text, kinds=["spelling", "grammar"]) == "あめりかでえいがをみました。"
    assert kanaseg.correct(text, kinds=["loanword-in-hiragana"]) == "アメリカでえいがをみるました。"
    assert kanaseg.correct(text, confidence=1) == kanaseg.correct(text, kinds=[]) == text


def test_a_user_word_is_no_mistake():
    assert kanaseg.check(text := "ともたちとあそびました。")
    assert Segmenter(words=["ともたち"]).check(text) == []


@pytest.mark.parametrize(
    "options", [{"language": "fr"}, {"kinds": ["typo"]}, {"confidence": 2}, {"confidence": "high"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(KanasegError, match=r"fr|typo|confidence"):
        kanaseg.check("ねこ", **options)


def test_a_model_without_lstms_is_refused(tmp_path):
    without = shutil.ignore_patterns("*.onnx")
    model = shutil.copytree(manifest.SHIPPED, tmp_path / "model", ignore=without, copy_function=shutil.copyfile)
    staging.write(model, manifest.read(model))
    with pytest.raises(KanasegError, match=r"word\.onnx"):
        Segmenter(model).check("ねこ")


PIECES = [
    *"あいうおがじっゃーをはわにのだなンソ一行3、。?「( \n\u3099ｶﾞ",
    *"たべ のみ いち ほん ます です かった ゲム すごーい".split(),
]


@pytest.mark.parametrize(
    "segmenter", [Segmenter(), Segmenter(romaji=True, wrapped=True, spelling=False, words=["いち"])]
)
@settings(max_examples=100)
@given(
    text=st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=()), max_size=16).map("".join),
    least=st.sampled_from([0, 0.6]),
)
def test_mistakes_are_in_order_and_apart(segmenter, text, least):
    found, done = segmenter.check(text, language="ja", confidence=least), 0
    for m in found:
        assert done <= m.start < m.end and m.surface == text[m.start : m.end] != m.replacements[0]
        assert least <= m.confidence <= 1 and m.kind in KINDS and m.message
        done = m.end
    assert segmenter.correct(text, confidence=least) == applied(text, found)
