"""Cut a corpus into words on a Dask cluster, and count its headwords.

    python dask_corpus.py 'corpus/*.txt' cut [--scheduler ADDRESS]

Every worker needs kanaseg installed, and must see the input files and the output folder at the same paths.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import dask.bag
from distributed import Client

from kanaseg import Segmenter


def analyse(lines: Iterable[str], segmenter: Segmenter) -> list[tuple[str, list[str]]]:
    """One partition: each line as spaced words, and its headwords. A whole partition lets kanaseg batch."""
    return [
        (" ".join(token.surface for token in tokens), [token.lemma for token in tokens])
        for tokens in segmenter.analyze_many(lines)
    ]


def cut_corpus(client: Client, pattern: str, folder: Path, blocksize: str = "4MiB") -> list[tuple[str, int]]:
    """Write one numbered file for each partition, and return the ten commonest headwords."""
    lines = dask.bag.read_text(pattern, blocksize=blocksize, encoding="utf-8-sig")
    # A Segmenter travels as its settings, and each worker loads the model for itself.
    results = lines.map_partitions(analyse, Segmenter())
    folder.mkdir(parents=True)  # new, so that no file of an earlier run is overwritten or mixed in
    files = results.pluck(0).to_textfiles(str(folder.resolve() / "*.txt"), last_endline=True, compute=False)
    counts = results.pluck(1).flatten().frequencies().topk(10, key=1)
    return dask.compute(counts, files, scheduler=client)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", help="UTF-8 text files, as a quoted glob")
    parser.add_argument("folder", type=Path, help="a new folder for the output")
    parser.add_argument("--scheduler", help="the scheduler's address (default: a cluster on this machine)")
    args = parser.parse_args()
    if args.folder.exists():
        parser.error(f"{args.folder} exists; name a new folder")
    with Client(args.scheduler) if args.scheduler else Client(threads_per_worker=1, dashboard_address=None) as client:
        for headword, count in cut_corpus(client, args.pattern, args.folder):
            print(headword, count, sep="\t")


if __name__ == "__main__":
    main()
