import pytest

from kanaseg.text import files


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("size", [1, 2, 5, 1000])
def test_lines_are_the_same_however_the_bytes_arrive(tmp_path, monkeypatch, encoding, size):
    monkeypatch.setattr(files, "_BLOCK", size)
    (tmp_path / "in.txt").write_bytes("ねこ\r\n\r\nいぬ\rとり\nうま\r".encode(encoding))
    lines = files.read_lines(tmp_path / "in.txt", encoding.removesuffix("-sig"))
    assert list(lines) == ["ねこ", "", "いぬ", "とり", "うま"]
