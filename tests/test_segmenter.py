import itertools
import pickle
import subprocess
import sys

import pytest

import kanaseg
from kanaseg import Segmenter
from kanaseg.rerank.methods import METHODS

TEXTS = [
    "あさごはんをたべる",
    "その ケーキだとおもう。はい",
    "東京の大学でｺｰﾋｰをのみまーす。",
    "2024ねんにべんきょした",
]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_works_out_of_the_box(method):
    segmenter = Segmenter(method=method, nbest=2)
    assert segmenter.segment("ねこがすきです。") == ["ねこ", "が", "すき", "です", "。"]
    assert segmenter.analyze("ねこがすきです。")[0].lemma == "猫"


def test_a_token_says_everything_about_its_word():
    watashi, wa, *_, kaet, _ = kanaseg.analyze("わたしはいえにかえった")
    assert (watashi.lemma, watashi.pos, watashi.unknown) == ("私", "PRON", False)
    assert (wa.tag, wa.pronunciation, wa.pos) == ("助詞-係助詞", "ワ", "ADP")
    assert kaet[:3] == ("かえっ", 7, 10)
    assert (kaet.kanji, kaet.lemma, kaet.lemma_reading) == ("帰っ", "帰る", "かえる")
    assert kaet.inflection == "五段-ラ行;連用形-促音便"
    with pytest.raises(AttributeError):
        kaet.lemma = "返る"


def test_other_headwords_are_offered():
    token = kanaseg.analyze("きました")[0]
    assert {"来る", "着る"} <= {token.lemma, *token.alternatives}


def test_a_greeting_is_spoken_with_wa():
    assert [token.pronunciation for token in kanaseg.analyze("こんばんは")] == ["コンバンワ"]


@pytest.mark.parametrize("verb", ["する", "なさる", "できる", "いたす"])
def test_a_noun_before_a_light_verb_is_a_verb(verb):
    assert [token.pos for token in kanaseg.analyze(f"べんきょう{verb}")] == ["VERB", "AUX"]


def test_a_variation_selector_stays_on_its_kanji():
    token = kanaseg.analyze("辻\U000e0100さんがきた")[0]
    assert (token.kanji, token.lemma, token.reading) == ("辻\U000e0100", "辻", "つじ")


@pytest.mark.parametrize("name", ["ずびぐにょふ", "ズビグニョフ"])
def test_an_unknown_name_is_one_doubtful_word(name):
    first, *rest = kanaseg.analyze(f"{name}さんがきました")
    assert (first.surface, first.unknown, first.lemma) == (name, True, name)
    assert first.confidence < rest[-1].confidence


def test_a_space_is_a_boundary():
    assert kanaseg.segment("ここで はきものを ぬぐ")[2] == "はきもの"
    assert kanaseg.segment("ここでは きものを ぬぐ")[2:4] == ["は", "きもの"]


@pytest.mark.parametrize(
    "marked",
    [
        "あめだ。|「かさは？」ときいた。|ない！|はしろう",
        "どこ？|となりのへやだよ。",
        "みて！|とりがいる。",
        "「おーい！」|とおくでこえがした。",
        "ほんとう？とおもった。",
        "いいの？ってきいた。",
        "「どうして？」がくちぐせだ。",
        "「ただいま！」のこえがした。",
        "「いくよ！」|でも、だれもこない。",
        "「まって！」|はなこはさけんだ。",
    ],
)
def test_sentences_are_found(marked):
    text = marked.replace("|", "")
    assert [text[tokens[0].start : tokens[-1].end] for tokens in kanaseg.sentences(text)] == marked.split("|")


def test_batches_equal_single_calls():
    texts = TEXTS * 300 + ["", " "]
    assert list(kanaseg.segment_many(texts)) == [kanaseg.segment(text) for text in texts]
    assert list(kanaseg.analyze_many(texts)) == [kanaseg.analyze(text) for text in texts]
    assert list(kanaseg.sentences_many(texts)) == [list(kanaseg.sentences(text)) for text in texts]


CALLS = "segment analyze phrases phrase_spans inflected lookup check correct to_kanji to_kana to_romaji furigana"


@pytest.mark.parametrize("name", CALLS.split())
def test_many_gives_each_call_s_results(name):
    segmenter = Segmenter(words=["あさごはん"])
    for call in getattr(kanaseg, name), getattr(segmenter, name):
        assert list(kanaseg.many(call, [*TEXTS, ""])) == [call(text) for text in [*TEXTS, ""]]
        assert next(kanaseg.many(call, itertools.repeat("ねこ"))) == call("ねこ")


def test_many_passes_options_on():
    assert list(kanaseg.many(kanaseg.to_romaji, ["ちず"], system="kunrei")) == [
        kanaseg.to_romaji("ちず", system="kunrei")
    ]
    assert list(kanaseg.many(kanaseg.nbest, ["ねこ"], n=2)) == [kanaseg.nbest("ねこ", 2)]


def test_the_functions_pickle():
    assert pickle.loads(pickle.dumps(kanaseg.segment)) is kanaseg.segment


@pytest.mark.parametrize("text", ["", "ねこ"])
def test_batches_are_lazy(text):
    assert next(kanaseg.segment_many(itertools.repeat(text))) == kanaseg.segment(text)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Segmenter(method="best"), ValueError, "lattice"),
        (lambda: Segmenter(nbest=0), ValueError, "1 to 512"),
        (lambda: kanaseg.nbest("ねこ", 513), ValueError, "1 to 512"),
        (lambda: kanaseg.segment("ねこ".encode()), TypeError, "bytes"),
        (lambda: kanaseg.nbest("ね" * 40_000, 512), ValueError, "ask for fewer"),
        (lambda: kanaseg.many(len, ["ねこ"]), TypeError, "kanaseg.lookup"),
        (lambda: kanaseg.segment_many("ねこ"), TypeError, "list of texts"),
    ],
)
def test_misuse_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_analysing_leaves_an_empty_home_empty(tmp_path):
    code = "import kanaseg; kanaseg.analyze('ここではきものをぬぐ')"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []


def test_the_runtime_imports_nothing_from_training(tmp_path):
    code = "import sys, kanaseg; kanaseg.analyze('ねこ'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path).stdout.split()
    assert "kanaseg.segmenter" in modules
    assert not {"tensorflow", "keras", "fugashi", "unidic_lite", "spacy", "kanaseg.dict_build"} & set(modules)
