from itertools import accumulate

import pytest

from kanaseg.tokens import Token
from kanaseg.ud.alignment import align

GOLD = "くろ/ADJ/2/amod ねこ/NOUN/4/nsubj が/ADP/2/case はしる/VERB/0/root よ/PART/4/mark"


def aligned(sentence, cut):
    words = cut.split()
    ends = accumulate(map(len, words))
    tokens = [Token(w, end - len(w), end, "記号", "", w, w, w, w, w, "SYM") for w, end in zip(words, ends, strict=True)]
    tree = align(sentence.words, tokens)
    return " ".join(f"{token.surface}/{token.pos}/{head}/{dep}" for token, head, dep in tree), tree


@pytest.mark.parametrize(
    ("cut", "expected"),
    [
        ("くろ ねこ が はしる よ", GOLD),
        (
            "くろ ねこ が は し る よ",
            "くろ/ADJ/2/amod ねこ/NOUN/6/nsubj が/ADP/2/case "
            "は/VERB/5/piece し/VERB/6/piece る/VERB/0/root よ/PART/6/mark",
        ),
        ("くろねこ が はしるよ", "くろねこ/NOUN/3/nsubj が/ADP/1/case はしるよ/VERB/0/root"),
        ("くろ ねこ がは しる よ", GOLD),  # the boundaries cross
        ("くろ ねこ がはしる よ", GOLD),  # the joined words hang from two places
    ],
)
def test_the_gold_tree_is_carried_over(gold, cut, expected):
    assert aligned(gold(GOLD), cut)[0] == expected


def test_joined_sisters_take_the_last_as_their_head(gold):
    sentence = gold("ここ/PRON/0/root で/ADP/1/case ね/PART/1/mark")
    assert aligned(sentence, "ここ でね")[0] == "ここ/PRON/0/root でね/PART/1/mark"


def test_the_segmenters_tags_are_kept_except_where_boundaries_cross(gold):
    _, tree = aligned(gold(GOLD), "くろ ねこ がは しる よ")
    assert [node.token.tag for node in tree] == ["記号", "記号", "", "", "記号"]
