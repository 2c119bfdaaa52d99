import json
import shutil

import pytest

from kanaseg import ModelError, Segmenter
from kanaseg.model import manifest, staging


@pytest.fixture
def copy(tmp_path):
    """The shipped model, in a folder whose name would trouble a shell or a row of CSV."""
    folder = tmp_path / "D:\\Shared Files (old), \"じしょ\" 'a'"
    shutil.copytree(manifest.SHIPPED, folder)
    yield folder
    shutil.rmtree(folder)


def test_any_folder_name_will_do(copy):
    assert [token.lemma for token in Segmenter(model=copy).analyze("べんきょする")] == ["勉強", "する"]


def test_the_n_grams_and_the_headword_model_are_optional(copy):
    with staging.staged(copy) as (draft, _):
        (draft / "ngrams.npy").unlink()
        (draft / "headword.onnx").unlink()
    tokens = Segmenter(model=copy).analyze("あたらしいきのうをついかする")
    assert [token.lemma for token in tokens] == ["新しい", "機能", "を", "追加", "する"]


def test_every_shipped_file_matches_its_checksum():
    about = manifest.read(manifest.SHIPPED)
    assert all(manifest.checked(manifest.SHIPPED, name).is_file() for name in about["files"])
    assert about["sources"]["dictionary"] and about["scores"]["word.onnx"]


@pytest.mark.parametrize("name", ["sys.dic", "matrix.bin", "words.tsv", "word.onnx", "ngrams.npy", "manifest.json"])
def test_a_damaged_file_is_refused_by_name(copy, name):
    Segmenter(model=copy)
    data = (copy / name).read_bytes()
    (copy / name).unlink()
    (copy / name).write_bytes(data[: len(data) // 2])
    with pytest.raises(ModelError, match=f"{name} is .*damaged; reinstall"):
        Segmenter(model=copy)


def test_a_newer_model_is_refused(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format": manifest.FORMAT + 1}))
    with pytest.raises(ModelError, match="upgrade kanaseg"):
        Segmenter(model=tmp_path)


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match=r"no manifest\.json"):
        Segmenter(model=tmp_path / "nowhere")
