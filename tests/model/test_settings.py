import pytest

from kanaseg import ModelError, Segmenter
from kanaseg.model import manifest, settings
from kanaseg.model.model import load


@pytest.fixture
def model_with(tmp_path, linked_model):
    def make(**changes):
        settings.write(tmp_path, load(manifest.SHIPPED).settings._replace(**changes))
        (folder := tmp_path / "model").mkdir()
        return linked_model(folder, **{"settings.json": (tmp_path / "settings.json").read_bytes()})

    return make


def test_a_model_is_searched_and_weighed_by_its_own_settings(model_with):
    shipped = load(manifest.SHIPPED).settings
    flat = settings.ConfidenceWeights(0, 0, 0, 0, 0, 0, 0, temperature=1)
    segmenter = Segmenter(model=model_with(confidence=flat, search=shipped.search._replace(most=3)))
    assert {token.confidence for token in segmenter.analyze("ここではきものをぬぐ")} == {0.5}
    assert segmenter.analyser.search.widths.most == 3


def test_a_template_that_this_release_lacks_is_refused(model_with):
    with pytest.raises(ModelError, match="unknown field 'colour 0'; upgrade"):
        Segmenter(model=model_with(templates=["symbol 0, colour 0"]))
