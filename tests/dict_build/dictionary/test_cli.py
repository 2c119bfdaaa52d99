import gzip
import os
import shlex
import subprocess
import sys

import fugashi
import MeCab
import pytest

from kanaseg import ModelError, Segmenter
from kanaseg.model import manifest


def test_the_dictionary_has_learned_the_text(tiny_dictionary):
    segmenter = Segmenter(model=tiny_dictionary)
    assert (
        segmenter.segment("おかあさんはくじにえんぴつをいっぽんかった")
        == "お かあ さん は く じ に えんぴつ を いっ ぽん かっ た".split()
    )
    assert [token.lemma for token in segmenter.analyze("きょうはいいてんき")] == ["今日", "は", "いい", "天気"]
    assert segmenter.segment("れいぞうこをみつけた") == [
        "れいぞう",
        "こ",
        "を",
        "みつけ",
        "た",
    ]  # words that the text lacks
    with pytest.raises(ModelError, match=r"no pos\.onnx; train it"):
        Segmenter(model=tiny_dictionary, method="pos-forward")


@pytest.mark.parametrize("tagger", [MeCab.Tagger, fugashi.GenericTagger])
def test_stock_bindings_load_it(tiny_dictionary, tagger):
    for folder in tiny_dictionary, manifest.SHIPPED:
        lines = tagger(shlex.join(["-r", os.devnull, "-d", str(folder)])).parse("きょうはいいてんき").splitlines()
        assert [line.split("\t")[0] for line in lines] == ["きょう", "は", "いい", "てんき", "EOS"]
        assert lines[3].startswith("てんき\t名詞-普通名詞-一般,天気,")


def test_with_no_text_it_uses_unidic_s_costs(command, tmp_path):
    command("kanaseg-build-dict", "-o", tmp_path / "model")
    segmenter = Segmenter(model=tmp_path / "model", words=["もふりん"])
    assert segmenter.segment("もふりんはがっこうへいきます。ABC") == [
        "もふりん",
        "は",
        "がっこう",
        "へ",
        "いき",
        "ます",
        "。",
        "ABC",
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("empty.txt", b"\n \nplain English\n", "no Japanese sentence"),
        ("sjis.txt", "\n猫がいる。".encode("cp932"), "sjis.txt, line 2: not utf-8"),
        ("cut.txt.gz", gzip.compress("猫がいる。".encode())[:-9], "cut.txt.gz is damaged"),
        ("missing.txt", None, "missing.txt does not exist"),
    ],
)
def test_bad_text_gets_one_line_and_spares_the_old_model(command, tiny_dictionary, tmp_path, name, data, message):
    if data:
        (tmp_path / name).write_bytes(data)
    before = manifest.read(tiny_dictionary)
    for program in "kanaseg-build-dict", "kanaseg-train-lm":
        (line,) = command(program, tmp_path / name, "-o", tiny_dictionary, ok=False).stderr.splitlines()
        assert message in line
    assert manifest.read(tiny_dictionary) == before
    assert {path.name for path in tiny_dictionary.parent.iterdir()} == {tiny_dictionary.name, "labels"}


@pytest.mark.parametrize(
    ("package", "missing", "extra"), [("dictionary", "fugashi", "build"), ("lm", "tensorflow", "train")]
)
def test_a_missing_extra_gets_one_line(tiny_text, tmp_path, package, missing, extra):
    code = f"import sys; sys.modules['{missing}'] = None; from kanaseg.dict_build.{package}.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, tiny_text, "-o", "model"], capture_output=True, text=True, cwd=tmp_path
    )
    (line,) = done.stderr.splitlines()
    assert missing in line and f"kanaseg[{extra}]" in line
