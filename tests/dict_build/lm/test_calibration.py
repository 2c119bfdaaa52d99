import shutil

import numpy as np
import pytest

from kanaseg import Segmenter
from kanaseg.dict_build.lm.calibration import Outcome, refit
from kanaseg.formats import conllu
from kanaseg.model import manifest, staging
from kanaseg.model.model import Model


@pytest.fixture
def refitted(tiny_model, tmp_path):
    """Refits a copy of the tiny model to sentences of `form` or `form>correct>kind`, and returns its folder."""

    def columns(form, correct="", kind=""):
        return conllu.Columns(form, misc={"Correct": correct, "Mistake": kind, "SpaceAfter": "No"})

    def run(*sentences):
        model = shutil.copytree(tiny_model, tmp_path / "model")
        blocks = (conllu.block(columns(*word.split(">")) for word in sentence.split()) for sentence in sentences)
        (tmp_path / "gold.conllu").write_text("".join(blocks), encoding="utf-8")
        refit(model, about := manifest.read(model), [[*conllu.read(tmp_path / "gold.conllu")]])
        staging.write(model, about)
        return model

    return run


@pytest.mark.parametrize(
    ("faults", "work", "kept"), [([50, 20], 9, True), ([10, 21], 9, False), ([50, 20], 10, False), ([78, 20], 9, False)]
)
def test_a_change_must_be_clearly_better_nowhere_worse_and_no_slower(faults, work, kept):
    assert Outcome(np.array(faults), np.array([work])).beats(Outcome(np.array([80, 20]), np.array([9]))) == kept


def test_confidence_falls_for_words_that_are_wrong(refitted, tiny_model):
    model = refitted(*["せんせい は ほん を よん だ", "ぺとろゔぃら は ほん を よん だ"] * 30)
    before, after = (Segmenter(folder).analyze("ぺとろゔぃらはほんをよんだ") for folder in (tiny_model, model))
    assert after[0].surface == "ぺとろ" and after[0].confidence < 0.7 < min(before[0].confidence, after[-1].confidence)
    assert Model(model).settings.rerank == Model(tiny_model).settings.rerank


def test_a_penalty_falls_until_a_common_mistake_is_found(refitted, tiny_model):
    model = refitted(*["ぼん>ほん>voicing-mark-added を よん だ"] * 1500)
    assert Model(model).settings.penalties["voicing-mark-added"] < 8
    before, after = (Segmenter(folder).analyze("ぼんをよんだ")[0] for folder in (tiny_model, model))
    assert (before.suggestion, after.suggestion) == (None, "ほん")
