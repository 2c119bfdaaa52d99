"""The trainer's steps, in order."""

import argparse
import hashlib
import logging
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from kanaseg.dict_build.corpus.corpus import open_corpus
from kanaseg.dict_build.dictionary.choosing import Lessons
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.lm import export
from kanaseg.dict_build.lm.data import ROW, Data
from kanaseg.dict_build.lm.ngrams import fit as fit_ngrams
from kanaseg.dict_build.lm.parts import ADAPTED, SHAPES, SHARES
from kanaseg.dict_build.lm.prepare import prepare
from kanaseg.errors import KanasegError
from kanaseg.model import manifest, staging
from kanaseg.model.files import TRAINED
from kanaseg.model.model import Model
from kanaseg.rerank import ngrams
from kanaseg.search.lattice import lattice_of

_DROPOUT = 0.05
_ADAPTED = 0.5  # an adapted network is this far from its base towards what training made, so that it forgets little
log = logging.getLogger(__name__)


def train(args: argparse.Namespace) -> None:
    output = args.output
    folder = args.base if args.base and not (output / manifest.NAME).exists() else output
    parts = _parts(args, folder)
    goes_on = args.base and args.base.resolve() == output.resolve()
    discards = [] if goes_on else [TRAINED[part] for part in parts]
    checkpoints = Path(f"{output.resolve()}.checkpoints")
    with (
        staging.staged(output, folder, discards=discards, force=args.force) as (draft, about),
        staging.made(checkpoints),
        staging.scratch(checkpoints) as scratch,  # there, so as to learn now whether it can be written to
    ):
        used = _train_parts(args, parts, folder, draft, about, checkpoints, scratch)
    for checkpoint in used:
        checkpoint.unlink()
    with suppress(OSError):  # it may hold other runs' checkpoints, or the user's files
        checkpoints.rmdir()


def _parts(args: argparse.Namespace, folder: Path) -> list[str]:
    own, base = manifest.read(folder), manifest.read(args.base or folder)
    if own.get("numbering") != base.get("numbering"):
        raise KanasegError(f"{folder} was not adapted from {args.base}; build it with --base too, or name a new folder")
    usual = {"word", *(part for part in ADAPTED if TRAINED[part] in base["files"])} if args.base else SHARES
    parts = [part for part in SHARES if part in (args.unit or usual)]
    if "headword" in parts and not (args.base or "word" in parts or TRAINED["word"] in own["files"]):
        raise KanasegError("the headword model starts from the word model; add --unit word")
    return parts


def _train_parts(
    args: argparse.Namespace,
    parts: list[str],
    folder: Path,
    draft: Path,
    about: dict[str, Any],
    checkpoints: Path,
    scratch: Path,
) -> list[Path]:
    """Returns the checkpoints that it made."""
    model, base = Model(folder), Model(args.base) if args.base else None
    minutes = (args.minutes or (5 if base else 60)) / sum(SHARES[part] for part in parts)
    entries, corpus = model.lexicon.entries(), open_corpus(args.text, scratch, args.encoding, args.seed)
    encoder = Encoder(entries, corpus.forms)
    run = repr([about.get("numbering"), args.base, args.hidden, args.seed]).encode() + corpus.counts().tobytes()
    prepared = lru_cache(1)(lambda unit: prepare(entries, corpus, encoder, unit, scratch / f"{unit}.u32"))
    used = [checkpoints / f"{part}-{hashlib.sha256(run).hexdigest()[:12]}.npz" for part in parts]
    for part, checkpoint in zip(parts, used, strict=True):
        budget, name = minutes * SHARES[part], TRAINED[part]
        if checkpoint.exists():
            log.info("%s: going on from its checkpoint", part)
        if part == "ngrams":
            start = ngrams.Ngrams(model)
            start.weights = ngrams.Ngrams(base).weights if base else np.zeros_like(start.weights)
            seed = args.seed + 1  # for another order than the builder's
            lessons = Lessons(corpus, encoder, lattice_of(model, True), seed, misspell=True)
            scores = {"percent_seen": round(100 * fit_ngrams(start, lessons, budget, checkpoint, draft / name), 1)}
        else:
            scores = _train(args, part, prepared(SHAPES[part].unit), budget, checkpoint, draft)
        print(part, *(f"{key.replace('_', ' ')} {value}" for key, value in scores.items()), sep="\t", flush=True)
        earlier = about["sources"].get(name, []) if base else []
        about["sources"][name], about["scores"][name] = list(dict.fromkeys(earlier + corpus.sources)), scores
    about["scores"].pop("word_f1", None)  # they were the old models'
    return used


def _train(
    args: argparse.Namespace, part: str, data: Data, minutes: float, checkpoint: Path, draft: Path
) -> dict[str, float]:
    import keras  # only now, so that bad input is refused before TensorFlow's slow and noisy start

    from kanaseg.dict_build.lm.fit import Plan, fit, perplexities
    from kanaseg.dict_build.lm.network import Network

    keras.utils.set_random_seed(args.seed)
    _, width, hidden, choosing = SHAPES[part]
    base = export.read(manifest.checked(args.base, TRAINED[part])) if args.base else None
    network = Network(data, width, base["recurrent"].shape[1] if base else args.hidden or hidden, _DROPOUT, choosing)
    if base:
        network.assign(base)
    if part == "headword":
        network.borrow(base or export.read(draft / TRAINED["word"]))
    rows = args.rows or min(max(len(data.tokens) // (100 * ROW), 4), 256)
    epochs, rate = args.epochs or (4 if base else 20), args.rate or (0.001 if base else 0.004)
    steps = fit(network, data, Plan(minutes, epochs, rate, rows, args.negatives, args.seed), checkpoint, part)
    if base:
        network.assign({name: base[name] + _ADAPTED * (new - base[name]) for name, new in network.arrays().items()})
    export.write(draft / TRAINED[part], network.arrays())
    return {"symbols_seen": steps * rows * ROW, **perplexities(network, data)}
