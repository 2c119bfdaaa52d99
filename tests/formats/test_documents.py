import io
import sys
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from kanaseg.errors import KanasegError
from kanaseg.formats import documents

RUBY = f"""<w:r {nsdecls("w")}><w:ruby><w:rt><w:r><w:t>やま</w:t></w:r></w:rt>
<w:rubyBase><w:r><w:t>山</w:t></w:r></w:rubyBase></w:ruby></w:r>"""
TRACKED = f"""<w:ins {nsdecls("w")}><w:r><w:t>へ</w:t></w:r></w:ins>"""
DELETED = f"""<w:del {nsdecls("w")}><w:r><w:delText>え</w:delText></w:r></w:del>"""


@pytest.fixture
def essay():
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("たかい")
    paragraph._p.extend(map(parse_xml, [RUBY, DELETED, TRACKED]))
    paragraph.add_run("\tいく\nよ")
    document.add_paragraph()
    document.add_table(1, 1).cell(0, 0).text = "ひょう"
    document.save(file)
    return file


def test_a_word_file_gives_what_word_shows(essay):
    assert documents.word_text("a.docx", essay) == "たかい山へ\tいく\nよ\n\nひょう"


def test_a_word_file_may_not_unpack_past_the_limit(essay):
    with zipfile.ZipFile(essay, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/media/large.bmp", bytes(3_000_000))
    with pytest.raises(documents.TooLarge, match=r"a\.docx unpacks to more than 2 MB"):
        documents.word_text("a.docx", essay, 2_000_000)


def test_trouble_with_a_word_file_is_named(essay, monkeypatch):
    with pytest.raises(KanasegError, match=r"a\.docx is damaged"):
        documents.word_text("a.docx", io.BytesIO(essay.getvalue()[:2000]))
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.raises(KanasegError, match=r"kanaseg\[docx\]"):
        documents.word_text("a.docx", essay)


@pytest.mark.parametrize("head", [b"\xff\xd8\xff\xe0\0\x10JFIF", b"%PDF-1.7\n", b"{\\rtf1", b"\xd0\xcf\x11\xe0\0"])
def test_other_files_are_not_text(head):
    with pytest.raises(KanasegError, match="essay is not text"):
        documents.require_text("essay", head, "utf-8")


@pytest.mark.parametrize(
    "head", [b"", b"a\0b", "ねこ".encode()[:-1], "ねこ\n".encode("utf-16"), "ねこ".encode("cp932")]
)
def test_text_in_any_encoding_is_text(head):
    assert documents.require_text("essay", head, "utf-8") is None
