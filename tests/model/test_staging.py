import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kanaseg import KanasegError
from kanaseg.model import manifest
from kanaseg.model.staging import staged

GOLD = "1\tせんせい\t先生\t_\t名詞-普通名詞-一般\t_\t_\t_\t_\t_\n"


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def put(folder, base=None, discards=(), force=False, **files):
    with staged(folder, base, discards=discards, force=force) as (draft, _):
        for name, text in files.items():
            (draft / name.replace("_", ".")).write_text(text)


@pytest.fixture
def model(tmp_path):
    put(tmp_path / "model", sys_dic="words", word_onnx="trained")
    return tmp_path / "model"


def test_a_failed_change_leaves_everything_as_it_was(model):
    before = contents(model.parent)
    for folder in model, model.parent / "new" / "deeper":
        with pytest.raises(KeyboardInterrupt), staged(folder) as (draft, _):
            (draft / "sys.dic").write_text("half")
            raise KeyboardInterrupt
    assert contents(model.parent) == before


@pytest.mark.parametrize("text", [None, '{"name": "my web app"}', "[]", "not JSON"])
def test_a_folder_of_other_files_is_refused(model, tmp_path, text):
    (app := tmp_path / "app").mkdir()
    (app / ("manifest.json" if text else "essay.txt")).write_text(text or "mine")
    before = contents(app)
    with pytest.raises(KanasegError, match="name a new"):
        put(app, model, force=True)
    assert contents(app) == before


def test_the_user_s_files_stay_as_they_are_and_unlisted(model):
    (model / "secret.txt").touch(0o600)
    (model / "link").symlink_to("secret.txt")
    (model / "sys.dic").chmod(0o600)
    with staged(model) as (draft, _):
        (draft / "sys.dic").write_text("new words")
        (model / "saved meanwhile.txt").write_text("mine")
    assert (model / "link").is_symlink() and (model / "saved meanwhile.txt").read_text() == "mine"
    assert {(model / name).stat().st_mode & 0o777 for name in ("secret.txt", "sys.dic")} == {0o600}
    assert list(manifest.read(model)["files"]) == ["sys.dic", "word.onnx"]


def test_the_user_s_files_that_format_1_listed_are_still_the_user_s(model, tmp_path):
    about = manifest.read(model)
    (model / "diary.txt").write_text("edited since")
    (model / "manifest.json").write_text(
        json.dumps(about | {"format": 1, "files": about["files"] | {"diary.txt": "0"}})
    )
    put(tmp_path / "copy", model)
    put(model, tmp_path / "copy")
    assert (model / "diary.txt").exists() and not (tmp_path / "copy" / "diary.txt").exists()


def test_a_user_s_file_with_a_model_file_s_name_is_not_overwritten(model):
    (model / "words.tsv").write_text("mine")
    with pytest.raises(KanasegError, match="move it away"):
        put(model, words_tsv="the model's")
    assert (model / "words.tsv").read_text() == "mine"


def test_destroying_trained_work_takes_force(model, tmp_path):
    put(tmp_path / "other", sys_dic="other words")
    for options in {"discards": ["word.onnx"]}, {"base": tmp_path / "other"}:
        with pytest.raises(KanasegError, match=r"destroy word\.onnx .*--force"):
            put(model, **options)
    put(tmp_path / "copy", model)
    put(tmp_path / "copy", model, word_onnx="adapted")  # the base still has what this replaces
    put(model, tmp_path / "other", force=True)
    assert contents(model) == contents(tmp_path / "other")


def test_a_read_only_model_can_be_a_base_but_is_not_changed(model, tmp_path):
    for path in *model.iterdir(), model:
        path.chmod(0o555)
    put(tmp_path / "new", model, sys_dic="new words")
    assert all(path.stat().st_mode & 0o200 for path in (tmp_path / "new", *(tmp_path / "new").iterdir()))
    with pytest.raises(KanasegError, match="write-protected"), staged(model):
        pytest.fail("the work began")


def test_a_base_s_link_to_another_file_is_not_followed(model, tmp_path):
    (model / "sys.dic").rename(tmp_path / "private")
    (model / "sys.dic").symlink_to(tmp_path / "private")
    with pytest.raises(KanasegError, match=r"sys\.dic"):
        put(tmp_path / "new", model)
    assert not (tmp_path / "new").exists()


def test_a_damaged_file_can_be_made_again_and_is_never_passed_as_whole(model):
    (model / "sys.dic").write_text("wor")
    put(model, words_tsv="more")
    with pytest.raises(KanasegError, match=r"sys\.dic"):
        manifest.checked(model, "sys.dic")
    put(model, sys_dic="words")
    assert manifest.checked(model, "sys.dic").read_text() == "words"


def test_two_changes_at_once_do_not_mix(model):
    with pytest.raises(KanasegError, match="another command"), staged(model):
        put(model, sys_dic="other words")
    assert manifest.checked(model, "sys.dic").read_text() == "other words"


def test_a_terminated_build_leaves_nothing(tiny_text, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    program = [Path(sys.executable).with_name("kanaseg-build-dict"), tiny_text, "-o", tmp_path / "model", "--base"]
    with subprocess.Popen(program, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        while process.poll() is None and not any(temporary.glob("*/*")):
            time.sleep(0.02)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert contents(tmp_path) == {"tmp": False}


@pytest.mark.parametrize("program", ["kanaseg-build-dict", "kanaseg-train-lm", "kanaseg-train-parser"])
def test_a_bad_output_is_refused_before_the_text_is_read(command, tmp_path, program):
    (tmp_path / "file").touch()
    for output in tmp_path / "file", tmp_path / "file" / "model", manifest.SHIPPED:
        (line,) = command(
            program, "missing.txt", "-o", output, "--base", manifest.SHIPPED, ok=False
        ).stderr.splitlines()
        assert str(output) in line
    assert contents(tmp_path) == {"file": b""}


def test_labels_are_not_saved_over_the_user_s_files(command, tiny_text, tmp_path):
    (tmp_path / "sources.json").write_text("mine")
    done = command("kanaseg-build-dict", tiny_text, "-o", tmp_path / "model", "--keep-labels", tmp_path, ok=False)
    assert "would be overwritten" in done.stderr
    assert contents(tmp_path) == {"sources.json": b"mine"}


def test_scores_are_recorded_only_in_a_model_that_is_named(command, tiny_dictionary, tmp_path):
    (tmp_path / "gold.conllu").write_text(GOLD, encoding="utf-8")
    done = command("kanaseg-eval", tmp_path / "gold.conllu", "--record", ok=False)
    assert "installed model" in done.stderr and not done.stdout
    copy = shutil.copytree(tiny_dictionary, tmp_path / "copy")
    command("kanaseg-eval", tmp_path / "gold.conllu", "--record", "-d", copy)
    assert manifest.read(copy)["scores"]["word_f1"] == {"gold": 100}
