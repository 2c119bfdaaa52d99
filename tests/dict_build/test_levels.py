import json

import pytest

from kanaseg.dict_build import levels
from kanaseg.model import manifest


def test_the_easiest_level_of_each_form_is_kept(tmp_path):
    rows = ["word\treading\tlevel", "川/河\tかわ\tN5", "河\tかわ\tN2", "皮\tかわ\tN3", "パン\t（名）\tN4"]
    (tmp_path / "list.tsv").write_text("\n".join(rows), encoding="utf-8")
    levels.main([str(tmp_path / "list.tsv"), str(tmp_path / "model")])
    assert json.loads(manifest.checked(tmp_path / "model", "levels.json").read_bytes()) == {
        "spellings": {"N5": "川 河", "N4": "パン", "N3": "皮", "N2": "", "N1": ""},
        "readings": {"N5": "かわ", "N4": "ぱん", "N3": "", "N2": "", "N1": ""},
    }


@pytest.mark.parametrize(("text", "message"), [("word\n川,かわ,N5\n", "line 2"), ("", "has no words")])
def test_a_bad_list_makes_no_model(tmp_path, text, message):
    (tmp_path / "list.tsv").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match=message):
        levels.main([str(tmp_path / "list.tsv"), str(tmp_path / "model")])
    assert not (tmp_path / "model").exists()
