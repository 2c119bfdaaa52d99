import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc
from spacy.training import Example

from kanaseg.errors import KanasegError
from kanaseg.grammar.pos import UNIVERSAL
from kanaseg.segmenter import Segmenter
from kanaseg.ud import load_spacy, trees
from kanaseg.ud.pipeline import for_segmenter

TEXTS = ["わたしはべんきょうします。", "", "ははがとしょかんでりょうりする", " あめだ。\n\nかさを さす。 ", "\n"]


@pytest.fixture(scope="module")
def nlp():
    return load_spacy()


def rows(doc):
    return [
        (t.text_with_ws, t.tag_, t.pos_, t.lemma_, t.norm_, str(t.morph), t.head.i, t.dep_, t._.bunsetu_bi_label)
        for t in doc
    ]


def check(doc, text):
    assert doc.text == text
    for sentence in doc.sents:
        assert [word.dep_ for word in sentence if word.head == word] == ["ROOT"]
        assert len(list(sentence.root.subtree)) == len(sentence)
    for word in doc:
        assert word.dep_ and "as_" not in word.dep_
        assert word.pos_ == "SPACE" if word.is_space else word.pos_ in UNIVERSAL


def test_tokens_carry_ginzas_fields(nlp):
    word = nlp("わたしはべんきょうします。")[3]
    assert (word.text, word.tag_, word.lemma_, word.head.text) == ("し", "動詞-非自立可能", "する", "べんきょう")
    assert word.morph.to_dict() == {"Inflection": "サ行変格;連用形-一般", "Reading": "シ"}


def test_tokens_carry_phrase_labels(nlp):
    assert "".join(word._.bunsetu_bi_label for word in nlp("ははがいえでりょうりする")) == "BIBIBI"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*"あねこがは。「」 \n\u3000=|,_\0", "としょかん"]) | st.characters(codec="utf-8")))
@example(["ねむい(\uffe3o\uffe3)"])
@example(["あめだ。\n\nかさをさす。"])
def test_any_text_comes_back_with_a_tree_for_each_sentence(nlp, parts):
    check(nlp(text := "".join(parts)), text)


def test_a_long_text_is_one_doc(nlp):
    doc = nlp(text := "そらがあおい。" * 3000)
    check(doc, text)
    assert len(list(doc.sents)) == 3000


@pytest.mark.parametrize(
    "text", ["「ひがし・にし」というほんだった。", "あめだ。\nかさをさす。", "ねこといぬと" * 400], ids=len
)
def test_one_sentence_gives_one_root(text):
    doc = load_spacy(one_sentence=True)(text)
    check(doc, text)
    assert len(list(doc.sents)) == 1
    assert [len(found) for found in trees([text], Segmenter(), one_sentence=True)] == [1]


def test_trees_and_docs_agree(nlp):
    for doc, found in zip(nlp.pipe(TEXTS), trees(TEXTS, Segmenter()), strict=True):
        words = [(word.idx, word.text, word.pos_, word.dep_.lower()) for word in doc if not word.is_space]
        assert words == [(token.start, token.surface, token.pos, dep) for tree in found for token, _, dep in tree]


def test_pipe_takes_all_that_spacys_does(nlp):
    expected = [rows(nlp(text)) for text in TEXTS]
    mixed = [nlp.make_doc(text) if i == 2 else text for i, text in enumerate(TEXTS)]
    assert [rows(doc) for doc in nlp.pipe(iter(mixed))] == expected
    assert [(rows(doc), n) for doc, n in nlp.pipe([(text, 7) for text in TEXTS], as_tuples=True)] == [
        (doc, 7) for doc in expected
    ]


def test_trees_are_lazy():
    texts = iter(["ねこだ"] * 100_000)
    next(trees(texts, Segmenter()))
    assert len(list(texts)) > 90_000


