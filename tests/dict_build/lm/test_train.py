import shutil

from kanaseg import Segmenter
from kanaseg.model import manifest


def test_the_command_trains_and_leaves_the_user_s_files(command, tiny_dictionary, tmp_path):
    model, labels = shutil.copytree(tiny_dictionary, tmp_path / "model"), tiny_dictionary.with_name("labels")
    (tmp_path / "model.checkpoints").mkdir()
    (tmp_path / "model.checkpoints" / "notes.txt").write_text("mine")
    options = "--unit word --unit ngrams --hidden 30 --epochs 12 --minutes 9 --rate 0.02".split()
    report = command("kanaseg-train-lm", labels, "-o", model, *options).stdout
    assert "forward perplexity" in report and "ngrams\tpercent seen 100.0" in report
    scores = manifest.read(model)["scores"]["word.onnx"]
    assert scores["forward_perplexity"] < 4 and scores["backward_perplexity"] < 4  # guessing by frequency gives over 25
    lemmas = [Segmenter(model).analyze(f"わたしはきょう{at}きました。")[-4].lemma for at in ("ふくを", "こうえんに")]
    assert lemmas == ["着る", "来る"]
    assert [path.name for path in (tmp_path / "model.checkpoints").iterdir()] == ["notes.txt"]
    for program in "kanaseg-build-dict", "kanaseg-train-lm":
        assert "destroy ngrams.npy, word.onnx" in command(program, labels, "-o", model, ok=False).stderr


def test_a_base_must_match_the_dictionary(command, tiny_dictionary, tiny_text):
    done = command("kanaseg-train-lm", tiny_text, "-o", tiny_dictionary, "--base", ok=False)
    assert "was not adapted from" in done.stderr


def test_the_headword_model_needs_the_word_model(command, tiny_dictionary, tiny_text):
    done = command("kanaseg-train-lm", tiny_text, "-o", tiny_dictionary, "--unit", "headword", ok=False)
    assert "add --unit word" in done.stderr
