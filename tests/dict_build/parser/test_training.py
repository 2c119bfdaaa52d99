import shutil

import numpy as np
import pytest
import spacy

from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.parser import vectors
from kanaseg.dict_build.parser.cli import main
from kanaseg.dict_build.parser.training import make
from kanaseg.dict_build.parser.treebank import in_kana
from kanaseg.errors import ModelError
from kanaseg.model import manifest
from kanaseg.segmenter import Segmenter
from kanaseg.ud import load_spacy, tables, trees

GOOD = "猫/NOUN/0/root だ/AUX/1/cop"


def parsed(model, text):
    ((tree,),) = trees([text], Segmenter(model))
    return " ".join(f"{token.surface}/{token.pos}/{head}/{dep}" for token, head, dep in tree)


@pytest.mark.parametrize(
    "expected",
    [
        "はは/NOUN/3/nsubj は/ADP/1/case そうじ/VERB/0/root し/AUX/3/aux ます/AUX/3/aux 。/PUNCT/3/punct",
        "母/NOUN/5/nsubj は/ADP/1/case 掃除/NOUN/5/obj を/ADP/3/case 始める/VERB/0/root 。/PUNCT/5/punct",
        "わたし/PRON/5/nsubj が/ADP/1/case としょかん/NOUN/5/obl で/ADP/3/case うんどう/VERB/0/root する/AUX/5/aux",
    ],
)
def test_the_parser_learns_trees_parts_of_speech_and_merging_in_both_spellings(model, expected):
    assert parsed(model, "".join(word.split("/")[0] for word in expected.split())) == expected


def test_the_manifest_has_sources_and_scores(model):
    record = manifest.read(model)
    assert record["sources"]["parser"]["treebanks"] == ["tiny.conllu"]
    assert record["scores"]["parser"]["dev LAS"] > 90


def test_the_tables_show_what_label_embedding_adds(model, treebank, tmp_path, capsys):
    main([str(treebank), "-o", str(tmp_path), "--base", str(model), "--no-label-embedding", "--epochs", "10"])
    capsys.readouterr()
    tables.main([str(treebank), f"on={model}", f"off={tmp_path}"])
    corpus, _, _, pos = (table.splitlines()[2:] for table in capsys.readouterr().out.strip().split("\n\n"))
    assert corpus[0].startswith("| 144 | 864 |")
    on, off, _ = (float(row.split("|")[-2]) for row in pos)
    assert on == 100
    assert off < 80  # two patterns of three have a VERB and an AUX that the table calls NOUN and VERB


def test_a_seed_repeats_a_run_and_patience_ends_it(model, treebank, write_treebank, tmp_path, capsys):
    dev = write_treebank("。/PUNCT/0/root")  # nothing to gain after the first epochs
    weights = []
    for folder in tmp_path / "a", tmp_path / "b":
        main([str(treebank), "-o", str(folder), "--base", str(model), "--dev", str(dev), "--patience", "1"])
        weights.append(manifest.read(folder)["files"]["parser/weights.npz"])
    assert weights[0] == weights[1]
    assert "epoch 4" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ([], "holds no sentence"),
        ([GOOD], "too few sentences"),
        ([GOOD, "猫/NOUN/_/_"], "no HEAD"),
        ([GOOD, "猫/名詞/0/root"], "not one of UD's"),
        ([GOOD, "猫/NOUN/0/root だ/AUX/0/root"], "exactly one root"),
        ([GOOD, "猫/NOUN/0/root だ/AUX/1/root"], "both HEAD 0 and DEPREL root"),
        ([GOOD, "猫/NOUN/0/root だ/AUX/2/cop"], "its own head"),
        ([GOOD, "猫/NOUN/0/root だ/AUX/3/cop よ/PART/2/mark"], "cycle"),
        (["猫/NOUN/3/nsubj 魚/NOUN/4/obj 見/VERB/4/advcl 買う/VERB/0/root"] * 3, "crossing arcs"),
    ],
)
def test_a_bad_treebank_gets_one_line_and_no_model(write_treebank, tmp_path, sentences, message):
    with pytest.raises(SystemExit, match=f"^kanaseg-train-parser: .*{message}.*$"):
        main([str(write_treebank(*sentences)), "-o", str(tmp_path / "model")])
    assert not (tmp_path / "model").exists()


def test_a_damaged_parser_is_refused_by_name(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / "parser" / "weights.npz").write_bytes(b"")
    with pytest.raises(ModelError, match=r"weights\.npz is missing or damaged"):
        load_spacy(copy)


def test_a_treebank_gets_corrected_readings(gold):
    sentence = in_kana(gold("私/PRON/3/nsubj は/ADP/1/case テレビ/NOUN/0/root"), Labeller())
    assert [sentence.text[word.start : word.end] for word in sentence.words] == ["わたし", "は", "てれび"]


def test_words_in_like_contexts_get_like_vectors(tmp_path):
    lines = [f"{animal}が庭を走る。" for animal in "犬猫"] + [f"毎朝{drink}を飲みます。" for drink in ("水", "牛乳")]
    (tmp_path / "text.txt").write_text("\n".join(sorted(lines * 20)), encoding="utf-8")
    headwords, table = vectors.learn(open_corpus([tmp_path / "text.txt"], tmp_path / "corpus"))
    dog, cat, water = (table[headwords.index(word) + 1] for word in "犬猫水")
    assert np.dot(dog, cat) > np.dot(dog, water)
    assert not table[0].any()


def test_a_saved_pipeline_and_a_live_segmenter_keep_their_own_parser(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    load_spacy(copy).to_disk(tmp_path / "saved")
    assert "acl" not in spacy.load(tmp_path / "saved").get_pipe("parser").labels  # the tiny treebank has none
    segmenter = Segmenter(copy)
    shutil.rmtree(copy / "parser")
    assert segmenter.parse("わたしがとしょかんでうんどうする")[2].text == "としょかん"


def test_the_recipes_stage_replaces_the_parser(model, treebank, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    (tmp_path / "treebank").mkdir()
    shutil.copy(treebank, tmp_path / "treebank" / "other.conllu")
    assert make(tmp_path, tmp_path, copy, epochs=5)["LAS"] > 50
    assert manifest.read(copy)["sources"]["parser"]["treebanks"] == ["other.conllu"]
    assert Segmenter(copy).parse("ねこだ")
