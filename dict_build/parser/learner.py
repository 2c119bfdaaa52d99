"""Trains a parser's weights on trees, an epoch at a time."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from spacy.pipeline._parser_internals.arc_eager import ArcEager
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, fix_random_seed

from kanaseg.dict_build.parser.vectors import Vectors
from kanaseg.ud.features import Vocabulary
from kanaseg.ud.labels import Arc, Node, embed, without_pos
from kanaseg.ud.network import Shape
from kanaseg.ud.parser import Parser, batches

_BATCH_WORDS = 600
_FEWEST_STEPS = 10  # in an epoch, or a small treebank would end its run untrained
_DROPOUT = 0.3
_RATE = 0.003
_AVERAGING = 0.995  # a step's share in the weights that are kept shrinks by this at each later step
_DECAY = 0.01
_COMMON = 20_000  # a label with a part of speech needs to occur once in this many words


class Learner:
    """Each item of `sentences` is one sentence's trees, one for each spelling. An epoch sees one of them."""

    def __init__(
        self, sentences: Sequence[Sequence[Sequence[Node]]], vectors: Vectors, shape: Shape, seed: int, with_pos: bool
    ) -> None:
        fix_random_seed(seed)
        self._random = random.Random(seed)
        trees = [tree for spellings in sentences for tree in spellings]
        arcs = _without_rare_labels([embed(tree, with_pos=with_pos) for tree in trees])
        tokens = [[node.token for node in tree] for tree in trees]
        vocabulary = Vocabulary.of(tokens, vectors.headwords, round(len(trees) / len(sentences)))
        vocab = Vocab()
        moves = ArcEager.get_actions(examples=(Example(doc := _reference(vocab, tree), doc) for tree in arcs))
        self.parser = Parser(vocabulary, vectors.table, moves, shape)
        self.parser.model.initialize([self.parser.doc(tokens[0])])
        references = (_reference(self.parser.engine.vocab, tree) for tree in arcs)
        examples = map(Example, map(self.parser.doc, tokens), references)
        self._examples = [[next(examples) for _ in spellings] for spellings in sentences]
        self._optimizer = Adam(_RATE, beta2=0.98, L2=_DECAY, use_averages=False)
        self._averages = {key: layer.get_param(name).copy() for key, (layer, name) in self.parser.parameters().items()}
        self._steps = 0

    def epoch(self, done: float, share: float) -> None:
        """Train on a part of the run: the rate falls to nothing as `done` grows by `share` to 1."""
        examples = [self._random.choice(spellings) for spellings in self._examples]
        examples.sort(key=lambda example: len(example) * self._random.uniform(1, 1.3))  # like lengths take like steps
        groups = list(batches(examples, min(_BATCH_WORDS, sum(map(len, examples)) // _FEWEST_STEPS)))
        self._random.shuffle(groups)
        for i, group in enumerate(groups):
            self._steps += 1
            self._optimizer.learn_rate = _RATE * min(1, 2 * (1 - done - share * i / len(groups)))
            self.parser.engine.update(group, drop=_DROPOUT, sgd=self._optimizer)
            weight = max(1 - _AVERAGING, 5 / (self._steps + 4))
            for key, (layer, name) in self.parser.parameters().items():
                self._averages[key] += weight * (layer.get_param(name) - self._averages[key])

    @contextmanager
    def averaged(self) -> Iterator[Parser]:
        """The parser with the running average of its weights, which parses better than the latest."""
        averages = {(layer.id, name): self._averages[key] for key, (layer, name) in self.parser.parameters().items()}
        with self.parser.model.use_params(averages):
            yield self.parser


def _without_rare_labels(trees: list[list[Arc]]) -> list[list[Arc]]:
    """Every label is a class to score at every move, so a rare one keeps only its relation."""
    counts = Counter(arc.label for tree in trees for arc in tree)
    rare = {label for label, count in counts.items() if count * _COMMON < counts.total()}
    return [[Arc(head, without_pos(label) if label in rare else label) for head, label in tree] for tree in trees]


def _reference(vocab: Vocab, arcs: list[Arc]) -> Doc:
    heads, labels = zip(*arcs, (len(arcs), "ROOT"), strict=True)
    return Doc(vocab, ["_"] * len(heads), heads=list(heads), deps=list(labels))
