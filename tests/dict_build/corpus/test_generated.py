import itertools

import pytest

import kanaseg
from kanaseg.dict_build.corpus import generated
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.formats import conllu
from kanaseg.grammar.numbers import in_kanji

NUMBERS = [in_kanji(number) for number in [*range(2, 13), 20, 24, 38, 100]]
# Frames that the generator does not have, so the model must know the class and not the sentence.
CLASSES = {
    "counters": [f"数えたら{n}{counter}しかなかった。" for n, counter in itertools.product(NUMBERS, generated.COUNTED)],
    "dates": [f"試験が{in_kanji(m)}月{in_kanji(d)}日に決まった。" for m in range(1, 13) for d in range(2, 32)],
    "times": [f"バスは{in_kanji(h)}時{in_kanji(m)}分に出発する。" for h in range(2, 13) for m in range(1, 60, 3)],
}


@pytest.mark.parametrize("name", CLASSES)
def test_the_shipped_model_cuts_the_class_as_its_kanji_is_cut(name):
    labeller = Labeller()
    wanted = [[form.reading for form in labeller.label(sentence)] for sentence in CLASSES[name]]
    wrong = [words for words in wanted if kanaseg.segment("".join(words)) != words]
    assert len(wrong) <= 0.03 * len(wanted), wrong


def test_the_generated_file_is_conllu_with_every_blank_filled(tmp_path):
    generated.write(tmp_path / "generated.conllu", Labeller(), 200)
    sentences = list(conllu.read(tmp_path / "generated.conllu"))
    assert len(sentences) == 200
    assert not any("{" in sentence.text or "太郎" in sentence.text for sentence in sentences)
    assert any(word.tag == "名詞-固有名詞-人名-名" for sentence in sentences for word in sentence.words)
