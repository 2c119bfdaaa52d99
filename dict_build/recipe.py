"""Make a whole model, WORK/model, from the folder of inputs that docs/training.md describes.

A run that stops goes on from where it was when it is started again.
"""

import argparse
import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kanaseg.dict_build import levels, options
from kanaseg.dict_build.adapting import scored
from kanaseg.dict_build.corpus import generated, learn_corrections
from kanaseg.dict_build.corpus.corpus import Corpus, open_corpus
from kanaseg.dict_build.corpus.corrections import Corrections
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.dictionary import dictionary, modern
from kanaseg.dict_build.dictionary.build import build
from kanaseg.dict_build.dictionary.frequencies import read_frequencies
from kanaseg.dict_build.lm import calibration
from kanaseg.dict_build.lm.parts import Plan
from kanaseg.dict_build.lm.train import trainer
from kanaseg.dict_build.parser import training as parser
from kanaseg.dict_build.tables import checker, homophones, readings
from kanaseg.dict_build.tables import dictionary as lookup
from kanaseg.errors import KanasegError, reported
from kanaseg.formats import conllu
from kanaseg.model import files, manifest, settings, staging
from kanaseg.model.model import Model
from kanaseg.segmenter import Segmenter

_PAPER = settings.Widths(most=8, margin=2.0, longest=256, shortest=256)  # see docs/paper.md
log = logging.getLogger(__package__)


@dataclass(frozen=True)
class Run:
    """What a stage works with."""

    inputs: Path
    work: Path
    draft: Path  # a whole model, which the stage changes
    about: dict[str, Any]  # its manifest
    steps: int

    @property
    def labels(self) -> Path:
        return self.work / "labels"

    @property
    def treebank(self) -> Path:
        return self.inputs / "treebank" / "gsd-train.conllu.xz"

    @property
    def dev_sets(self) -> list[Path]:
        return sorted(self.inputs.glob("eval/*-dev.conllu"))


class Stage(NamedTuple):
    make: Callable[[Run], None]
    steps: int = 0  # of whatever it counts
    kept: bool = False  # a run that starts from a released model keeps that model's result


def _corrections(run: Run) -> None:
    learned, run.about["scores"]["misread_percent"] = learn_corrections.learn(run.inputs)
    learned.save(run.draft)


def _labels(run: Run) -> None:
    learned, path = Corrections.load(run.draft), run.work / "generated.conllu"
    generated.write(path, Labeller(learned=learned), run.steps)
    text = [run.inputs / "text", *[run.treebank] * 3, path]  # the treebank has the only cuts that people made
    open_corpus(text, run.labels, labeller=Labeller(0, learned))


def _dictionary(run: Run) -> None:
    listed = read_frequencies(sorted(run.inputs.glob("lexicon/frequency-*")))
    build(run.draft, run.about, Corpus(run.labels), listed, seed=0)


def _language_model(part: str, plan: Plan, run: Run) -> None:
    with trainer(run.work / "model", run.work / "model") as own:
        own.train({part: plan._replace(steps=run.steps)}, Corpus(run.labels), run.draft, run.about)


def _tables(make: Callable[[Path, Path, Path], None], run: Run) -> None:
    make(run.inputs, run.work, run.draft)


def _modern(run: Run) -> None:
    modern.make(run.inputs, run.work, run.draft)
    run.about["sources"]["dictionary"] += ["jmdict-readings.tsv.xz", "mozc.dic"]


def _sounds(run: Run) -> None:
    dictionary.write_sounds(run.draft, Model(run.draft).lexicon.entries())


def _settings(run: Run) -> None:
    settings.write(run.draft, Model(run.draft).settings._replace(paper=_PAPER, extra_words=0))
    calibration.refit(run.draft, run.about, [[*conllu.read(path)] for path in run.dev_sets])


def _parser(run: Run) -> None:
    parser.make(run.inputs, run.work, run.draft, run.steps)
    run.about.update(manifest.read(run.draft))  # with its sources and scores


