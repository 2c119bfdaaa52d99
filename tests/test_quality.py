"""The shipped model, on the sentences of quality.tsv."""

import random
from pathlib import Path

import pytest

import kanaseg
from kanaseg.dict_build.corpus import generated
from kanaseg.dict_build.corpus.labeller import Labeller

LINES = Path(__file__).with_name("quality.tsv").read_text("utf-8").splitlines()
ROWS = [[word.partition("/")[::2] for word in line.split("\t")] for line in LINES if not line.startswith("#")]


def text_of(row):
    return "".join(surface for surface, _ in row)


@pytest.mark.parametrize("row", ROWS, ids=text_of)
def test_cuts_and_headwords(row):
    tokens = kanaseg.analyze(text_of(row))
    assert [token.surface for token in tokens] == [surface for surface, _ in row]
    assert [lemma and token.lemma for token, (_, lemma) in zip(tokens, row, strict=True)] == [lemma for _, lemma in row]


def test_the_generated_training_text_holds_none_of_them():
    chance, labeller = random.Random(0), Labeller()
    sentences = {generated.sentence(chance).strip("。！") for _ in range(generated.SENTENCES)}
    sentences |= {"".join(form.reading for form in labeller.label(sentence)) for sentence in sentences}
    assert sentences.isdisjoint(text_of(row).strip("。") for row in ROWS)
