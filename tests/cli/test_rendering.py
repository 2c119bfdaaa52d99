"""Every format, written from the shipped model's tokens and read back."""

import csv
import html
import io
import json
import re
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kanaseg import Segmenter, Word
from kanaseg.cli import rendering
from kanaseg.cli.inputs import Batch
from kanaseg.cli.rendering import Renderer
from kanaseg.formats import conllu

SEGMENTER = Segmenter()
AWKWARD = [*' \t\u3000\u2028\x85\x00,"|\\=_*#<>&。', "EOS", "ねこ", "が", "か\u3099", "走る", "ｶﾞ", "\\s"]
LINE = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=12)


def any_lines(test):
    test = example(lines=['やったね(> <),"a"', "", " # EOS\t|\\ ", "あめだ。かさをさす。 <script>"])(test)
    return settings(derandomize=True, max_examples=60, deadline=None)(
        given(lines=st.lists(LINE.map("".join), max_size=3))(test)
    )


def write(name, lines, **options):
    renderer, file = Renderer(SEGMENTER, name, **options), io.StringIO()
    renderer.write([renderer.render(Batch(1, lines))], file)
    return file.getvalue()


@any_lines
def test_wakati(lines):
    assert [line.split() for line in write("wakati", lines).splitlines()] == list(map(SEGMENTER.segment, lines))


@any_lines
def test_phrases(lines):
    assert [line.split() for line in write("phrases", lines).splitlines()] == list(map(SEGMENTER.phrases, lines))


@any_lines
def test_mecab(lines):
    rows = iter(write("mecab", lines).splitlines())
    for line in lines:
        for token in SEGMENTER.analyze(line):
            surface, features = next(rows).split("\t")
            (fields,) = csv.reader([features])
            assert (surface, "-".join(field for field in fields[:4] if field != "*")) == (token.surface, token.tag)
            assert fields[6:9] == [token.lemma, token.lemma_reading, token.kanji]
            assert len(fields) == 12
        assert next(rows) == "EOS"
    assert not list(rows)


@any_lines
def test_json(lines):
    records = [json.loads(line) for line in write("json", lines).splitlines()]
    assert [record["text"] for record in records] == lines
    for record in records:
        tokens = SEGMENTER.analyze(record["text"])
        for found, token in zip(record["tokens"], tokens, strict=True):
            confidence = pytest.approx(token.confidence, abs=1e-3)
            assert found == {**token._asdict(), "alternatives": list(token.alternatives), "confidence": confidence}


@any_lines
def test_conllu(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "written.conllu"
    text = write("conllu", lines)
    path.write_bytes(text.encode())
    assert unicodedata.is_normalized("NFC", text)
    words = [(lines[int(s.id.split("-")[0]) - 1], word) for s in conllu.read(path) for word in s.words]
    typed = [line[slice(*map(int, word.misc["TokenRange"].split(":")))] for line, word in words]
    assert typed == [word for line in lines for word in SEGMENTER.segment(line)]
    assert [word.form for _, word in words] == [unicodedata.normalize("NFC", form) for form in typed]


def test_conllu_keeps_spaces_and_labels_phrases(tmp_path):
    path = tmp_path / "written.conllu"
    path.write_bytes(write("conllu", ["\t雨が\u3000 降る。 |"]).encode())
    words = [word for sentence in conllu.read(path) for word in sentence.words]
    assert [word.misc["BunsetuBILabel"] for word in words[:4]] == ["B", "I", "B", "I"]
    assert (words[0].misc["SpacesBefore"], words[0].misc["SpaceAfter"]) == ("\t", "No")
    assert (words[1].misc["SpacesAfter"], words[-1].misc["Kanji"]) == ("\u3000 ", "|")


def test_kanji_and_corrected_keep_the_spaces():
    assert write("kanji", [" がっこうへ\tいきます ", ""]) == " 学校へ\t行きます \n\n"
    assert write("corrected", [" わたしわがくせいです。\tはい ", ""]) == " わたしはがくせいです。\tはい \n\n"


@pytest.mark.parametrize("name", ["mecab", "conllu"])
def test_a_long_line_is_written_like_a_short_one(name, monkeypatch):
    lines = ["あめがふる。 かさをさします。"]
    expected = write(name, lines)
    monkeypatch.setattr(rendering, "_LONG", 3)
    assert write(name, lines) == expected


def test_json_of_a_long_line(monkeypatch):
    monkeypatch.setattr(rendering, "_LONG", 3)
    text = "あめがふる。かさをさす。"
    assert [token["surface"] for token in json.loads(write("json", [text]))["tokens"]] == SEGMENTER.segment(text)


def test_alternatives():
    text = "ここではきものをぬぐ"
    first, second = SEGMENTER.nbest(text, 2)
    assert write("wakati", [text, ""], cuts=2).split("\n") == [
        " ".join(first.words),
        " ".join(second.words),
        "",
        "",
        "",
    ]
    assert write("mecab", [text], cuts=2).count("EOS\n") == 2
    cuts = json.loads(write("json", [text], cuts=2))["cuts"]
    assert [cut["probability"] for cut in cuts] == [first.probability, second.probability]


def test_alternatives_are_written_a_cut_at_a_time():
    pieces = list(Renderer(SEGMENTER, "json", cuts=8).render(Batch(1, ["にわにはにわとりがいる"])))
    assert len(json.loads("".join(pieces))["cuts"]) == 8
    assert max(piece.count("probability") for piece in pieces) == 1


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("kanji", {"grade": 1}, "山でてがみをよむ。"),
        ("kana", {}, "やまでてがみをよむ。"),
        ("romaji", {}, "yama de tegami o yomu."),
        ("ruby", {}, "<ruby>山<rt>やま</rt></ruby>でてがみをよむ。"),
    ],
)
def test_conversions(name, options, expected):
    assert write(name, ["山でてがみをよむ。", ""], options=options) == expected + "\n\n"


@any_lines
def test_ruby_holds_the_text_as_text(lines):
    for line, markup in zip(lines, write("ruby", lines).split("\n"), strict=False):
        escaped = re.sub("<rt>[^<]*</rt>|</?ruby>", "", markup)
        assert escaped == html.escape(line)


def test_words():
    rows = [row.split("\t") for row in write("words", ["みずをのまなかった。"]).split("\n")]
    assert rows[2][:5] == ["のまなかった", "飲む", "のむ", "N5", "negative, past"] and "drink" in rows[2][5]
    assert [len(row) for row in rows] == [6, 6, 6, 6, 1, 1]
    word = json.loads(write("words-json", ["みずをのまなかった。"]))["words"][2]
    assert (tuple(word), word["lemma"], word["tokens"][0]["surface"]) == (Word._fields, "飲む", "のま")


def test_a_word_that_a_line_break_divides_is_not_corrected():
    assert write("corrected", ["あしたはがっこ", "うへいきます。"]) == "あしたはがっこ\nうへいきます。\n"
