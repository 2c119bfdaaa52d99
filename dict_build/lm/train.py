"""Trains a model's parts, one after another."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.dictionary.choosing import MarkedBatches
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.lm import export, ngrams
from kanaseg.dict_build.lm.parts import SHAPES, Plan
from kanaseg.dict_build.lm.prepare import prepare
from kanaseg.model import staging
from kanaseg.model.files import TRAINED
from kanaseg.model.model import Model
from kanaseg.rerank.ngrams import Ngrams
from kanaseg.search.lattice import lattice_of

_DROPOUT = 0.05
_ADAPTED = 0.2  # an adapted network is this far from its base towards what training made, so that it forgets little
log = logging.getLogger(__name__)


@contextmanager
def trainer(output: Path, model: Path, base: Path | None = None) -> Iterator["Trainer"]:
    """Its checkpoints are beside `output`, and those that it used go once the block has ended well."""
    folder = Path(f"{output.resolve()}.checkpoints")
    with staging.made(folder), staging.scratch(folder) as scratch:
        yield (made := Trainer(model, base, folder, scratch))
        for path in made.used:
            path.unlink()
    with suppress(OSError):  # it may hold other runs' checkpoints, or the user's files
        folder.rmdir()


@dataclass
class Trainer:
    model: Path  # whose dictionary the parts are to fit
    base: Path | None  # whose LSTMs they start from. With one, the n-grams go on from the model's own.
    checkpoints: Path
    scratch: Path
    used: list[Path] = field(default_factory=list)

    def train(self, plans: dict[str, Plan], corpus: Corpus, draft: Path, about: dict[str, Any]) -> None:
        """Write the parts into a draft, and their sources and scores into its manifest."""
        model = Model(self.model)
        encoder = Encoder(model.lexicon.entries(), corpus.forms)
        for part, plan in plans.items():
            name, checkpoint = TRAINED[part], self._checkpoint(part, plan, corpus, about)
            if part == "ngrams":
                scores = self._ngrams(model, corpus, encoder, plan, checkpoint, draft)
            else:
                scores = self._lstms(part, corpus, encoder, plan, checkpoint, draft)
            earlier = about["sources"].get(name, []) if self.base else []
            about["sources"][name], about["scores"][name] = list(dict.fromkeys(earlier + corpus.sources)), scores
        about["scores"].pop("word_f1", None)  # they were the old parts'

    def _checkpoint(self, part: str, plan: Plan, corpus: Corpus, about: dict[str, Any]) -> Path:
        run = repr([about.get("numbering"), self.base, plan.hidden, plan.seed]).encode() + corpus.counts().tobytes()
        path = self.checkpoints / f"{part}-{hashlib.sha256(run).hexdigest()[:12]}.npz"
        if path.exists():
            log.info("%s: going on from its checkpoint", part)
        self.used.append(path)
        return path

    def _ngrams(
        self, model: Model, corpus: Corpus, encoder: Encoder, plan: Plan, checkpoint: Path, draft: Path
    ) -> dict[str, float]:
        start = Ngrams(model)
        if not self.base:
            start.weights = np.zeros_like(start.weights)
        seed = plan.seed + 1  # for another order than the builder's
        batches = MarkedBatches(corpus, encoder, lattice_of(model, True), seed, model.settings.penalties)
        return {"percent_seen": round(100 * ngrams.fit(start, batches, plan, checkpoint, draft / TRAINED["ngrams"]), 1)}

    def _lstms(
        self, part: str, corpus: Corpus, encoder: Encoder, plan: Plan, checkpoint: Path, draft: Path
    ) -> dict[str, float]:
        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        import keras  # only now, so that bad input is refused before TensorFlow's slow and noisy start

        from kanaseg.dict_build.lm.fit import fit, perplexities
        from kanaseg.dict_build.lm.network import LanguageModel

        keras.utils.set_random_seed(plan.seed)
        unit, width, hidden, choosing = SHAPES[part]
        staging.unmap()  # the last part's tokens
        data = prepare(corpus, encoder, unit, self.scratch / "tokens.u32")
        base = export.read(Model(self.base).folder.checked(TRAINED[part])) if self.base else None
        hidden = base["recurrent"].shape[1] if base else plan.hidden or hidden
        network = LanguageModel(data, width, hidden, _DROPOUT, choosing)
        if base:
            network.assign(base)
        if part == "headword":
            network.borrow(base or export.read(draft / TRAINED["word"]))
        seen = fit(network, data, plan, checkpoint, part)
        if base:
            network.assign({name: base[name] + _ADAPTED * (new - base[name]) for name, new in network.arrays().items()})
        export.write(draft / TRAINED[part], network.arrays())
        return {"symbols_seen": seen, **perplexities(network, data)}
