"""Time whole commands on a text file of your choice: start-up, scaling, -j 2, the builder and the trainer.

    python benchmarks/commands.py kana.txt
    python benchmarks/commands.py readings.tsv --column 2 --corpus ordinary.txt

Times are by the wall clock, so use a quiet machine. Memory is the peak of the largest process. Needs a Unix.
"""

import argparse
import subprocess
import sys
import sysconfig
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from sample import add_sample_options, sample

from kanaseg.errors import KanasegError, reported
from kanaseg.text.files import read_lines

# A child's peak memory starts at its parent's, so each command is run from a small process of its own.
_STOPWATCH = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(label: str, program: str, *args: object) -> float:
    command = [sys.executable, "-c", _STOPWATCH, Path(sysconfig.get_path("scripts"), program), *args]
    status, seconds, peak = map(float, subprocess.check_output(list(map(str, command))).split())
    if status:
        raise KanasegError(f"{program} failed with status {status:.0f}")
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{label:40}{seconds:9.2f} s{megabytes:8.0f} MB", flush=True)
    return seconds


def write(path: Path, lines: list[str], characters: int, end: str = "\n") -> Path:
    """A file of that many characters, going round the lines again if there are too few."""
    with path.open("w", encoding="utf-8") as file:
        for line in cycle(lines):
            file.write(line + end)
            if (characters := characters - len(line)) <= 0:
                break
    return path


def time_segmenting(lines: list[str], characters: int, folder: Path) -> None:
    text = folder / "text.txt"
    for _ in range(3):
        timed("start-up and one line", "kanaseg", write(text, lines, 1))
    for shape, end in ("one line", ""), ("lines", "\n"):
        small, large = (
            timed(f"{size:,} characters in {shape}", "kanaseg", write(text, lines, size, end))
            for size in (characters // 10, characters)
        )
        print(f"  ten times the input takes {large / small:.1f} times as long")
    parallel = timed(f"{characters:,} characters, -j 2", "kanaseg", "-j", 2, text)
    print(f"  two processes are {large / parallel:.2f} times as fast")


def time_training(corpus: Path, model: Path) -> None:
    size = sum(map(len, read_lines(corpus)))
    timed(f"builder, {size:,} characters", "kanaseg-build-dict", corpus, "-o", model)
    timed(
        "trainer, one pass of the word model", "kanaseg-train-lm", corpus, "-o", model, "--unit", "word", "--epochs", 1
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_sample_options(parser, characters=10_000_000)
    parser.add_argument("--corpus", type=Path, help="ordinary kanji-kana text: also time the builder and the trainer")
    args = parser.parse_args()
    with reported("commands.py"), TemporaryDirectory() as scratch:
        time_segmenting(sample(args), args.characters, Path(scratch))
        if args.corpus:
            time_training(args.corpus, Path(scratch, "model"))


if __name__ == "__main__":
    main()
