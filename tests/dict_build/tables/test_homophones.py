import lzma
import shutil

import numpy as np
import pytest

from kanaseg.annotate.homophones import Homophones
from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.dictionary.entries import merge, special_entries
from kanaseg.dict_build.sysdic import SourceRow, write_matrix
from kanaseg.dict_build.tables import homophone_sources, homophones
from kanaseg.dict_build.tables.homophone_examples import Examples
from kanaseg.dict_build.tables.homophone_sources import log_ratios
from kanaseg.model import files, lexicon, staging
from kanaseg.model.model import Model
from kanaseg.search.paths import Step

LINES = ["橋を渡る", "箸を洗う"] * 20 + ["橋が見える"] * 10 + ["私の袋"]
ABOUT = {"sources": {}, "scores": {}}


def spelt(folder, *texts):
    """Each text, whose words are spaced, in its usual spelling."""
    staging.write(folder, ABOUT)
    model = Model(folder)
    numbers = {entry.reading: n for n, entry in enumerate(model.lexicon.entries()) if entry.kind == lexicon.KNOWN}
    paths = ([Step(w, w, 0, 0, 0, numbers[w], lexicon.KNOWN, 0, 0, 1, 0, "") for w in text.split()] for text in texts)
    return ["".join(word[4] for word in Homophones(model).choose([path]).words) for path in paths]


def labelled(folder, lines):
    (folder / "text.txt").write_text("\n".join(lines), encoding="utf-8")
    return open_corpus([folder / "text.txt"], folder / "labels")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A lexicon with no LSTMs, before and after it gets collocations."""
    folder = tmp_path_factory.mktemp("homophones")
    corpus = labelled(folder, LINES)
    entries = merge(dict(zip(corpus.forms, corpus.counts().tolist(), strict=True)))
    for name in "before", "lexicon":
        (folder / name).mkdir()
    lexicon.write(folder / "before", entries + special_entries(entries, spelling_model=False))
    staging.write(folder / "before", ABOUT)
    (folder / "lexicon" / "jmdict-readings.tsv.xz").write_bytes(lzma.compress("1\t箸の袋\tはしのふくろ\n".encode()))
    homophones.make(folder, folder, shutil.copytree(folder / "before", folder / "after"))
    return folder / "before", folder / "after"


def test_the_text_teaches_which_homophone_goes_with_a_verb(made):
    texts = "はし を わたる", "はし を あらう"
    assert [spelt(model, *texts) for model in made] == [["橋を渡る", "橋を洗う"], ["橋を渡る", "箸を洗う"]]


def test_a_dictionarys_phrase_counts_though_the_text_lacks_it(made):
    assert [spelt(model, "はし の ふくろ") for model in made] == [["橋の袋"], ["箸の袋"]]


def test_adapting_learns_one_corrected_sentence_and_keeps_the_rest(made, tmp_path):
    model = shutil.copytree(made[1], tmp_path / "model")
    assert spelt(model, "はし が みえる") == ["橋が見える"]
    homophones.adapt(labelled(tmp_path, ["箸が見える"]), model)
    assert spelt(model, "はし が みえる", "はし を わたる") == ["箸が見える", "橋を渡る"]


def test_adapting_to_a_text_without_homophones_changes_nothing(made, tmp_path):
    model = shutil.copytree(made[1], tmp_path / "model")
    staging.write(model, ABOUT)
    homophones.adapt(labelled(tmp_path, ["私の袋"]), model)
    assert (model / files.COLLOCATIONS).read_bytes() == (made[1] / files.COLLOCATIONS).read_bytes()


def test_a_run_repeats(made, tmp_path):
    model = shutil.copytree(made[0], tmp_path / "model")
    homophones.make(made[0].parent, made[0].parent, model)
    assert (model / files.COLLOCATIONS).read_bytes() == (made[1] / files.COLLOCATIONS).read_bytes()


def test_the_dev_set_trusts_evidence_as_far_as_it_is_right():
    answers = np.array([3] * 90 + [5] * 10, np.uint64)
    names = np.tile(np.array([3, 5], np.uint64), 100)
    dev = Examples(np.ones((100, 1), np.uint32), answers, np.full(100, 2), names, np.zeros(200, np.float32))
    right, wrong = (homophones.Weights(np.array([name], np.uint64), np.ones(1)) for name in (3, 5))
    assert homophones.mix([right], dev) == pytest.approx([np.log(9)], abs=0.2)
    assert homophones.mix([wrong], dev) < -1


def test_a_spelling_that_the_web_prefers_gains():
    words = [lexicon.Homophone("", "", "けいたい", "", kanji, kanji, "", 10.0) for kanji in ("携帯", "形態", "敬体")]
    common, rare, absent = log_ratios({("けいたい", "携帯"): 0.9, ("けいたい", "形態"): 0.1}, words)
    assert common > 0 > rare > absent > -3


def test_mozcs_chances_count_how_common_each_class_is(tmp_path, monkeypatch):
    write_matrix(tmp_path / "matrix", np.array([[0, 1099]] * 2))  # the second class follows a ninth as often
    rows = [SourceRow("はし", 0, 0, 0, "橋"), SourceRow("はし", 1, 1, 0, "箸")]
    monkeypatch.setattr(homophone_sources, "read_rows", lambda path: rows)
    chances = homophone_sources.mozc(tmp_path / "words", tmp_path / "matrix")
    assert chances == pytest.approx({("はし", "橋"): 0.9, ("はし", "箸"): 0.1}, abs=0.001)
