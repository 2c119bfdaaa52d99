"""Adds a user's text and words to a dictionary.

The connection costs stay: moving them towards one text cost other text as much as it gained.
"""

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary import dictionary, symbols
from kanaseg.dict_build.dictionary.extension import extend
from kanaseg.errors import KanasegError

_SHARE = 0.03  # how much of an adapted model's word counts come from the user's text, at most
_MOST_PER_WORD = 100.0  # and what one word of it counts for, at most
log = logging.getLogger(__name__)


def adapt(listed: Sequence[Form], corpus: Corpus | None, draft: Path, about: dict[str, Any]) -> None:
    log.info("adding to the dictionary")
    entries = dictionary.read(draft)
    if any(entry.left != entry.right for entry in entries):
        raise KanasegError("the base model was built without text; build from your text without --base")
    total = sum(entry.weight for entry in entries)
    added = corpus.by_form(min(max(_SHARE * total / len(corpus.ids), 1), _MOST_PER_WORD)) if corpus else {}
    extend(draft, entries, added | dict.fromkeys(listed, math.exp(symbols.USER_WORD) * total))
    dictionary.write_sounds(draft, entries)
    about["scores"].pop("word_f1", None)  # they were the base's
    if corpus:
        about["sources"]["dictionary"] = list(dict.fromkeys(about["sources"].get("dictionary", []) + corpus.sources))
