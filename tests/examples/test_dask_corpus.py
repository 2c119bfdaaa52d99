import runpy
from pathlib import Path

from distributed import Client, LocalCluster

import kanaseg

EXAMPLE = Path(__file__).parents[2] / "examples" / "dask_corpus.py"


def test_a_cluster_gives_what_one_process_gives(tmp_path):
    lines = [f"ねこが{number}ひき、ねこ" if number % 7 else "" for number in range(300)]
    for name, part in ("a", lines[:200]), ("b", lines[200:]):
        (tmp_path / f"{name}.txt").write_text("\n".join(part) + "\n", encoding="utf-8-sig")
    cut_corpus = runpy.run_path(str(EXAMPLE))["cut_corpus"]
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        counts = cut_corpus(client, str(tmp_path / "*.txt"), tmp_path / "cut", blocksize="500B")
    parts = sorted((tmp_path / "cut").iterdir())
    assert len(parts) > 10
    written = "".join(part.read_text(encoding="utf-8") for part in parts)
    assert written.splitlines() == [" ".join(kanaseg.segment(line)) for line in lines]
    lemmas = [token.lemma for line in lines for token in kanaseg.analyze(line)]
    assert len(counts) == 10
    assert all(lemmas.count(lemma) == count for lemma, count in counts)
