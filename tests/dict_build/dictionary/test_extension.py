import shutil

import pytest

from kanaseg import Segmenter
from kanaseg.dict_build.corpus.unidic import unknown_form
from kanaseg.dict_build.dictionary import dictionary
from kanaseg.dict_build.dictionary.extension import extend
from kanaseg.grammar import tags
from kanaseg.model import files, manifest, staging

NAME, RIVAL = unknown_form("野々葉", tags.GIVEN_NAME, "ののは"), unknown_form("先制", tags.PLAIN_NOUN, "せんせい")


@pytest.fixture
def model(tiny_dictionary, tmp_path):
    return shutil.copytree(tiny_dictionary, tmp_path / "model")


def extended(model, added, withdrawn=()):
    extend(model, dictionary.read(model), added, withdrawn)
    staging.write(model, manifest.read(model))
    return lambda text: [(token.lemma, token.reading) for token in Segmenter(model).analyze(text)]


def test_only_the_changed_entries_change(model, tiny_dictionary):
    analyse = extended(model, {NAME: 50, RIVAL: 5000})
    assert analyse("ののははせんせい") == [("野々葉", "ののは"), ("は", "は"), ("先制", "せんせい")]
    assert analyse("先生") == [("先生", "せんせい")]
    old, new = ((folder / files.WORDS).read_text("utf-8").splitlines() for folder in (tiny_dictionary, model))
    changed = [line.split("\t")[0] for at, line in enumerate(new) if old[at : at + 1] != [line]]
    assert changed == ["せんせい", "ののは"] and len(new) == len(old) + 1
    old, new = ((folder / files.SYSTEM).read_bytes() for folder in (tiny_dictionary, model))
    assert 0 < sum(a != b for a, b in zip(old, new, strict=True)) < 20


def test_a_second_extension_keeps_the_first(model):
    extended(model, {NAME: 50})
    analyse = extended(model, {unknown_form("ノノハ", "no such tag", "ののは"): 1, RIVAL: 1})
    assert analyse("野々葉") == analyse("ののは") == [("野々葉", "ののは")]


def test_a_withdrawn_reading_is_never_given(model):
    wrong, right = (unknown_form("見積もり", tags.PLAIN_NOUN, reading) for reading in ("みつももり", "みつもり"))
    assert extended(model, {wrong: 50})("見積もり") == [("見積もり", "みつももり")]
    analyse = extended(model, {right: 1}, {("見積もり", "みつももり"), ("先生", "せんせい")})
    assert analyse("見積もり") == [("見積もり", "みつもり")]
    assert not {"先生", "見積もり"} & {
        lemma for text in ("みつももり", "せんせい", "せんせ") for lemma, _ in analyse(text)
    }
