"""Adapt the shipped model to a text, and to a few corrected sentences, and score each model on other gold files too.

    python benchmarks/adaptation.py domain.txt gsd-dev.conllu everyday-dev.conllu

The builder's labeller gives the text's answers, so they are model-labelled. The first table is for every fifth line,
which is held out. The second is for lines that the shipped model gets wrong, corrected and given as the only text.
"""

import argparse
import subprocess
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kanaseg import Segmenter
from kanaseg.dict_build.adapting import scored
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.errors import reported
from kanaseg.formats import conllu
from kanaseg.text.files import read_lines
from kanaseg.text.script import is_hiragana

CORRECTED = 30
Words = list[tuple[str, str, str]]  # form, lemma and tag


def write(sentences: list[Words], path: Path) -> Path:
    rows = (
        [conllu.Columns(form, lemma, xpos=tag, misc={"SpaceAfter": "No"}) for form, lemma, tag in s] for s in sentences
    )
    path.write_text("".join(map(conllu.block, rows)), encoding="utf-8")
    return path


def is_right(segmenter: Segmenter, words: Words) -> bool:
    """In every cut, and every headword of a word in kana."""
    tokens = segmenter.analyze("".join(form for form, _, _ in words))
    found = [(token.surface, is_hiragana(token.surface) and token.lemma) for token in tokens]
    return found == [(form, is_hiragana(form) and lemma) for form, lemma, _ in words]


def report(name: str, segmenter: Segmenter, own: list[Words], paths: list[Path]) -> None:
    figures = (scored(segmenter, [*conllu.read(path)]) for path in paths)
    cells = (f"{found['word F1']:.2f} / {found['headword accuracy']:.2f}" for found in figures)
    print(
        "", name, f"{sum(is_right(segmenter, words) for words in own)} of {len(own)}", *cells, "", sep=" | ", flush=True
    )


def table(text: Path, own: list[Words], paths: list[Path], model: Path) -> None:
    print("", "model", "sentences right", *(path.stem for path in paths), "", sep=" | ")
    report("shipped", Segmenter(), own, paths)
    for command in "kanaseg-build-dict", "kanaseg-train-lm":
        began, program = time.perf_counter(), Path(sysconfig.get_path("scripts"), command)
        subprocess.run([program, text, "-o", model, "--base"], check=True, stdout=subprocess.DEVNULL)
        report(f"{command}, {time.perf_counter() - began:.0f} s", Segmenter(model), own, paths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path, help="ordinary kanji-kana text, a sentence a line")
    parser.add_argument("gold", nargs="*", type=Path)
    args = parser.parse_args()
    with reported("adaptation.py"), TemporaryDirectory() as temporary:
        scratch, lines, labeller, shipped = Path(temporary), [*read_lines(args.text)], Labeller(), Segmenter()
        held_out = [[(form.reading, form.lemma, form.tag) for form in labeller.label(line)] for line in lines[::5]]
        paths = [write(held_out, scratch / "held-out.conllu"), *args.gold]
        del lines[::5]
        (scratch / "text.txt").write_text("\n".join(lines), encoding="utf-8")
        table(scratch / "text.txt", held_out, paths, scratch / "by text")
        wrong = [words for words in held_out if not is_right(shipped, words)][:CORRECTED]
        table(write(wrong, scratch / "corrected.conllu"), wrong, args.gold, scratch / "by corrections")


if __name__ == "__main__":
    main()
