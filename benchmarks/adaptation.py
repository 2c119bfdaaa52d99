"""Adapt the shipped model to a text, and score both models on the rest of that text and on other gold files.

    python benchmarks/adaptation.py domain.txt gsd-dev.conllu everyday-dev.conllu

Every fifth line is held out, and its answers are model-labelled: the builder's labeller gives them.
"""

import argparse
import subprocess
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kanaseg import Segmenter
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.errors import reported
from kanaseg.evaluation.words import Result, word_figures
from kanaseg.formats import conllu
from kanaseg.text.files import read_lines


def write_in_kana(lines: list[str], path: Path) -> Path:
    labeller = Labeller()
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            for number, form in enumerate(labeller.label(line), 1):
                print(number, form.reading, form.lemma, "_", form.tag, *"____", "SpaceAfter=No", sep="\t", file=file)
            print(file=file)
    return path


def report(name: str, segmenter: Segmenter, paths: list[Path]) -> None:
    for path in paths:
        figures = word_figures([Result(gold, [segmenter.analyze(gold.text)]) for gold in conllu.read(path)])
        print(f"{name:30}{path.stem:16}word F1 {figures['word F1']:.2f}  headwords {figures['headword accuracy']:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path, help="ordinary kanji-kana text, a sentence a line")
    parser.add_argument("gold", nargs="*", type=Path)
    args = parser.parse_args()
    with reported("adaptation.py"), TemporaryDirectory() as scratch:
        lines, text, model = list(read_lines(args.text)), Path(scratch, "text.txt"), Path(scratch, "model")
        paths = [write_in_kana(lines[::5], Path(scratch, "held-out.conllu")), *args.gold]
        del lines[::5]
        text.write_text("\n".join(lines), encoding="utf-8")
        report("shipped", Segmenter(), paths)
        for command in "kanaseg-build-dict", "kanaseg-train-lm":
            began = time.perf_counter()
            subprocess.run([Path(sysconfig.get_path("scripts"), command), text, "-o", model, "--base"], check=True)
            report(f"{command}, {time.perf_counter() - began:.0f} s", Segmenter(model), paths)


if __name__ == "__main__":
    main()
