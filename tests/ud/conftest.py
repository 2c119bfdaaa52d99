import pytest

from kanaseg.formats.conllu import GoldSentence, GoldWord


@pytest.fixture
def gold():
    """Makes a sentence of `form/UPOS/head/deprel ...`."""

    def make(sentence):
        text, words = "", []
        for form, upos, head, deprel in (word.split("/") for word in sentence.split()):
            words.append(GoldWord(form, "", upos, "", int(head), deprel, {}, len(text), len(text := text + form)))
        return GoldSentence("1", text, tuple(words))

    return make
