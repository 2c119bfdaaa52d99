"""The arithmetic, on analyses built by hand."""

import pytest

from kanaseg.errors import KanasegError
from kanaseg.evaluation.confidence import confidence_figures
from kanaseg.evaluation.phrases import phrase_figures, spacing_figures
from kanaseg.evaluation.trees import tree_figures
from kanaseg.evaluation.words import Result, differences, spelling_figures, word_figures
from kanaseg.formats.conllu import GoldSentence, GoldWord
from kanaseg.tokens import Token

NOUN, PARTICLE, VERB = "名詞-普通名詞-一般", "助詞-係助詞", "動詞-非自立可能"
LABEL = "BunsetuBILabel"
GOLD = GoldSentence(
    "s1",
    "ねこわいぬおみる",
    (
        GoldWord("ねこ", "猫", "NOUN", NOUN, 5, "nsubj:outer", {LABEL: "B"}, 0, 2),
        GoldWord("わ", "は", "ADP", PARTICLE, 1, "case", {LABEL: "I", "Correct": "は", "Mistake": "particle"}, 2, 3),
        GoldWord("いぬ", "犬", "NOUN", NOUN, 5, "obj", {LABEL: "B"}, 3, 5),
        GoldWord("お", "を", "ADP", PARTICLE, 3, "case", {LABEL: "I", "Correct": "を", "Mistake": "particle"}, 5, 6),
        GoldWord("みる", "見る", "VERB", VERB + "-上一段-マ行", 0, "root", {LABEL: "B"}, 6, 8),
    ),
)


def token(surface, start, tag, lemma="", pos="X", **more):
    return Token(surface, start, start + len(surface), tag, "", surface, "", lemma, lemma, surface, pos, **more)


FOUND = [
    token("ねこ", 0, NOUN, "猫", "NOUN"),
    token("わ", 2, "助詞-終助詞", "は", "ADP", suggestion="は"),
    token("いぬお", 3, PARTICLE, confidence=0.4),
    token("みる", 6, VERB, "診る", "AUX", confidence=0.9),
]
RESULT = Result(GOLD, [FOUND])


def test_words():
    assert word_figures([RESULT]) == pytest.approx(
        {
            "word precision": 75,
            "word recall": 60,
            "word F1": 200 / 3,
            "exact sentences": 0,
            "tag accuracy": 200 / 3,
            "headword accuracy": 200 / 3,
        }
    )


def test_suggestions():
    figures = spelling_figures([RESULT, Result(GOLD, [[t._replace(suggestion=None) for t in FOUND]])])
    assert figures["suggestion precision"] == 100
    assert figures["suggestion recall"] == figures["recall of particle"] == 25
    assert figures["sentences with a suggestion"] == 50


def test_differences():
    assert list(differences([RESULT])) == ["s1", "  gold  ねこ わ [いぬ] [お→を] みる", "  found ねこ わ [いぬお] みる"]


def test_confidence():
    figures = confidence_figures([RESULT] * 5)
    assert figures["wrong words in the least sure tenth"] == 40
    assert [figures[f"confidence 0.85-0.95: {name}"] for name in ("words", "expected right", "right")] == [5, 90, 100]


def test_equal_confidences_earn_nothing():
    flat = Result(GOLD, [[t._replace(confidence=1.0) for t in FOUND]])
    assert confidence_figures([flat] * 10)["wrong words in the least sure tenth"] == 10


def test_phrases():
    figures = phrase_figures([RESULT])
    assert (figures["phrase boundary precision"], figures["phrase boundary recall"]) == (100, 50)


def test_printed_spaces():
    tokens = [token("ねこ", 0, NOUN), token("、", 2, "補助記号-読点"), token("いぬ", 3, NOUN), token("みる", 5, VERB)]
    figures = spacing_figures([(["ねこ、いぬ", "みる"], [tokens])])
    assert (figures["printed space precision"], figures["space away from punctuation F1"]) == (50, 100)


def test_trees():
    tree = list(zip(FOUND, [4, 1, 4, 0], ["nsubj", "mark", "obj", "root"], strict=True))
    assert tree_figures([(GOLD, [tree])]) == pytest.approx(
        {
            "parsed words": 600 / 9,
            "UPOS": 400 / 9,
            "UAS": 600 / 9,
            "LAS": 400 / 9,
            "CLAS": 400 / 6,
            "UPOS of possibility-based tags": 0,
        }
    )


def test_trees_need_a_treebank():
    with pytest.raises(KanasegError, match="s1 has no tree"):
        tree_figures([(GOLD._replace(words=(GOLD.words[0]._replace(head=None),)), [])])
