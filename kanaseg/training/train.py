"""The trainer's steps, in order."""

import argparse
import hashlib
import logging
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path

from kanaseg import manifest, ngrams
from kanaseg.dict_build.choosing import Lessons
from kanaseg.dict_build.corpus import open_corpus
from kanaseg.dict_build.encoding import Encoder
from kanaseg.errors import KanasegError
from kanaseg.model import TRAINED, Model
from kanaseg.training import export
from kanaseg.training.data import ROW, Data
from kanaseg.training.ngrams import fit as fit_ngrams
from kanaseg.training.parts import ADAPTED, SHAPES, SHARES
from kanaseg.training.prepare import prepare

_DROPOUT = 0.05
_ADAPTED = 0.5  # an adapted network is this far from its base towards what training made, so that it forgets little
log = logging.getLogger(__name__)


def train(args: argparse.Namespace) -> None:
    output = args.output.resolve()
    folder = args.base if args.base and not (output / manifest.NAME).exists() else output
    numbering = manifest.read(folder).get("numbering")
    if args.base and numbering != manifest.read(args.base).get("numbering"):
        raise KanasegError(f"{output} was not adapted from {args.base}; build it with --base too, or name a new folder")
    model = Model(folder)
    base = Model(args.base) if args.base else None
    usual = {"word", *ADAPTED.intersection(base.parts)} if base else SHARES
    parts = [part for part in SHARES if part in (args.unit or usual)]
    if "headword" in parts and not (base or "word" in parts or "word" in model.parts):
        raise KanasegError("the headword model starts from the word model; add --unit word")
    minutes = (args.minutes or (5 if args.base else 60)) / sum(SHARES[part] for part in parts)
    checkpoints = output.with_name(f"{output.name}.checkpoints")
    with tempfile.TemporaryDirectory() as temporary:
        scratch, entries = Path(temporary), model.lexicon.entries()
        corpus = open_corpus(args.text, scratch, args.encoding, args.seed)
        encoder = Encoder(entries, corpus.forms)
        run = repr([numbering, args.base, args.hidden, args.seed]).encode() + corpus.counts().tobytes()
        prepared = lru_cache(1)(lambda unit: prepare(entries, corpus, encoder, unit, scratch / f"{unit}.u32"))
        scores: dict[str, dict[str, float]] = {}
        for part in parts:
            budget = minutes * SHARES[part]
            checkpoint = checkpoints / f"{part}-{hashlib.sha256(run).hexdigest()[:12]}.npz"
            if checkpoint.exists():
                log.info("%s: going on from its checkpoint", part)
            if part == "ngrams":
                start = ngrams.Ngrams(model.lexicon, base.ngrams.weights if base else None)
                seed = args.seed + 1  # for another order than the builder's
                lessons = Lessons(corpus, encoder, model.lattices[True], seed, misspell=True)
                done = fit_ngrams(start, lessons, budget, checkpoint, scratch / ngrams.FILE)
                scores[part] = {"percent_seen": round(100 * done, 1)}
            else:
                scores[part] = _train(args, part, prepared(SHAPES[part].unit), budget, checkpoint, folder, scratch)
            figures = (f"{name.replace('_', ' ')} {value}" for name, value in scores[part].items())
            print(part, *figures, sep="\t", flush=True)
        with manifest.staged(output, folder) as (draft, about):
            for part in parts:
                name = TRAINED[part]
                shutil.copyfile(scratch / name, draft / name)
                earlier = about["sources"].get(name, []) if base else []
                about["sources"][name] = list(dict.fromkeys(earlier + corpus.sources))
                about["scores"][name] = scores[part]
            about["scores"].pop("word_f1", None)  # they were the old models'
    shutil.rmtree(checkpoints)


def _train(
    args: argparse.Namespace, part: str, data: Data, minutes: float, checkpoint: Path, folder: Path, into: Path
) -> dict[str, float]:
    import keras  # only now, so that bad input is refused before TensorFlow's slow and noisy start

    from kanaseg.training.fit import Plan, fit, perplexities
    from kanaseg.training.network import Network

    keras.utils.set_random_seed(args.seed)
    _, width, hidden, choosing = SHAPES[part]
    base = export.read(manifest.checked(args.base, TRAINED[part])) if args.base else None
    network = Network(data, width, base["recurrent"].shape[1] if base else args.hidden or hidden, _DROPOUT, choosing)
    if base:
        network.assign(base)
    if part == "headword":
        new = into / TRAINED["word"]
        network.borrow(base or export.read(new if new.exists() else manifest.checked(folder, new.name)))
    rows = args.rows or min(max(len(data.tokens) // (100 * ROW), 4), 256)
    epochs, rate = args.epochs or (4 if base else 20), args.rate or (0.001 if base else 0.004)
    steps = fit(network, data, Plan(minutes, epochs, rate, rows, args.negatives, args.seed), checkpoint, part)
    if base:
        network.assign({name: base[name] + _ADAPTED * (new - base[name]) for name, new in network.arrays().items()})
    export.write(into / TRAINED[part], network.arrays())
    return {"symbols_seen": steps * rows * ROW, **perplexities(network, data)}
