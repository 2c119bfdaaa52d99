import json

import pytest

from kanaseg import KanasegError, ModelError, Segmenter
from kanaseg.model import manifest


def test_a_segmenter_keeps_the_model_that_it_opened(tmp_path, linked_model):
    segmenter = Segmenter(model=linked_model(tmp_path))
    for path in tmp_path.iterdir():
        path.unlink()
        path.write_text("rebuilt")
    assert segmenter.analyze("あたらしいきのうをついかする")[1].lemma == "機能"


def test_a_dicrc_cannot_name_another_file(tmp_path, linked_model):
    dicrc = (manifest.SHIPPED / "dicrc").read_bytes() + f"userdic = {tmp_path}/elsewhere.dic\n".encode()
    with pytest.raises(ModelError, match="dicrc has settings"):
        Segmenter(model=linked_model(tmp_path, dicrc=dicrc), spelling=False)


def test_a_manifest_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / manifest.NAME).write_text(json.dumps({"format": 1, "files": {"../x": ""}, "sources": {}, "scores": {}}))
    with pytest.raises(ModelError, match="outside its folder"):
        Segmenter(model=tmp_path)


def test_an_unreadable_network_is_named_in_one_line(tmp_path, linked_model):
    with pytest.raises(ModelError, match=r"\AONNX Runtime cannot read .*word\.onnx; .*\Z"):
        Segmenter(model=linked_model(tmp_path, **{"word.onnx": b"no graph"}))


def test_the_n_grams_work_without_the_lstms(tmp_path, linked_model):
    segmenter = Segmenter(model=linked_model(tmp_path, without=["word.onnx"]))
    assert min(token.confidence for token in segmenter.analyze("ここではきものをぬぐ")) < min(
        token.confidence for token in Segmenter(model=tmp_path, method="lattice").analyze("ここではきものをぬぐ")
    )


def test_the_api_names_no_option_of_the_command(tmp_path):
    (tmp_path / "words.csv").write_text("もふりん", encoding="cp932")
    with pytest.raises(KanasegError, match=r"save it as UTF-8$"):
        Segmenter(words=tmp_path / "words.csv")
