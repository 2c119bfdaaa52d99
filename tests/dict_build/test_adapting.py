import pytest

from kanaseg import Segmenter
from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.corpus.own_text import OwnLabeller
from kanaseg.formats import conllu
from kanaseg.grammar import tags
from kanaseg.model import files, manifest
from kanaseg.tokens import UserWord

NOUN, PARTICLE, VERB, ENDING = tags.PLAIN_NOUN, tags.CASE_PARTICLE, tags.MAIN_VERB, tags.AUXILIARY
CORRECTED = [
    [
        ("ののは", "野々葉", tags.GIVEN_NAME),
        ("が", "が", PARTICLE),
        ("き", "来る", tags.HELPER_VERB),
        ("た", "た", ENDING),
    ],
    [("さかな", "魚", NOUN), ("を", "を", PARTICLE), ("かっ", "飼う", VERB), ("た", "た", ENDING)],
    [("ほん", "本", NOUN), ("を", "を", PARTICLE), ("もふっ", "モフる", VERB), ("た", "た", ENDING)],
    [("ここ", "ここ", tags.PRONOUN), ("で", "で", PARTICLE), ("はきもの", "履物", NOUN)],
    [
        ("きょう", "今日", NOUN),
        ("もふりん", "もふりん", tags.NAME),
        ("が", "が", PARTICLE),
        ("いく", "行く", tags.HELPER_VERB),
    ],
]


@pytest.fixture
def corrected(tmp_path):
    rows = ([conllu.Columns(f, lemma, xpos=tag, misc={"SpaceAfter": "No"}) for f, lemma, tag in s] for s in CORRECTED)
    (tmp_path / "corrected.conllu").write_text("".join(map(conllu.block, rows)), encoding="utf-8")
    return tmp_path / "corrected.conllu"


def right(model):
    found = Segmenter(model).analyze_many("".join(form for form, *_ in words) for words in CORRECTED)
    return [
        [(t.surface, t.lemma) for t in tokens] == [w[:2] for w in words]
        for tokens, words in zip(found, CORRECTED, strict=True)
    ]


def test_both_commands_learn_corrected_sentences_and_report_held_out_scores(command, tiny_model, corrected, tmp_path):
    assert sum(right(tiny_model)) < 2
    for program, *options in ["kanaseg-build-dict"], ["kanaseg-train-lm", "--unit", "word"]:
        before, after, *_ = command(
            program, corrected, "-o", tmp_path / "own", "--base", tiny_model, *options
        ).stdout.splitlines()
        assert before.startswith("before\theld-out sentences 1\tword F1 ") and after.startswith("after\t")
        assert all(right(tmp_path / "own"))
    own, base = (manifest.read(model)["files"] for model in (tmp_path / "own", tiny_model))
    assert own["word.onnx"] != base["word.onnx"] and own[files.MISSPELLINGS] == base[files.MISSPELLINGS]


def test_a_large_text_raises_the_held_out_scores(command, tiny_model, tmp_path):
    lines = [f"{number}人はニコハトヤで履物を脱ぐ。" for number in range(1000, 1600)]
    (tmp_path / "inn.txt").write_text("\n".join(lines), encoding="utf-8")
    report = command("kanaseg-build-dict", tmp_path / "inn.txt", "-o", tmp_path / "own", "--base", tiny_model).stdout
    before, after = (float(line.split("\t")[2].split()[-1]) for line in report.splitlines())
    assert before < after - 5


def test_a_word_list_is_enough(command, tiny_model, tmp_path):
    (tmp_path / "words.csv").write_text("もふる,動詞,モフる\nれいぞうこ,名詞,冷蔵庫", encoding="utf-8")
    command("kanaseg-build-dict", "--words", tmp_path / "words.csv", "-o", tmp_path / "own", "--base", tiny_model)
    tokens = Segmenter(tmp_path / "own").analyze("れいぞうこでもふった")
    assert [token.lemma for token in tokens] == ["冷蔵庫", "で", "モフる", "た"]


def test_corrected_headwords_choose_the_word_and_its_inflection(corrected, tmp_path):
    corpus = open_corpus([corrected], tmp_path / "labels", labeller=OwnLabeller(0, manifest.SHIPPED, []))
    forms = {form.reading: form for form in corpus.forms}
    assert forms["かっ"][:5] == ("飼っ", "かっ", VERB, "五段-ワア行;連用形-促音便", "飼う")
    assert forms["もふっ"][:5] == ("モフっ", "もふっ", VERB, "五段-ラ行;連用形-促音便", "モフる")


@pytest.mark.parametrize(
    ("text", "listed", "word"),
    [
        ("猫のもふりんが魚を食べた。", [UserWord("もふりん")], ("もふりん", "もふりん")),
        ("野々葉が本を読んだ。", [UserWord("ののは", tags.GIVEN_NAME, "野々葉")], ("野々葉", "ののは")),
        ("ぽぽみんさんが本を読んだ。", [], ("ぽぽみん", "ぽぽみん")),
    ],
)
def test_ordinary_text_keeps_listed_words_and_names_in_kana(text, listed, word):
    assert word in [form[:2] for form in OwnLabeller(0, manifest.SHIPPED, listed).label(text)]
