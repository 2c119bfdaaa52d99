import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kanaseg
from kanaseg import Segmenter

TRICKY = (
    "あいかがっゃー〜ぁゝ々()-へをはんパンｶﾞ友強。、「」!? "
    '\u3000\n\t\x00\ud800\ue000\u3099\u309b\u200d\ufe0f㌔￣\U0001f1ef1aōn.,"*$\\'
)
texts = st.text(st.sampled_from(TRICKY) | st.characters(exclude_categories=()), max_size=120)
SETTINGS = [
    {},
    {"method": "lattice", "words": ["あい", "いか", "をは"]},
    {"method": "word-backward"},
    {"romaji": True, "words": [("あいる", "verb")]},
]


@pytest.fixture(scope="module", params=["tiny", "shipped"])
def model(request):
    """These properties are of the code, so they hold whatever the model knows."""
    return request.getfixturevalue("tiny_model") if request.param == "tiny" else None


def assert_covers(text, tokens):
    at = 0
    for token in tokens:
        assert token.surface == text[token.start : token.end]
        assert token.surface.split() == [token.surface]
        assert at <= token.start
        assert not text[at : token.start].strip()
        assert 0 <= token.confidence <= 1
        at = token.end
    assert not text[at:].strip()


@pytest.mark.parametrize("given_settings", SETTINGS)
@settings(max_examples=200)
@given(text=texts)
def test_tokens_are_the_users_own_characters(model, given_settings, text):
    segmenter = Segmenter(model, **given_settings)
    tokens = segmenter.analyze(text)
    assert_covers(text, tokens)
    assert segmenter.segment(text) == [token.surface for token in tokens]


@given(some=st.lists(texts, max_size=30))
@settings(max_examples=30)
def test_a_batch_changes_nothing(model, some):
    segmenter = Segmenter(model)
    assert list(segmenter.analyze_many(some)) == [segmenter.analyze(text) for text in some]


@given(unit=st.text(TRICKY, min_size=1, max_size=4))
@settings(max_examples=40)
def test_long_runs_lose_nothing(model, unit):
    for segmenter in (Segmenter(model, **own) for own in SETTINGS[:2]):
        assert_covers(text := unit * (1300 // len(unit)), segmenter.analyze(text))


@given(text=texts, n=st.integers(1, 6))
def test_alternatives_are_different_cuts_in_order(model, text, n):
    segmenter = Segmenter(model)
    cuts = segmenter.nbest(text, n)
    assert cuts[0].words == segmenter.segment(text)
    assert len({tuple(cut.words) for cut in cuts}) == len(cuts) <= n
    chances = [cut.probability for cut in cuts]
    assert chances == sorted(chances, reverse=True)
    assert 0 < sum(chances) <= 1 + 1e-9
    for cut in cuts:
        assert_covers(text, cut.tokens)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("", []),
        ("\u3000\n", []),
        (" いぬが  いる ", [(1, 3), (3, 4), (6, 8)]),
        ("ねこ\x00いぬ", [(0, 2), (2, 3), (3, 5)]),
        ("㉑みかん", [(0, 1), (1, 4)]),
        ("さん㌔はしる", [(0, 2), (2, 3), (3, 6)]),
        ("はれ☀\ufe0f🇯🇵👨\u200d👩\u200d👧👍🏽", [(0, 2), (2, 4), (4, 6), (6, 11), (11, 13)]),
        pytest.param("ねこ" + " " * 70000 + "いぬ", [(0, 2), (70002, 70004)], id="more spaces than MeCab can skip"),
        ("１２３えん", [(0, 3), (3, 5)]),
    ],
)
def test_spans(text, spans):
    assert [(token.start, token.end) for token in kanaseg.analyze(text)] == spans


@pytest.mark.parametrize("word", ["supercalifragilisticexpialidocious", "1" * 40, "café"])
def test_a_run_of_letters_or_digits_is_one_word(word):
    assert kanaseg.segment(f"{word}です") == [word, "です"]


def test_a_rare_kanji_is_a_word_and_a_control_character_stands_for_itself():
    kanji, nul = kanaseg.analyze("𩸽\x00")
    assert (kanji.pos, kanji.unknown, nul.pos, nul.kanji, nul.lemma) == ("PROPN", True, "SYM", "\x00", "\x00")


def test_a_drawn_out_ending_leaves_the_word_alone():
    assert kanaseg.segment("たのしいね〜〜ーー")[0] == "たのしい"


def test_a_sentence_without_punctuation_is_cut_as_its_parts_are():
    words = ["いぬ", "が", "こうえん", "で", "はしっ", "て", "い", "ます"]
    assert kanaseg.segment("".join(words) * 200) == words * 200


def test_a_long_document_is_cut_as_its_sentences_are():
    assert kanaseg.segment("とりがとぶ。" * 20000) == ["とり", "が", "とぶ", "。"] * 20000
