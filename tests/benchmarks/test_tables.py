import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "tables.py"


@pytest.mark.parametrize(("table", "row"), [("paper", "| default | 1 / 0 (100.00) |"), ("parts", "default | 100.00 |")])
def test_the_tables_score_a_gold_file(tmp_path, table, row):
    rows = [
        f"{number}\t{word}\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        for number, word in enumerate(["ほん", "を", "よむ"], 1)
    ]
    (tmp_path / "gold.conllu").write_text("".join(rows), encoding="utf-8")
    assert row in subprocess.check_output([sys.executable, SCRIPT, table, tmp_path / "gold.conllu"], text=True)
