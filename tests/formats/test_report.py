import io
import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kanaseg import Mistake, Segmenter
from kanaseg.checker.mistake import applied
from kanaseg.formats.report import Report, sheet_names
from kanaseg.formats.review import cells, review

SEGMENTER = Segmenter()
PIECES = ["わたしわ", "たべって", "べんきょ", "水", "2人", "。", " ", "\n", "\0", "<script>", '"&', "𠮷", "か\u3099"]


class Page(HTMLParser):
    """The elements of a page, and the pupils' paragraphs without the furigana."""

    def __init__(self, markup):
        super().__init__()
        self.open, self.elements, self.paragraphs = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "p" and self.open[-1][1] == "text":
            self.paragraphs.append("")
        if tag != "meta":
            self.open.append((tag, dict(attrs).get("class")))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        if {("div", "text"), ("p", None)} <= set(self.open) and ("rt", None) not in self.open:
            self.paragraphs[-1] += data


def write(texts, language="en", hints=False):
    file = io.StringIO()
    pupils = [(name, [review(SEGMENTER, text, language=language)]) for name, text in texts.items()]
    Report(language, hints).write_class(pupils, ["<img>.png is not text"], file, io.StringIO())
    return file.getvalue()


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8", exclude_characters="\r"), max_size=10).map("".join)
)
@example("</p><script>わたしわ\n\n がこうへ")
def test_the_page_holds_text_and_names_as_text(text):
    page = Page(write({"</title><script>": text}))
    assert not page.open and not {"script", "img"} & {tag for tag, _ in page.elements}
    pictures = {0x2400 + code: code for code in range(32)}
    shown, written = (
        [[*"".join(line.translate(pictures).split())] for line in lines]
        for lines in (page.paragraphs, text.split("\n"))
    )
    assert shown == written


def test_a_sheet_has_what_a_teacher_needs():
    markup = write({"Aiko": "わたしわ水をのみるました。"})
    page = Page(markup)
    assert page.paragraphs == ["わたしわ 水を のみるました。"]
    assert "動 飲む" in [attributes.get("data-note") for _, attributes in page.elements]
    assert [attributes["data-number"] for tag, attributes in page.elements if tag == "mark"] == ["1", "2"]
    assert all(mistake.message in markup for mistake in SEGMENTER.check("わたしわ水をのみるました。"))
    assert "<ruby>水<rt>みず</rt></ruby>" in markup and "edrdg.org" in markup
    assert "<li>飲む<small>のむ</small></li>" in markup.partition(">N5 ")[2].partition("</tr>")[0]


def test_the_summary_counts_times_and_pupils():
    markup = write(
        {"Aiko": "わたしわがくせいです。これわほんです。", "Ben": "わたしわまいにちべんきょします。", "Cho": "はい。"}
    )
    kinds, commonest = (
        re.sub("<[^>]*>", " ", table).split()[3:] for table in re.findall("(?s)<table.*?</table>", markup)[:2]
    )
    assert kinds == ["particle", "3", "2", "missing", "long", "vowel", "1", "1"]
    assert commonest[:6] == ["わ", "→", "は", "particle", "3", "2"]


def test_hints_give_no_answer_anywhere():
    markup = write({"Ben": "べんきょします。"}, "ja", hints=True)
    assert "のばす おとが ない" in markup and "クラスの まとめ" in markup
    assert "べんきょう" not in markup and "勉強" not in markup


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([(2, 3, "が")], ["ねこ", "お", "いぬ"]),
        ([(2, 3, "")], ["ねこ", "お", "いぬ"]),
        ([(0, 3, "ねこが"), (3, 5, "います")], ["ねこお", "いぬ"]),
        ([(2, 3, "がこ")], ["ねこ", "おいぬ"]),
    ],
)
def test_cells_lie_in_the_text_as_it_was_written(changes, expected):
    text = "ねこおいぬ"
    mistakes = [Mistake(start, end, text[start:end], (new,), "particle", 1, "") for start, end, new in changes]
    found = cells(mistakes, SEGMENTER.lookup(applied(text, mistakes)))
    assert [text[cell.start : cell.end] for cell in found] == expected


def test_names_tell_the_files_apart():
    assert sheet_names(["class/Aiko.txt", "class/J. Ben.DOCX", "class/3.14"]) == ["Aiko", "J. Ben", "3.14"]
    assert sheet_names(["class/Aiko/essay.txt", "class/Akira/essay.txt"]) == ["Aiko/essay", "Akira/essay"]
