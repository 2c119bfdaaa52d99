"""What the trainer makes, in the order that it makes them."""

import math
from typing import NamedTuple


class Shape(NamedTuple):
    """A pair of LSTMs. The export adds two to each size, which makes them sizes that processors like."""

    unit: str  # what it takes for one symbol
    width: int
    hidden: int
    choosing: float = 0.0  # the weight of the loss on homophones, beside that on the next and the last symbol


class Plan(NamedTuple):
    """How one part is trained. That ends at the first of the three limits, and `ngrams` heeds nothing but them."""

    steps: float = math.inf  # batches
    epochs: float = math.inf
    minutes: float = math.inf
    rate: float = 0.004
    rows: int | None = None  # in a batch; by default, by the size of the text
    most_rows: int = 256
    negatives: int = 512
    hidden: int | None = None  # by default, the shape's
    seed: int = 0


SHAPES = {
    "word": Shape("word", 126, 254, 1.0),
    "headword": Shape("word", 126, 126, 8.0),  # it reads every word, so it is smaller. Its embeddings are `word`'s.
    "reading": Shape("reading", 62, 94),
    "pos": Shape("pos", 30, 94),
}
SHARES = {"word": 10, "headword": 5, "ngrams": 3, "reading": 1, "pos": 1}  # of the time
ADAPTED = {"headword", "ngrams"}  # adapting `word` too was measured to cost other text more than it gained
