"""Universal Dependencies parsing, after Matsuda, Omura and Asahara (2019). It needs the extra `ud`.

spaCy is imported at the first call, so that a command can report a missing extra in one line.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from types import ModuleType
from typing import TYPE_CHECKING

from kanaseg.tokens import Token
from kanaseg.ud.labels import Node

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from kanaseg.segmenter import Segmenter
    from kanaseg.text.wordlist import Words

__all__ = ["Node", "load_spacy", "trees"]
_BATCH_SENTENCES = 200


def load_spacy(
    model: str | os.PathLike[str] | None = None,
    *,
    words: "Words" = (),
    spelling: bool = True,
    wrapped: bool = False,
    romaji: bool = False,
    one_sentence: bool = False,
) -> "Language":
    """A new spaCy pipeline, with `Segmenter`'s settings. With `one_sentence`, each text gets one tree."""
    switches = {"spelling": spelling, "wrapped": wrapped, "romaji": romaji, "one_sentence": one_sentence}
    return _pipelines().pipeline(model, words, switches)


def pipeline_for(segmenter: "Segmenter") -> Callable[[str], "Doc"]:
    return _pipelines().for_segmenter(segmenter)


def _pipelines() -> ModuleType:
    try:
        return import_module("kanaseg.ud.pipeline")
    except ModuleNotFoundError as error:
        error.add_note("Parsing needs spaCy: install kanaseg with its extra, kanaseg[ud].")
        raise


def trees(texts: Iterable[str], segmenter: "Segmenter", *, one_sentence: bool = False) -> Iterator[list[list[Node]]]:
    """For each text, the trees of its sentences, by the parser of the segmenter's model. Lazy, and in order."""
    from kanaseg.ud.parser import batches, load

    parser = load(segmenter.analyser.model)
    for batch in batches(sentences(texts, segmenter, one_sentence), _BATCH_SENTENCES):
        parsed = parser.parse(chain.from_iterable(batch))
        yield from (list(islice(parsed, len(text))) for text in batch)


def sentences(texts: Iterable[str], segmenter: "Segmenter", one_sentence: bool) -> Iterator[list[list[Token]]]:
    """Each text's tokens, by sentence."""
    if one_sentence:
        return ([tokens] if tokens else [] for tokens in segmenter.analyze_many(texts))
    return segmenter.sentences_many(texts)
