"""The steps that make a new dictionary, in order."""

import logging
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from kanaseg.dict_build.corpus.corpus import Corpus, count_ids
from kanaseg.dict_build.dictionary import costs, dictionary, entries, frequencies, symbols, tuning
from kanaseg.dict_build.dictionary.encoding import Encoder
from kanaseg.dict_build.sysdic import write_matrix
from kanaseg.model import files, manifest, settings, staging
from kanaseg.model.folder import Folder

_NOTICE = Path(files.LICENCES, "unidic.txt")
log = logging.getLogger(__name__)


def build(draft: Path, about: dict[str, Any], corpus: Corpus | None, listed: frequencies.Listed, seed: int) -> None:
    """Put a new dictionary into a draft, whose manifest is `about`."""
    for name in (*files.FITTED, files.ADDED):
        (draft / name).unlink(missing_ok=True)
        about["sources"].pop(name, None)
        about["scores"].pop(name, None)
    _compile(draft, corpus, listed.counts)
    about["sources"]["dictionary"] = [
        "unidic-lite",
        *(corpus.sources if corpus else []),
        *listed.sources,
    ]
    about["numbering"] = manifest.checksum(draft / files.ENTRIES)
    about["scores"].pop("word_f1", None)
    (draft / _NOTICE).parent.mkdir(exist_ok=True)
    shutil.copyfile(manifest.SHIPPED / _NOTICE, draft / _NOTICE)
    staging.write(draft, about)
    if corpus:
        matrix = tuning.tuned(draft, corpus, seed)
        staging.unmap()
        write_matrix(draft / files.MATRIX, matrix)


def _compile(draft: Path, corpus: Corpus | None, listed: Counter[str]) -> None:
    log.info("making the lexicon")
    words = entries.merge(frequencies.expected(corpus.by_form() if corpus else {}, listed))
    lexicon = words + entries.special_entries(words, spelling_model=corpus is not None)
    log.info("setting the costs of %d entries", len(lexicon))
    if corpus:
        encoder = Encoder(lexicon, corpus.forms)
        counts = count_ids((run[1:] + 1 for run in encoder.runs(corpus)), len(lexicon) + 1)
        symbols.number(lexicon, counts[1:].tolist())
        costs.set_own(lexicon, lexicon)
        matrix = costs.counted(lexicon, costs.count_pairs(lexicon, encoder.runs(corpus)))
    else:
        symbols.number(lexicon, [0] * len(lexicon))
        matrix = costs.unidic_own(lexicon)
    log.info("compiling the dictionary")
    first = settings.read(Folder(manifest.SHIPPED))  # until the model's own are fitted
    settings.write(draft, first)
    dictionary.write(draft, lexicon, matrix, first.penalties)
