"""The trainer's steps, in order."""

import argparse
import hashlib
import logging
import shutil
import tempfile
from pathlib import Path

from kanaseg import manifest
from kanaseg.dict_build.corpus import open_corpus
from kanaseg.errors import KanasegError
from kanaseg.lexicon import UNITS, Lexicon
from kanaseg.network import file_name
from kanaseg.training import export
from kanaseg.training.data import ROW, Data
from kanaseg.training.prepare import prepare

# For each unit: the width of its embeddings, its LSTM units, and its share of the time. The export adds two to
# each size, which makes them sizes that processors like.
_SHAPES = {"word": (126, 254, 8), "reading": (62, 94, 1), "pos": (30, 94, 1)}
_DROPOUT = 0.05
_ADAPTED = 0.5  # an adapted network is this far from its base towards what training made, so that it forgets little
log = logging.getLogger(__name__)


def train(args: argparse.Namespace) -> None:
    output = args.output.resolve()
    exists = (output / manifest.NAME).exists()
    folder = args.base if args.base and not exists else output
    if args.base and manifest.read(folder).get("numbering") != manifest.read(args.base).get("numbering"):
        raise KanasegError(f"{output} was not adapted from {args.base}; build it with --base too, or name a new folder")
    lexicon = Lexicon(folder)
    units = list(dict.fromkeys(args.unit or (["word"] if args.base else UNITS)))
    minutes = (args.minutes or (5 if args.base else 60)) / sum(_SHAPES[unit][2] for unit in units)
    checkpoints = output.with_name(f"{output.name}.checkpoints")
    with tempfile.TemporaryDirectory() as scratch:
        corpus, entries = open_corpus(args.text, Path(scratch), args.encoding, args.seed), lexicon.entries()
        scores = {}
        for unit in units:
            data = prepare(entries, corpus, unit, Path(scratch, f"{unit}.u32"))
            run = repr([manifest.read(folder)["numbering"], args.base, args.hidden, args.seed]).encode()
            checkpoint = checkpoints / f"{unit}-{hashlib.sha256(run + data.counts.tobytes()).hexdigest()[:12]}.npz"
            scores[unit] = _train(args, unit, data, minutes * _SHAPES[unit][2], checkpoint, Path(scratch))
            print(
                unit,
                *(f"{name.replace('_', ' ')} {value}" for name, value in scores[unit].items()),
                sep="\t",
                flush=True,
            )
        with manifest.staged(output, folder) as (draft, about):
            for unit in units:
                shutil.copyfile(Path(scratch, file_name(unit)), draft / file_name(unit))
                earlier = about["sources"].get(file_name(unit), []) if args.base else []
                about["sources"][file_name(unit)] = earlier + corpus.sources
                about["scores"][file_name(unit)] = scores[unit]
            about["scores"].pop("word_f1", None)  # they were the old networks'
    shutil.rmtree(checkpoints)


def _train(
    args: argparse.Namespace, unit: str, data: Data, minutes: float, checkpoint: Path, into: Path
) -> dict[str, float]:
    import keras  # only now, so that bad input is refused before TensorFlow's slow and noisy start

    from kanaseg.training.fit import Plan, fit, perplexities
    from kanaseg.training.network import Network

    keras.utils.set_random_seed(args.seed)
    width, hidden, _ = _SHAPES[unit]
    base = export.read(manifest.checked(args.base, file_name(unit))) if args.base else None
    network = Network(data, width, base["recurrent"].shape[1] if base else args.hidden or hidden, _DROPOUT)
    if base:
        network.assign(base)
    if checkpoint.exists():
        log.info("%s: going on from its checkpoint", unit)
    rows = args.rows or min(max(len(data.tokens) // (100 * ROW), 4), 256)
    epochs, rate = args.epochs or (4 if base else 20), args.rate or (0.001 if base else 0.004)
    steps = fit(network, data, Plan(minutes, epochs, rate, rows, args.negatives, args.seed), checkpoint, unit)
    if base:
        network.assign({name: base[name] + _ADAPTED * (new - base[name]) for name, new in network.arrays().items()})
    export.write(into / file_name(unit), network.arrays())
    return {"symbols_seen": steps * rows * ROW, **perplexities(network, data)}
