"""The numbers that were fitted to a model, which it keeps in its own folder."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from kanaseg.errors import ModelError
from kanaseg.model import files
from kanaseg.model.folder import Folder

_FORMAT_1 = Path(__file__).with_name("format-1.json")  # such a model has no settings, and was fitted with these


class Widths(NamedTuple):
    """How widely the lattice is searched."""

    most: int  # paths for a chunk
    margin: float  # nats that a path may cost beyond the best
    longest: int  # characters in a chunk
    shortest: int  # from this many on, a chunk ends at the next punctuation or を


class RerankWeights(NamedTuple):
    """What the default method makes of its evidence. Bonuses are in nats."""

    lattice: float
    ngrams: float
    forward: float
    backward: float
    close: float  # the LSTMs read the paths that the lattice and the n-grams leave this near the best
    context: int  # with this many words on each side of where the paths differ
    step: float  # for each step, since the training text is cut a little too finely
    mistake: float  # for each correction: where another path is close, the writer gets the benefit of the doubt
    stray: float  # for a particle that a space parts from its word and not from the next
    ordinary: float  # the share of kanji in a text that has all its kanji words in kanji
    skipped: float  # and how often even such a text has one in hiragana


class ConfidenceWeights(NamedTuple):
    """A logistic model of a span's being wrong. A word's surprise is its -log P in context."""

    base: float
    rivals: float  # for the log odds of the paths that lack the word
    surprise: float
    per_character: float
    beside: float  # for a neighbour's surprise per character
    length: float
    not_kana: float  # for what MeCab found by its kind of character alone
    temperature: float  # turns the paths' costs into probabilities


class Settings(NamedTuple):
    search: Widths
    paper: Widths  # for the methods of one language model
    extra_words: int  # that a path may have beyond the best, if those methods are to weigh it
    rerank: RerankWeights
    confidence: ConfidenceWeights
    penalties: dict[str, float]  # in nats, for each kind of misspelling in the dictionary
    respelling: dict[str, float]  # and for each other way of writing
    templates: list[str]  # of the n-grams, as fields with commas between. Their weights fit these alone.


def read(folder: Folder) -> Settings:
    stored = json.loads(_FORMAT_1.read_bytes())
    try:
        if files.SETTINGS in folder:
            stored |= json.loads(folder.read(files.SETTINGS)[:])
        kinds = Settings.__annotations__.items()
        return Settings._make(kind(**stored[name]) if hasattr(kind, "_make") else stored[name] for name, kind in kinds)
    except (json.JSONDecodeError, TypeError) as error:
        raise ModelError(f"{folder.path / files.SETTINGS} is damaged ({error}); build the model again") from None


def write(folder: Path, settings: Settings) -> None:
    parts: dict[str, Any] = settings._asdict()
    stored = {name: part._asdict() if isinstance(part, tuple) else part for name, part in parts.items()}  # type: ignore[attr-defined]
    (folder / files.SETTINGS).write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
