import gzip

import pytest

from kanaseg.errors import KanasegError
from kanaseg.formats import conllu

SAMPLE = """\
# sent_id = a
# text = ねこが ねる
1-2	ねこが	_	_	_	_	_	_	_	_
1	ねこ	猫	NOUN	名詞-普通名詞-一般	_	3	nsubj	_	Orig=猫|SpaceAfter=No
2	が	が	ADP	助詞-格助詞	_	1	case	_	_
2.1	そ	_	_	_	_	_	_	_	_
3	ねる	寝る	VERB	動詞-一般-下一段-ナ行	_	0	root	_	_

1	いぬ	_	_	_	_	_	_	_	SpaceAfter=No
2	だ	_	_	_	_	_	_	_	_
3	_	_	_	_	_	_	_	_	_
"""


def read(tmp_path, text):
    path = tmp_path / "gold.conllu"
    path.write_bytes(text.encode())
    return list(conllu.read(path))


def test_words_and_their_places(tmp_path):
    first, second = read(tmp_path, SAMPLE)
    assert (first.id, first.text) == ("a", "ねこが ねる")
    assert [(w.form, w.start, w.end, w.head) for w in first.words] == [
        ("ねこ", 0, 2, 3),
        ("が", 2, 3, 1),
        ("ねる", 4, 6, 0),
    ]
    assert first.words[0].misc == {"Orig": "猫", "SpaceAfter": "No"}
    assert first.words[2].tag == "動詞-一般"
    assert second.text == "いぬだ _"
    assert second.words[0] == conllu.GoldWord("いぬ", "", "", "", None, "", {"SpaceAfter": "No"}, 0, 2)


def test_saved_on_windows_or_compressed(tmp_path):
    clean = read(tmp_path, SAMPLE)
    assert read(tmp_path, "\ufeff" + SAMPLE.replace("\n", "\r\n") + "\r\n\r\n") == clean
    (tmp_path / "gold.gz").write_bytes(gzip.compress(SAMPLE.encode()))
    assert next(conllu.read(tmp_path / "gold.gz")) == clean[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2\tが\tが", "2 が が", "line 5: CoNLL-U has 10 columns"),
        ("\n\n", "\n", "line 8: ID 1 should be 4"),
        ("3\tnsubj", "9\tnsubj", "line 4: HEAD 9"),
        ("= ねこが ねる", "= ねこもが ねる", "line 5: FORM 'が'"),
        ("= ねこが ねる", "= ねこが ねるよ", "line 7: '# text' goes on"),
    ],
)
def test_errors_name_the_line(tmp_path, old, new, message):
    with pytest.raises(KanasegError, match=f"gold.conllu, {message}"):
        read(tmp_path, SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("tag", "conjugation"),
    [
        ("動詞-非自立可能", "サ行変格"),
        ("助動詞", "助動詞-タ"),
        ("形容詞-一般", "形容詞"),
        ("接尾辞-形容詞的", "形容詞"),
        ("接尾辞-名詞的-一般", ""),
        ("名詞-助動詞語幹", ""),
        ("動詞-一般", ""),
    ],
)
def test_split_xpos(tag, conjugation):
    assert conllu.split_xpos(f"{tag}-{conjugation}".rstrip("-")) == (tag, conjugation)


def test_plain_rows_are_read_as_they_were_written(tmp_path):
    rows = [conllu.Columns("ねこ", "猫", misc={"SpaceAfter": "No", "Note": "a|b", "Empty": ""}), conllu.Columns("だ")]
    (tmp_path / "plain.conllu").write_bytes(conllu.block(rows).encode())
    (sentence,) = conllu.read(tmp_path / "plain.conllu")
    assert (sentence.text, sentence.words[0].lemma) == ("ねこだ", "猫")
    assert sentence.words[0].misc == {"SpaceAfter": "No", "Note": "a|b"}
