import runpy
import sys
from pathlib import Path


def test_every_pupil_is_answered_in_both_lessons(tmp_path, monkeypatch, capsys):
    (tmp_path / "text.txt").write_bytes("わたしわがくせいです。\n".encode())
    main = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "classroom.py"))["main"]
    main.__globals__["PERIOD"] = 0.1
    monkeypatch.setattr(sys, "argv", ["classroom.py", str(tmp_path / "text.txt"), "--pupils", "2", "--turns", "2"])
    main()
    assert [row.split(" | ")[1] for row in capsys.readouterr().out.splitlines()[2:]] == ["4", "4"]
