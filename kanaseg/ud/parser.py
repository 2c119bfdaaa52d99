"""spaCy's transition-based parser over kanaseg's tokens, and its files."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence, Sized
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model as Layer

from kanaseg.model import files
from kanaseg.model.model import Model
from kanaseg.tokens import Token
from kanaseg.ud import network
from kanaseg.ud.features import Vocabulary
from kanaseg.ud.labels import Arc, Node, relations, restore
from kanaseg.ud.repair import repaired

FILES = _SETTINGS, _WEIGHTS = "settings.json", "weights.npz"
_BATCH_WORDS = 800
_LONGEST = 500  # words; a longer sentence is parsed in parts, whose roots hang from the last one's
_Sized = TypeVar("_Sized", bound=Sized)


class Parser:
    """Parses sentences of tokens. A new one has no weights until it is trained or read."""

    def __init__(
        self, vocabulary: Vocabulary, vectors: np.ndarray, moves: dict[Any, dict[str, int]], shape: network.Shape
    ) -> None:
        self.vocabulary, self.vectors, self.moves, self.shape = vocabulary, vectors, moves, shape
        self.model = network.build(shape, len(vocabulary.names), vectors)
        self.engine = DependencyParser(Vocab(), self.model, update_with_oracle_cut_size=0)
        self.engine.moves.initialize_actions(moves)
        self.engine.set_output(self.engine.moves.n_moves)

    @property
    def relations(self) -> set[str]:
        """Those that it has learned."""
        return relations(self.engine.labels)

    def parse(self, sentences: Iterable[Sequence[Token]]) -> Iterator[list[Node]]:
        """A tree for each sentence, in order."""
        return map(repaired, self.raw_trees(sentences))

    def raw_trees(self, sentences: Iterable[Sequence[Token]]) -> Iterator[list[Node]]:
        """The trees of the paper's method alone, which may break UD's rules."""
        for batch in batches(sentences, _BATCH_WORDS):
            parts = self._arcs(tokens[at : at + _LONGEST] for tokens in batch for at in range(0, len(tokens), _LONGEST))
            for tokens in batch:
                arcs: list[Arc] = []
                for at in range(0, len(tokens), _LONGEST):
                    part = next(parts)
                    arcs += [Arc(at + head if head < len(part) else len(tokens), label) for head, label in part]
                yield restore(tokens, arcs)

    def _arcs(self, sentences: Iterable[Sequence[Token]]) -> Iterator[list[Arc]]:
        for batch in batches(sentences, _BATCH_WORDS):
            docs = [self.doc(tokens) for tokens in batch]
            for doc, state in zip(docs, self.engine.predict(docs), strict=True):
                self.engine.moves.set_annotations(state, doc)
                rows = enumerate(doc.to_array(["HEAD", "DEP"])[:-1].tolist())
                yield [Arc((i + offset) % 2**64, doc.vocab.strings[label]) for i, (offset, label) in rows]

    def doc(self, tokens: Sequence[Token]) -> Doc:
        """One sentence and the virtual end token. Its words are blanks, so that spaCy keeps none of the user's."""
        size = len(tokens) + 1
        rows = {network.ROWS: self.vocabulary.encode(tokens)}
        return Doc(self.engine.vocab, ["_"] * size, sent_starts=[i == 0 for i in range(size)], user_data=rows)

    def parameters(self) -> dict[str, tuple[Layer, str]]:
        layers = [layer for layer in self.model.walk(order="dfs_pre") if layer.param_names]
        return {f"{i}.{name}": (layer, name) for i, layer in enumerate(layers) for name in layer.param_names}

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        settings = {
            "shape": self.shape._asdict(),
            "moves": self.moves,
            "features": list(self.vocabulary.names),
            "headwords": list(self.vocabulary.headwords),
        }
        (folder / _SETTINGS).write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
        weights: dict[str, Any] = {key: layer.get_param(name) for key, (layer, name) in self.parameters().items()}
        arrays: dict[str, Any] = {}
        for key, array in {**weights, "vectors": self.vectors}.items():
            arrays[f"{key}.scale"] = scale = np.abs(array).max(-1, keepdims=True) / 127 + 1e-12
            arrays[key] = np.rint(array / scale).astype(np.int8)
        np.savez(folder / _WEIGHTS, **arrays)

    @classmethod
    def read(cls, stored_settings: bytes, stored_weights: bytes) -> "Parser":
        settings = json.loads(stored_settings)
        vocabulary = Vocabulary(settings["features"], settings["headwords"])
        with np.load(io.BytesIO(stored_weights)) as arrays:
            weights = {key: arrays[key] * arrays[f"{key}.scale"] for key in arrays if not key.endswith(".scale")}
        parser = cls(vocabulary, weights["vectors"], settings["moves"], network.Shape(**settings["shape"]))
        for key, (layer, name) in parser.parameters().items():
            layer.set_param(name, weights[key])
        return parser


def batches(items: Iterable[_Sized], size: int) -> Iterator[list[_Sized]]:
    """Runs of items whose lengths add up to about `size`. (spaCy's own batcher moves long items forward.)"""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += len(item) + 1
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def load(model: Model) -> Parser:
    """A model's parser, shared by all who ask."""
    return model.part(_read)


def _read(model: Model) -> Parser:
    return Parser.read(*(model.folder.read(f"{files.PARSER}/{name}")[:] for name in FILES))
