import docx
import pytest

from kanaseg.cli import inputs
from kanaseg.errors import KanasegError
from kanaseg.text import files


@pytest.mark.parametrize("size", [1, 1000])
def test_wrapped_records_are_paragraphs_that_know_their_lines(tmp_path, monkeypatch, size):
    monkeypatch.setattr(files, "_BLOCK", size)
    (tmp_path / "a").write_text("a\nb\n\n \nc\nd\ne")
    batches = list(inputs.batches([tmp_path / "a"] * 2, "utf-8", wrapped=True))
    records = [pair for batch in batches for pair in zip(batch.numbers(), batch.lines, strict=False)]
    assert records[:5] == [(1, "a\nb"), (3, ""), (4, " "), (5, "c\nd\ne"), (8, "a\nb")]
    assert batches[-1].before == 7


def test_a_folder_gives_its_text_and_word_files(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "b" / "essay.txt").write_bytes("いぬ".encode())
    (tmp_path / "~$a.docx").write_bytes(b"a lock")
    document = docx.Document()
    document.add_paragraph("ねこ")
    document.save(tmp_path / "a.DOCX")
    found, unread = inputs.find([tmp_path], "utf-8")
    assert ([batch.lines for batch in inputs.batches(found, "utf-8")], unread) == ([["ねこ"], ["いぬ"]], [])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(KanasegError, match="holds no text or Word file"):
        inputs.find([tmp_path], "utf-8")
