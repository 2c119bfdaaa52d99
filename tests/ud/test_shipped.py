import pytest

from kanaseg import parse


@pytest.mark.parametrize(
    "expected",
    [
        "ねこ/NOUN/4/nsubj が/ADP/0/case さかな/NOUN/4/obj を/ADP/2/case たべ/VERB/4/ROOT た/AUX/4/aux",
        "わたし/PRON/2/nsubj は/ADP/0/case べんきょう/VERB/2/ROOT し/AUX/2/aux ます/AUX/2/aux 。/PUNCT/2/punct",
        "べんきょう/NOUN/2/obj を/ADP/0/case はじめる/VERB/2/ROOT 。/PUNCT/2/punct",
        "赤い/ADJ/1/acl 花/NOUN/3/nsubj が/ADP/1/case さい/VERB/3/ROOT た/AUX/3/aux 。/PUNCT/3/punct",
    ],
)
def test_the_shipped_parser_parses_plain_sentences(expected):
    doc = parse("".join(word.split("/")[0] for word in expected.split()))
    assert " ".join(f"{word.text}/{word.pos_}/{word.head.i}/{word.dep_}" for word in doc) == expected


@pytest.mark.parametrize(
    ("text", "chunks"),
    [
        ("ねこがさかなをたべた", ["ねこ", "さかな"]),
        ("このあかいはなをともだちのははにあげます。", ["このあかいはな", "ともだち", "はは"]),
        ("にほんごをべんきょうする。ほんをよむ。", ["にほんご", "ほん"]),
    ],
)
def test_noun_chunks_hold_every_noun(text, chunks):
    doc = parse(text)
    assert [chunk.text for chunk in doc.noun_chunks] == chunks
    assert [chunk.text for sentence in doc.sents for chunk in sentence.noun_chunks] == chunks
