"""The methods that users can name: how widely each searches, and its rerankers."""

from typing import Literal, get_args

from kanaseg.errors import KanasegError
from kanaseg.model.model import Model
from kanaseg.model.settings import RerankWeights, Widths
from kanaseg.rerank.evidence import EvidenceReranker
from kanaseg.rerank.lstms import LstmReranker
from kanaseg.rerank.ngrams import Ngrams
from kanaseg.rerank.paper import PaperReranker
from kanaseg.rerank.reranker import Reranker
from kanaseg.search.chunks import BEST_PATH

Method = Literal[
    "default",
    "lattice",
    "pos-forward",
    "pos-backward",
    "reading-forward",
    "reading-backward",
    "word-forward",
    "word-backward",
]
METHODS: tuple[Method, ...] = get_args(Method)


def method_of(model: Model, method: Method) -> tuple[Widths, list[Reranker]]:
    if method not in METHODS:
        raise KanasegError(f"there is no method {method!r}; choose one of {', '.join(METHODS)}")
    if method == "default" and {"word", "ngrams"}.intersection(model.trained):
        return model.settings.search, default_rerankers(model, model.settings.rerank)
    if method in ("default", "lattice"):
        return BEST_PATH, []
    unit, direction = method.split("-")
    return model.settings.paper, [PaperReranker(model, unit, direction == "backward")]


def default_rerankers(model: Model, weights: RerankWeights) -> list[Reranker]:
    """The n-grams weigh every doubt, and both LSTMs weigh the paths that are then still close."""
    lstms = [LstmReranker(model.network("word"), weights)] if "word" in model.trained else []
    return [EvidenceReranker(model.part(Ngrams), weights), *lstms]
