"""A model in the first format gives what the release that wrote it gave."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from kanaseg import Segmenter
from kanaseg.rerank.methods import METHODS

RELEASE = "3906dbd"
TEXTS = [
    "ここではきものをぬぐ。きのうはあめでした。",
    "あたらしいきのうをついかする",
    "わたしわともたちとべんきょします",
    "東京の大学で コーヒーを のみながら、ずびぐにょふさんをまった",
    "にわにはにわとりがいる",
]
SCRIPT = """
import json, sys, kanaseg
texts, methods = json.load(sys.stdin)
assert kanaseg.__version__ == "0.1.0"
json.dump([[*kanaseg.Segmenter(method=method).analyze_many(texts)] for method in methods], sys.stdout)
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", "-0", "-o", folder / "all.zip", RELEASE, "kanaseg", "models"]
    if subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True).returncode:
        pytest.skip("this needs the repository's history")
    with zipfile.ZipFile(folder / "all.zip") as archive:
        archive.extractall(folder)
    (folder / "all.zip").unlink()
    return folder


def test_it_gives_the_same_results(release):
    libraries = f"import sys; sys.path += {[path for path in sys.path if 'site-packages' in path]!r}"
    done = subprocess.run(
        [sys.executable, "-S", "-c", libraries + SCRIPT],
        input=json.dumps([TEXTS, METHODS]).encode(),
        env={"ORT_DISABLE_TELEMETRY": "1"},
        cwd=release,
        stdout=subprocess.PIPE,
        check=True,
    )
    for method, results in zip(METHODS, json.loads(done.stdout), strict=True):
        for text, tokens in zip(TEXTS, results, strict=True):
            found = json.loads(json.dumps(Segmenter(model=release / "models", method=method).analyze(text)))
            assert found == [[*token[:12], pytest.approx(token[12], abs=1e-5), *token[13:]] for token in tokens]


def test_the_newer_calls_work_with_it(release):
    segmenter = Segmenter(model=release / "models", romaji=True)
    assert segmenter.correct("ほんをよみて、ねました") == "ほんをよんで、ねました"
    assert segmenter.lookup("toshokan")[0].lemma == "図書館"