def test_processes_threads_and_pickles_give_the_same(nlp):
    expected = [rows(nlp(text)) for text in TEXTS]
    assert [rows(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected
    assert [rows(doc) for doc in pickle.loads(pickle.dumps(nlp)).pipe(TEXTS)] == expected
    assert [rows(pickle.loads(pickle.dumps(nlp(text)))) for text in TEXTS] == expected
    with ThreadPoolExecutor(8) as pool:
        assert [rows(doc) for doc in pool.map(nlp, TEXTS * 8)] == expected * 8


def test_a_saved_pipeline_loads_with_its_settings_where_kanaseg_was_not_imported(tmp_path):
    nlp, text = load_spacy(words=["ぽにゃらた"]), "ぽにゃらたはりょうりします。"
    nlp.to_disk(tmp_path)
    script = f"import spacy; print(ascii([(t.text, t.dep_) for t in spacy.load({str(tmp_path)!a})({text!a})]))"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert nlp(text)[0].text == "ぽにゃらた"
    assert printed.strip() == ascii([(word.text, word.dep_) for word in nlp(text)])


def test_displacy_draws_the_tree(nlp):
    svg = displacy.render(nlp("わたしはべんきょうします。"), jupyter=False)
    assert "べんきょう" in svg
    assert "nsubj" in svg


def test_the_tokenizer_works_in_a_users_config(nlp):
    config = spacy.util.load_config_from_str(
        '[nlp]\nlang = "ja"\n[nlp.tokenizer]\n@tokenizers = "kanaseg.Tokenizer.v1"'
    )
    own = spacy.blank("ja", config=config)
    own.add_pipe("entity_ruler").add_patterns([{"label": "ANIMAL", "pattern": [{"LEMMA": "猫"}]}])
    assert [entity.text for entity in own("ねこがさかなをたべた").ents] == ["ねこ"]


def test_what_spacy_cannot_parse_is_refused_in_a_line(nlp):
    with pytest.raises(KanasegError, match="surrogate at offset 2"):
        nlp("ねこ\ud800")
    with pytest.raises(KanasegError, match="has no tag"):
        nlp(Doc(nlp.vocab, ["ねこ"]))


def test_evaluate_scores_words_and_trees(nlp):
    right = nlp(text := "わたしはべんきょうします。")
    wrong = right.copy()
    wrong[0].dep_ = "obj"
    scores = [nlp.evaluate([Example(nlp.make_doc(text), gold)]) for gold in (right, wrong)]
    assert [(s["token_f"], s["pos_acc"], s["dep_uas"]) for s in scores] == [(1, 1, 1)] * 2
    assert scores[1]["dep_las"] < scores[0]["dep_las"] == 1


def test_the_labels_are_the_relations_that_docs_get(nlp):
    labels = nlp.get_pipe("parser").labels
    assert {word.dep_ for doc in nlp.pipe(TEXTS) for word in doc} <= set(labels)
    assert not [label for label in labels if "as_" in label]


def test_numerals_are_like_numbers_in_a_saved_pipeline_too(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for own in nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert all(own.vocab[word].like_num for word in ["三百", "３００", "1,000", "さんびゃく"])
        assert not any(own.vocab[word].like_num for word in ["一緒", "さん", "ごぜん"])


def test_a_long_line_has_the_segmenters_sentences():
    segmenter, text = Segmenter(), "ねこといぬと" * 400 + "。あめだ。"
    starts = [tokens[0].start for tokens in segmenter.sentences(text)]
    assert [tree[0].token.start for tree in next(trees([text], segmenter))] == starts
    assert [sentence.start_char for sentence in for_segmenter(segmenter)(text).sents] == starts


def test_a_segmenters_pipeline_has_its_words():
    assert for_segmenter(Segmenter(words=["ぽにゃらた"]))("ぽにゃらたはりょうりします。")[0].text == "ぽにゃらた"


def test_a_pipeline_saved_by_the_first_release_gives_what_it_gave_then():
    nlp = spacy.load(Path(__file__).with_name("saved-pipeline"))
    found = " ".join(f"{t.text}/{t.lemma_}/{t.pos_}/{t.head.i}/{t.dep_}" for t in nlp("ぽにゃらたはほんをよみます。"))
    assert found == (
        "ぽにゃらた/ぽにゃらた/PROPN/4/nsubj は/は/ADP/0/case ほん/本/NOUN/4/obj を/を/ADP/2/case "
        "よみ/読む/VERB/4/ROOT ます/ます/AUX/4/aux 。/。/PUNCT/4/punct"
    )
    assert len(list(nlp("あめだ。かさをさす。").sents)) == 1


@pytest.mark.parametrize(
    ("setting", "text"), [("wrapped", "ねこがさか\nなをたべた。"), ("romaji", "Neko ga sakana o tabeta.")]
)
def test_other_ways_of_writing_are_parsed_and_saved(setting, text, tmp_path):
    load_spacy(**{setting: True}).to_disk(tmp_path)
    doc = spacy.load(tmp_path)(text)
    check(doc, text)
    assert [(word.lemma_, word.dep_) for word in doc if word.pos_ == "NOUN"] == [("猫", "nsubj"), ("魚", "obj")]
