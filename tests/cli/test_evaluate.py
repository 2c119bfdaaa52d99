import json

import pytest

from kanaseg.cli.evaluate import main

GOLD = """\
# sent_id = rain
1	あめ	雨	NOUN	名詞-普通名詞-一般	_	3	nsubj	_	BunsetuBILabel=B|SpaceAfter=No
2	が	が	ADP	助詞-格助詞	_	1	case	_	BunsetuBILabel=I|SpaceAfter=No
3	ふる	降る	VERB	動詞-一般-五段-ラ行	_	0	root	_	BunsetuBILabel=B
"""


@pytest.fixture
def evaluate(tmp_path, capfd):
    def evaluate(text, *args, name="gold.conllu"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        main([str(tmp_path / name), *args])
        return capfd.readouterr().out

    return evaluate


@pytest.mark.parametrize("args", [[], ["--method", "lattice", "--no-spelling"], ["--nbest", "2"]])
def test_right_cuts_score_100(evaluate, args):
    figures = json.loads(evaluate(GOLD, "--json", *args))
    assert (figures["sentences"], figures["words"], figures["sentences with a suggestion"]) == (1, 3, 0)
    assert figures["word F1"] == figures["tag accuracy"] == figures["phrase boundary F1"] == 100


def test_differences(evaluate):
    out = evaluate(GOLD.replace("あめ", "あ").replace("2\tが", "2\tめが"), "--differences")
    assert "rain\n  gold  [あ] [めが] ふる\n  found [あめ] [が] ふる\n" in out
    assert ["word", "F1", "33.33"] in [line.split() for line in out.splitlines()]


def test_spaced_text(evaluate):
    figures = json.loads(evaluate("7\tあめが ふる。\n\n", "--json", name="spaced.tsv"))
    assert (figures["sentences"], figures["printed space F1"]) == (1, 100)


def test_trees(evaluate):
    figures = json.loads(evaluate(GOLD, "--json", "--parse"))
    assert figures["UAS"] == figures["UPOS"] == 100


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [("", "a.conllu", "has no sentences"), ("あめ", "a.conllu", "line 1"), ("あめ", "a.txt", "has no spaces")],
)
def test_bad_files(evaluate, text, name, message):
    with pytest.raises(SystemExit, match=message):
        evaluate(text, name=name)


def test_a_table_of_mistakes_scores_the_checker(tmp_path, command):
    rows = ["Kind\ttext\tcorrections", "spelling\tがこうへいく\tがっこうへいく", "clean\tねこがいる\tねこがいる"]
    (tmp_path / "gold.tsv").write_text("\r\n".join([*rows, "particle\tいぬがいる\tいぬもいる"]), encoding="utf-8-sig")
    figures = json.loads(command("kanaseg-eval", tmp_path / "gold.tsv", "--json").stdout)
    assert [figures[name] for name in ("spelling", "clean", "particle", "precision")] == [100, 100, 0, 100]
