import json
import lzma
import shutil

import numpy as np
import pytest

from kanaseg import Segmenter
from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.tables import checker, checker_gaps
from kanaseg.dict_build.tables.checker_judge import Choice, fit
from kanaseg.model import files, manifest, staging

LINES = ["バスに乗る。", "本を読んだ。", "公園で遊びます。", "コーヒーを飲んで、家族と話した。"] * 30


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checker")
    (folder / "text.txt").write_text("\n".join(LINES * 30), encoding="utf-8")
    open_corpus([folder / "text.txt"], folder / "labels")
    return folder


def test_the_files_are_made_from_tiny_inputs(work, tmp_path):
    for name in "lexicon", "eval":
        (tmp_path / name).mkdir()
    (tmp_path / "lexicon/jlpt.tsv.xz").write_bytes(lzma.compress("word\treading\tlevel\n家族\tかぞく\tN5\n".encode()))
    rows = "conjugation\t本を読みた。\t本を読んだ。\tlearners\nclean\t本を読んだ。\t本を読んだ。\tlearners\n"
    (tmp_path / "eval/mistakes-dev.tsv").write_text(rows * 5, encoding="utf-8")
    model = shutil.copytree(manifest.SHIPPED, tmp_path / "model", copy_function=shutil.copyfile)
    checker.make(tmp_path, work, model)
    staging.write(model, manifest.read(model))
    tables = json.loads((model / files.CHECKER).read_bytes())
    assert (
        tables["stems"]["読"].keys() == {"む"}
        and tables["loanwords"] == ["コーヒー", "バス"]
        and "かぞく" in tables["easy"]
    )
    assert Segmenter(model).correct("コーヒーを飲みた。") == "コーヒーを飲んだ。"


def test_the_network_learns_each_verbs_particle(work, monkeypatch):
    monkeypatch.setattr(checker_gaps, "_BATCH", 64)
    corpus = open_corpus([work / "labels"], work)
    _, network = checker_gaps.train(corpus, 10_000)
    rows = [network.row(form.lemma, form.reading, form.tag, form.inflection) for form in corpus.forms]
    gaps = network.gaps(np.array(rows)[corpus.ids[:12]])
    assert [network.fillings[best] for best in network.layers(gaps.inputs)[2].argmax(1)] == ["に", "を"]


def test_the_judge_weighs_what_tells_right_from_wrong():
    right, wrong = Choice(0, [[("a", 1.0)], [("b", 1.0)]], [True, False], 1.0), Choice(1, [[("b", 1.0)]], [False], 1.0)
    weights = fit([right, wrong] * 20)
    assert weights["a"] > 1 and weights["b"] < -1
    assert fit([]) == {}
