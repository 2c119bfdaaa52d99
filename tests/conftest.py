import importlib.util
import itertools
import lzma
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Runs a script with a sample of UniDic, and ends it if it rewrites, moves or deletes a file that it has mapped.
RUNNER = """
import os, pickle, runpy, sys
from kanaseg.dict_build.corpus import unidic

def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove"):
        for path in arguments[: 1 + (event == "os.rename")]:
            if not isinstance(path, int):
                folder = f"/proc/self/fd/{arguments[1]}" if event == "os.remove" and arguments[1] >= 0 else ""
                with open("/proc/self/maps") as maps:
                    if f" {os.path.realpath(os.path.join(folder, os.fsdecode(path)))}\\n" in maps.read():
                        print("sharing violation:", event, path, file=sys.stderr, flush=True)
                        os._exit(32)

if sys.platform == "linux":
    sys.addaudithook(watch)
unidic.read_rows = lambda _: pickle.loads(open(os.environ["UNIDIC_SAMPLE"], "rb").read())
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
PEOPLE = ["私", "お母さん", "先生", "田中さん", "ジョバンニ", "ペトロヴィラ"]
TIMES = ["今日", "四月に", "九時に", "誕生日に"]
DEEDS = [
    "学校へ行きます",
    "本を読んだ",
    "日本で魚を三匹釣りました",
    "鉛筆を一本買った",
    "服を着ました",
    "公園に来ました",
]
LINES = [f"{who}は{when}{what}。" for who, when, what in itertools.product(PEOPLE, TIMES, DEEDS)]
OTHER_WORDS = "今日はいい天気。冷蔵庫を見つけた。ここで履物を脱ぐ。恩赦、見積もり、貴船、図書館、飼った、勝った、読める"
TREE = "先生/NOUN/4/nsubj は/ADP/1/case 本/NOUN/4/obj 読む/VERB/0/root"
NOUNS = {"がっこう": "学校", "せんせい": "先生", "こうえん": "公園", "えんぴつ": "鉛筆"}


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    """Runs an installed command or a module, under Windows's rule for files in use.

    A dictionary of all UniDic takes a minute to build, so it gets the tests' words and a sample of the others.
    """
    from kanaseg.dict_build.corpus import unidic

    text, kinds, sample = "".join(LINES) + OTHER_WORDS, set(), tmp_path_factory.mktemp("unidic") / "sample"
    rows = []
    for number, row in enumerate(unidic.read_rows(unidic.FOLDER / "sys.dic")):
        kind = tuple(row.feature.split(",", 6)[:6])  # its tag and inflection
        if number % 500 == 0 or row.surface in text or kind not in kinds:
            rows.append(row)
            kinds.add(kind)
    sample.write_bytes(pickle.dumps(rows))

    def run(name, *arguments, ok=True):
        script = importlib.util.find_spec(name).origin if "." in name else Path(sys.executable).with_name(name)
        program = [sys.executable, "-c", RUNNER, script, *map(str, arguments)]
        done = subprocess.run(program, capture_output=True, text=True, env=os.environ | {"UNIDIC_SAMPLE": str(sample)})
        assert done.returncode in ([0] if ok else [1, 2]), done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def tiny_text(tmp_path_factory):
    """A folder with a plain file, as Windows saves one, and a compressed one."""
    folder = tmp_path_factory.mktemp("text")
    (folder / "a.txt").write_text("\r\n".join(LINES[::2]), encoding="utf-8-sig")
    (folder / "b.txt.xz").write_bytes(lzma.compress("\n\n".join([*LINES[1::2], "今日はいい天気。"] * 3).encode()))
    return folder


@pytest.fixture(scope="session")
def tiny_dictionary(command, tiny_text, tmp_path_factory):
    """With its labels beside it."""
    folder = tmp_path_factory.mktemp("built") / "my models (old), 'じしょ'"
    command("kanaseg-build-dict", tiny_text, "-o", folder, "--keep-labels", folder.with_name("labels"))
    return folder


@pytest.fixture(scope="session")
def tiny_inputs(tiny_text, tmp_path_factory):
    """A few rows of each of the recipe's inputs."""
    from kanaseg.dict_build.dictionary.dictionary import write_user
    from kanaseg.dict_build.sysdic import SourceRow, write_matrix

    def conllu(*forms):
        rows = zip(forms, (word.split("/") for word in TREE.split()), strict=True)
        row = "{0}\t{1}\t{2}\t{3}\t_\t_\t{4}\t{5}\t_\tSpaceAfter=No\n".format
        return "".join(row(at, form, *columns) for at, (form, columns) in enumerate(rows, 1))

    noun = "noun (common) (futsuumeishi)"
    texts = {
        "treebank/gsd-train.conllu.xz": "\n".join([conllu("先生", "は", "本", "読む")] * 4),
        "eval/gsd-dev.conllu": conllu("せんせい", "は", "ほん", "よむ"),
        "eval/mistakes-dev.tsv": "kind\tas written\tcorrections\tsource\n"
        "spelling\tせんせです。\tせんせいです。\tlearners",
        "readings/children.tsv.xz": "私は本を読んだ。\tわたしはほんをよんだ。\n" * 20,
        "readings/wikipedia.tsv.xz": "日本へ行く。\tにほんへいく。\n" * 20,
        "readings/tanaka.tsv.xz": "本を読む。\t本(ほん) を 読む",
        "lexicon/frequency-subtitles.tsv.xz": "word\tcount\n恩赦\t300\n冷蔵\t900",
        "lexicon/jlpt.tsv.xz": "word\treading\tlevel\n先生\tせんせい\tN5",
        "lexicon/kanji-grades.tsv": "kanji\tgrade\n本\t1",
        "lexicon/jmdict-senses.tsv.xz": f"seq\tonly_for\tpos\tnotes\tglosses\n1\t\t{noun}\t\tteacher",
        "lexicon/jmdict-readings.tsv.xz": "seq\twritten\treading\tmarks\treading marks\tusually kana\tpos\n"
        f"1\t先生\tせんせい\tichi1\tichi1\t0\t{noun}\n2\t御社\tおんしゃ\tspec1\tspec1\t0\t{noun}\n"
        "3\tバズる\tバズる\t\t\t0\tGodan verb with 'ru' ending",
    }
    folder = tmp_path_factory.mktemp("inputs")
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(lzma.compress(text.encode()) if name.endswith(".xz") else text.encode())
    shutil.copytree(tiny_text, folder / "text")
    (folder / "text" / "c.txt").write_text("先生はSNSを読んだ。\n" * 20, encoding="utf-8")
    write_matrix((mozc := tmp_path_factory.mktemp("mozc")) / "matrix.bin", np.zeros((2, 2)))
    words = NOUNS | {"おんしゃ": "御社", "もふもんた": "モフモンタ"}
    write_user(mozc / "mozc.dic", [SourceRow(reading, 1, 1, 5000, written) for reading, written in words.items()])
    shutil.copy(mozc / "mozc.dic", folder / "lexicon")
    shutil.copy(mozc / "matrix.bin", folder / "lexicon" / "mozc-matrix.bin")
    return folder


@pytest.fixture(scope="session")
def tiny_recipe(command, tiny_inputs, tmp_path_factory):
    """Runs the recipe at a tiny scale, with any further options, always in the same folder."""
    steps = "labels=20 word=100 headword=40 ngrams=6 reading=30 pos=30 parser=2".split()
    arguments = tiny_inputs, tmp_path_factory.mktemp("work"), *(f"--steps={count}" for count in steps)
    return lambda *more, ok=True: (command("kanaseg.dict_build.recipe", *arguments, *more, ok=ok), arguments[1])


@pytest.fixture(scope="session")
def tiny_model(tiny_recipe):
    """A whole model, from a run of the recipe that stopped once."""
    tiny_recipe("--until", "dictionary")
    return tiny_recipe()[1] / "model"
