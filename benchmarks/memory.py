"""Show how memory moves over many varied calls. Needs Linux.

    python benchmarks/memory.py kana.txt ordinary.txt

Each call gets the halves of two sentences, so hardly any text comes twice. Mapped pages are the model's files, which
processes share and the system can take back.
"""

import argparse
import random
import re
from pathlib import Path

from sample import add_sample_options, sample

import kanaseg
from kanaseg.errors import reported

CALLS = {
    "segment": 45,
    "analyze": 30,
    "phrases": 5,
    "lookup": 5,
    "to_kanji": 5,
    "to_kana": 5,
    "to_romaji": 4,
    "check": 1,
}


def megabytes(kind: str) -> int:
    return int(re.findall(rf"Rss{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_sample_options(parser, characters=5_000_000)
    parser.add_argument("--calls", type=int, default=1_000_000)
    args = parser.parse_args()
    with reported("memory.py"):
        lines, chance = sample(args), random.Random(0)
        before = megabytes("Anon")
        print(f"{'calls':>10}{'own, MB':>10}{'mapped, MB':>12}")
        for tenth in range(1, 11):
            for name in chance.choices([*CALLS], [*CALLS.values()], k=args.calls // 10):
                first, second = chance.choices(lines, k=2)
                getattr(kanaseg, name)(first[: len(first) // 2] + second[len(second) // 2 :])
            print(f"{tenth * args.calls // 10:10}{megabytes('Anon') - before:10}{megabytes('File'):12}", flush=True)


if __name__ == "__main__":
    main()