def _scores(run: Run) -> None:
    shutil.copytree(
        manifest.SHIPPED / files.LICENCES, run.draft / files.LICENCES, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    segmenter = Segmenter(run.draft)
    scores = {path.stem: scored(segmenter, [*conllu.read(path)])["word F1"] for path in run.dev_sets}
    run.about["scores"]["word_f1"] = {name: round(score, 2) for name, score in scores.items()}


STAGES = {
    "corrections": Stage(_corrections),
    "labels": Stage(_labels, generated.SENTENCES),
    "dictionary": Stage(_dictionary, kept=True),
    "word": Stage(partial(_language_model, "word", Plan()), 12_000, kept=True),
    "headword": Stage(partial(_language_model, "headword", Plan(most_rows=128, negatives=128)), 40_000, kept=True),
    "ngrams": Stage(partial(_language_model, "ngrams", Plan()), 33_000, kept=True),
    "pos": Stage(partial(_language_model, "pos", Plan(rate=0.006, most_rows=128)), 5_000),
    "reading": Stage(partial(_language_model, "reading", Plan(rate=0.006, most_rows=128)), 12_000),
    "modern": Stage(_modern),
    "sounds": Stage(_sounds),
    "collocations": Stage(partial(_tables, homophones.make)),
    "settings": Stage(_settings),
    "parser": Stage(_parser, 30),
    "levels": Stage(partial(_tables, levels.make)),
    "lookup": Stage(partial(_tables, lookup.make)),
    "readings": Stage(partial(_tables, readings.make)),
    "checker": Stage(partial(_tables, checker.make)),
    "scores": Stage(_scores),
}


def make(inputs: Path, work: Path, base: Path | None, steps: dict[str, int], last: str | None = None) -> None:
    """The model's manifest records the inputs and each finished stage, so the two always agree."""
    model, checksums = work / "model", _checksums(inputs, base)
    if not (model / files.MANIFEST).exists():
        with staging.staged(model, base) as (_, about):
            about["recipe"] = {"inputs": checksums, "stages": {}}
    record = manifest.read(model).get("recipe", {})
    counts = {name: steps.get(name, stage.steps) for name, stage in STAGES.items() if not (base and stage.kept)}
    if record.get("inputs") != checksums or not record["stages"].items() <= counts.items():
        raise KanasegError(f"{model} was made from other inputs or steps; name a new folder to work in")
    for name in STAGES:
        if name in counts and name not in record["stages"]:
            log.info("stage %s", name)
            with staging.staged(model, force=True) as (draft, about):
                STAGES[name].make(Run(inputs, work, draft, about, counts[name]))
                about["recipe"]["stages"][name] = counts[name]
        if name == last:
            break


def _checksums(inputs: Path, base: Path | None) -> dict[str, str]:
    """Of every file that a stage may read. No stage reads a test set."""
    paths = [path for path in sorted(inputs.glob("*/**/*")) if path.is_file() and "-test" not in path.name]
    if not paths:
        raise KanasegError(f"{inputs} has no inputs; lay them out as docs/training.md says")
    found = {path.relative_to(inputs).as_posix(): manifest.checksum(path) for path in paths}
    return found | ({"base": manifest.checksum(base / files.MANIFEST)} if base else {})


def _count(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if name not in (counted := [name for name, stage in STAGES.items() if stage.steps]):
        raise argparse.ArgumentTypeError(f"give one of {', '.join(counted)}, then = and a number")
    return name, options.whole_number(number)


def main(argv: list[str] | None = None) -> None:
    arguments = argparse.ArgumentParser("python -m kanaseg.dict_build.recipe", description=__doc__)
    add = arguments.add_argument
    add("inputs", type=Path, metavar="INPUTS")
    add("work", type=Path, metavar="WORK")
    add("--base", type=Path, metavar="MODEL", help="keep this model's dictionary, n-grams, and word and headword LSTMs")
    add("--steps", type=_count, action="append", default=[], metavar="STAGE=N", help="may be repeated")
    add("--until", choices=STAGES, metavar="STAGE", help=f"stop after one of {', '.join(STAGES)}")
    args = arguments.parse_args(argv)
    options.show_progress()
    with reported("recipe", extra="train,ud"):
        make(args.inputs, args.work, args.base, dict(args.steps), args.until)


if __name__ == "__main__":
    main()
