from itertools import product

import pytest

from kanaseg.dict_build.parser.cli import main
from kanaseg.formats import conllu

PEOPLE = ["私/PRON", "母/NOUN", "先生/NOUN", "学生/NOUN"]
ACTS = ["勉強", "料理", "掃除", "運動"]
# The same サ変可能 nouns are verbs in one pattern and nouns in the other. The third has a word that kanaseg splits.
PATTERNS = [
    "{}/3/nsubj は/ADP/1/case {}/VERB/0/root し/AUX/3/aux ます/AUX/3/aux 。/PUNCT/3/punct",
    "{}/5/nsubj は/ADP/1/case {}/NOUN/5/obj を/ADP/3/case 始める/VERB/0/root 。/PUNCT/5/punct",
    "{}/5/nsubj が/ADP/1/case 図書館/NOUN/5/obl で/ADP/3/case {}/VERB/0/root する/AUX/5/aux",
]


def _conllu(*sentences):
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, upos, head, deprel = word.split("/")
            lines.append(f"{number}\t{form}\t_\t{upos}\t_\t_\t{head}\t{deprel}\t_\tSpaceAfter=No")
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture
def write_treebank(tmp_path):
    """Writes sentences given as `form/UPOS/head/deprel ...`."""

    def write(*sentences):
        (tmp_path / "trees.conllu").write_text(_conllu(*sentences), encoding="utf-8")
        return tmp_path / "trees.conllu"

    return write


@pytest.fixture
def gold(write_treebank):
    return lambda sentence: next(conllu.read(write_treebank(sentence)))


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("treebank") / "tiny.conllu"
    sentences = [pattern.format(person, act) for pattern, person, act in product(PATTERNS, PEOPLE, ACTS)]
    path.write_text(_conllu(*sentences * 3), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def model(tmp_path_factory, treebank):
    """A model whose parser the real command trained on the tiny treebank."""
    folder = tmp_path_factory.mktemp("models") / "小さな model"
    main([str(treebank), "-o", str(folder), "--text", str(treebank), "--epochs", "20"])
    return folder
