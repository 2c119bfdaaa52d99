import shutil

import kanaseg
from kanaseg import Segmenter
from kanaseg.model import manifest
from kanaseg.rerank.methods import METHODS


def test_a_tiny_corpus_trains_every_model(command, tiny_dictionary, tiny_labels, tmp_path):
    model = shutil.copytree(tiny_dictionary, tmp_path / "model")
    (tmp_path / "model.checkpoints").mkdir()
    (tmp_path / "model.checkpoints" / "notes.txt").write_text("mine")
    report = command(
        "kanaseg-train-lm", tiny_labels, "-o", model, "--hidden", 30, "--epochs", 12, "--rate", 0.02
    ).stdout
    assert report.count("forward perplexity") == report.count("backward perplexity") == 4
    assert "ngrams\tpercent seen 100.0" in report
    scores = manifest.read(model)["scores"]["word.onnx"]
    assert scores["forward_perplexity"] < 4 and scores["backward_perplexity"] < 4  # guessing by frequency gives over 25
    for method in METHODS:
        assert (
            Segmenter(model, method, nbest=2).segment("せんせいはきょうほんをよんだ。")
            == "せんせい は きょう ほん を よん だ 。".split()
        )
    lemmas = [
        Segmenter(model).analyze(f"わたしはきょう{words}きました。")[-4].lemma for words in ("ふくを", "こうえんに")
    ]
    assert lemmas == ["着る", "来る"]
    assert [path.name for path in (tmp_path / "model.checkpoints").iterdir()] == ["notes.txt"]
    for program in "kanaseg-build-dict", "kanaseg-train-lm":
        assert "destroy headword.onnx, ngrams.npy" in command(program, tiny_labels, "-o", model, ok=False).stderr


def test_the_shipped_model_adapts_to_text_and_corrected_conllu(command, tmp_path):
    (tmp_path / "text").mkdir()
    lines = [
        f"{who}は{what}。" for who in ("彼", "客", "母", "私") for what in ("ここで履物を脱ぐ", "ニコハトヤへ行く")
    ]
    (tmp_path / "text" / "inn.txt").write_text("\n".join(lines * 10), encoding="utf-8")
    words = [
        ("ののは", "野々葉", "名詞-固有名詞-人名-名"),
        ("が", "が", "助詞-格助詞"),
        ("き", "来る", "動詞-非自立可能"),
        ("た", "た", "助動詞"),
    ]
    rows = [
        f"{n}\t{form}\t{lemma}\t_\t{tag}\t_\t_\t_\t_\tSpaceAfter=No\n" for n, (form, lemma, tag) in enumerate(words, 1)
    ]
    (tmp_path / "text" / "fixed.conllu").write_text("\n".join(["".join(rows)] * 5), encoding="utf-8")
    command("kanaseg-build-dict", tmp_path / "text", "-o", tmp_path / "model", "--base")
    command("kanaseg-train-lm", tmp_path / "text", "-o", tmp_path / "model", "--base")

    adapted = Segmenter(tmp_path / "model")
    for text, word in ("にこはとやへいく", "にこはとや"), ("ののはがきた", "ののは"):
        assert word in adapted.segment(text)
        assert word not in kanaseg.segment(text)
    assert "はきもの" in adapted.segment("きゃくはここではきものをぬぐ。")
    assert adapted.analyze("ののはがきた")[0].lemma == "野々葉"
    other = "きのうはあめでしたが、友だちとコーヒーをのみにいきました。"
    assert [token[:4] for token in adapted.analyze(other)] == [token[:4] for token in kanaseg.analyze(other)]
    for name in "word.onnx", "headword.onnx", "ngrams.npy":
        assert manifest.checksum(tmp_path / "model" / name) != manifest.checksum(manifest.SHIPPED / name)


def test_a_base_must_match_the_dictionary(command, tiny_dictionary, tiny_labels):
    assert (
        "was not adapted from"
        in command("kanaseg-train-lm", tiny_labels, "-o", tiny_dictionary, "--base", ok=False).stderr
    )


def test_the_headword_model_needs_the_word_model(command, tiny_dictionary, tiny_labels):
    done = command("kanaseg-train-lm", tiny_labels, "-o", tiny_dictionary, "--unit", "headword", ok=False)
    assert "add --unit word" in done.stderr
