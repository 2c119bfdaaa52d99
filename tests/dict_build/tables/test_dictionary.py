"""The dictionary and the readings, made from a few rows of each input."""

import lzma
import shutil

import pytest

import kanaseg
from kanaseg.dict_build import levels
from kanaseg.dict_build.tables import dictionary, readings
from kanaseg.model import files, staging

NOUN, VERB = "noun (common) (futsuumeishi)", "Godan verb with 'mu' ending"
INPUTS = {
    "lexicon/jmdict-readings.tsv.xz": [
        "seq|written|reading|written_priority|reading_priority|usually_kana|pos",
        f"1|学校|がっこう|ichi1|ichi1|0|{NOUN}",
        f"1|學校|がっこう||ichi1|0|{NOUN}",
        f"2|読む|よむ|ichi1|ichi1|0|{VERB}",
        "3|読める|よめる|ichi1|ichi1|0|Ichidan verb",
        f"4|公園先生|こうえんせんせ|||0|{NOUN}",
    ],
    "lexicon/jmdict-senses.tsv.xz": [
        "seq|only_for|pos|notes|glosses",
        f"1||{NOUN}|archaism|academy",
        f"1|学校,學校|{NOUN}||school",
        f"1|學校|{NOUN}||old school",
        f"2||{VERB}||to read",
        "3||Ichidan verb||to be legible",
        f"4||{NOUN}||a word made up",
    ],
    "lexicon/jlpt.tsv.xz": ["word|reading|level", "學校|がっこう|N3"],
    "lexicon/kanji-grades.tsv": ["kanji|grade", "学|1", "校|2"],
    "readings/children.tsv.xz": [],
    "readings/wikipedia.tsv.xz": ["今日は魚を見た|きょうはうおをみた"] * 20,
    "readings/tanaka.tsv.xz": ["本を読んだ|本(ほん) を 読む{読んだ}"],
}


@pytest.fixture(scope="module")
def segmenter(tiny_dictionary, tmp_path_factory):
    work = tmp_path_factory.mktemp("work")
    for name, rows in INPUTS.items():
        (path := work / name).parent.mkdir(exist_ok=True)
        data = "\n".join(rows).replace("|", "\t").encode()
        path.write_bytes(lzma.compress(data) if name.endswith(".xz") else data)
    shutil.copy(tiny_dictionary / "sys.dic", work / "lexicon/mozc.dic")  # any MeCab dictionary will do
    shutil.copytree(tiny_dictionary.with_name("labels"), work / "labels")
    model = shutil.copytree(tiny_dictionary, work / "model")
    for module in levels, dictionary, readings:
        module.make(work, work, model)
    with staging.staged(model, force=True) as (draft, _):  # which lists them in the manifest
        for name in files.LEVELS, files.DICTIONARY, files.READINGS:
            shutil.move(model / name, draft)
    return kanaseg.Segmenter(model)


def test_a_word_has_its_spellings_senses_and_level(segmenter):
    (word,) = segmenter.lookup("がっこう")
    assert (word.lemma, word.entry, word.glosses, word.level) == ("学校", 1, ("school", "academy"), "N3")
    assert [segmenter.to_kanji("がっこう", grade=grade) for grade in (1, 2)] == ["がっこう", "学校"]


def test_a_potential_verb_leads_to_the_plain_one_although_it_is_listed(segmenter):
    word = segmenter.lookup("本が読める")[-1]
    assert (word.entry, word.forms) == (2, ("potential",))


def test_readings_are_learned_from_word_lists_and_from_people(segmenter):
    assert segmenter.to_kana("公園先生") == "こうえんせんせ"
    assert segmenter.to_kana("今日は魚を見た") == "きょうはうおをみた"
