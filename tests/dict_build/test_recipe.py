import shutil

import pytest

from kanaseg import Segmenter
from kanaseg.dict_build.recipe import STAGES
from kanaseg.model import files, manifest
from kanaseg.rerank.methods import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_learned_the_text(tiny_model, method):
    words = "せんせい は きょう ほん を よん だ 。".split()
    assert Segmenter(tiny_model, method, nbest=2).segment("".join(words)) == words


def test_the_model_has_every_file_that_the_shipped_one_has(tiny_model):
    assert manifest.read(tiny_model)["files"].keys() >= {*manifest.read(manifest.SHIPPED)["files"], files.SETTINGS}
    assert Segmenter(tiny_model).lookup("せんせい")[0].glosses == ("teacher",)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("おんしゃ", "御社"), ("もふもんた", "モフモンタ"), ("えすえぬえす", "SNS"), ("ばずった", "バズる")],
)
def test_it_has_the_modern_words(tiny_model, text, lemma):
    assert Segmenter(tiny_model).analyze(f"せんせいは{text}")[2].lemma == lemma


def test_the_manifest_records_the_inputs_the_stages_and_the_scores(tiny_model, tiny_inputs):
    about = manifest.read(tiny_model)
    assert about["recipe"]["inputs"]["text/a.txt"] == manifest.checksum(tiny_inputs / "text" / "a.txt")
    assert about["recipe"]["stages"].keys() == STAGES.keys()
    assert about["scores"]["word.onnx"]["symbols_seen"] == about["recipe"]["stages"]["word"] * 4 * 32
    assert about["scores"]["word_f1"] == {"gsd-dev": 100}


def test_a_finished_run_does_nothing_again_and_other_steps_are_refused(tiny_model, tiny_recipe):
    assert "stage" not in tiny_recipe()[0].stderr
    assert "other inputs or steps" in tiny_recipe("--steps", "word=7", ok=False)[0].stderr


def test_a_base_keeps_its_dictionary_and_other_inputs_are_refused(command, tiny_model, tiny_inputs, tmp_path):
    inputs = shutil.copytree(tiny_inputs, tmp_path / "inputs")
    arguments = "kanaseg.dict_build.recipe", inputs, tmp_path / "work", "--base", tiny_model, "--steps", "labels=5"
    assert "stage dictionary" not in command(*arguments, "--until", "dictionary").stderr
    new, old = (manifest.read(model) for model in (tmp_path / "work" / "model", tiny_model))
    assert [*new["recipe"]["stages"]] == ["corrections", "labels"] and new["numbering"] == old["numbering"]
    (inputs / "text" / "a.txt").write_text("別の文。", encoding="utf-8")
    assert "other inputs" in command(*arguments, ok=False).stderr
