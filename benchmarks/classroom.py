"""How long pupils wait for kanaseg-serve. Each sends a composition every five seconds, as the live page does.

No composition is sent twice if TEXT is long enough, so no cache flatters the result.
"""

import argparse
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import chain, cycle, islice
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np

from kanaseg.cli.options import count
from kanaseg.errors import KanasegError, reported
from kanaseg.text.files import read_lines

SERVER = [sys.executable, "-c", "from kanaseg.cli.serve import main; main()", "--port", "0"]
LENGTH, PERIOD = 400, 5  # characters and seconds
BOOK = 300_000  # characters: nearly the most that the server takes


def send(port: int, text: str) -> HTTPConnection:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("POST", "/api/review", urlencode({"text": text}))
    return connection


def pupil(port: int, texts: list[str], start: float) -> list[float]:
    """Each wait counts from when the request was due, so a late answer also counts against the next."""
    waits = []
    for turn, text in enumerate(texts):
        due = start + turn * PERIOD
        time.sleep(max(due - time.monotonic(), 0))
        with closing(send(port, text)) as connection:
            answer = connection.getresponse()
            body = answer.read()
        if answer.status != 200:
            raise KanasegError(f"the server answered {answer.status}: {body.decode()}")
        waits.append(time.monotonic() - due)
    return waits


def lesson(port: int, texts: list[list[str]]) -> str:
    chance = random.Random(0)
    starts = [time.monotonic() + chance.uniform(0, PERIOD) for _ in texts]
    with ThreadPoolExecutor(len(texts)) as pool:
        waits = np.array([*chain(*pool.map(pupil, [port] * len(texts), texts, starts))])
    median, most, slowest = np.percentile(waits, [50, 95, 100])
    return f"{len(waits)} | {np.mean(waits <= 1):.1%} | {median:.2f} s | {most:.2f} s | {slowest:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, metavar="TEXT", help="sentences such as pupils write, one a line")
    parser.add_argument("--pupils", type=count, default=30, metavar="N")
    parser.add_argument("--turns", type=count, default=8, metavar="N", help="compositions from each pupil")
    args = parser.parse_args()
    with reported("classroom.py"), subprocess.Popen(SERVER, stdout=subprocess.PIPE, text=True) as server:
        try:
            characters = cycle("".join(read_lines(args.text)))

            def compositions() -> list[list[str]]:
                return [["".join(islice(characters, LENGTH)) for _ in range(args.turns)] for _ in range(args.pupils)]

            alone, beside = compositions(), compositions()
            assert server.stdout
            port = urlsplit(server.stdout.readline().split()[1]).port or 0
            print("| class | answers | within 1 s | median | 95th percentile | slowest |\n|---|---|---|---|---|---|")
            print(f"| alone | {lesson(port, alone)} |")
            with closing(send(port, "".join(islice(characters, BOOK)))):
                print(f"| beside a text of {BOOK:,} characters | {lesson(port, beside)} |")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
