"""What dictionaries say of homophones: their compounds and idioms, and how common each spelling is on the web."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.sysdic import read_matrix, read_rows
from kanaseg.dict_build.tables.homophone_examples import Candidates
from kanaseg.model.lexicon import Homophone
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_kanji

_MOZC_NAT = 500  # its cost for one nat
_LEAST_RATIO = 0.1  # Mozc lacks some spellings altogether


def jmdict(path: Path) -> Iterator[str]:
    return (line.split("\t")[1] for line in read_lines(path))


def mozc(words: Path, matrix: Path) -> dict[tuple[str, str], float]:
    """The probability of each reading and spelling: its class's, by the chain of classes, times its own in that."""
    moves = np.exp(read_matrix(matrix) / -_MOZC_NAT)
    moves /= moves.sum(1, keepdims=True)
    classes = np.full(len(moves), 1 / len(moves))
    for _ in range(30):
        classes = classes @ moves
    found: dict[tuple[str, str], float] = defaultdict(float)
    for row in read_rows(words):
        found[row.surface, row.feature] += classes.item(row.left) * np.e ** (row.cost / -_MOZC_NAT)
    return found


def compounds(spellings: Iterable[str], candidates: Candidates, labeller: Labeller) -> np.ndarray:
    """The pairs of words in those spellings that have several."""
    cuts = map(labeller.cut, filter(has_kanji, dict.fromkeys(spellings)))
    return np.unique(candidates.pairs(candidates.steps(labeller.read(forms) for forms in cuts if len(forms) > 1))[0])


def log_ratios(chances: dict[tuple[str, str], float], words: Sequence[Homophone]) -> np.ndarray:
    """How much commoner each word's spelling is by `chances` than in the training text, which is partly dated."""
    own: dict[tuple[str, str], float] = defaultdict(float)
    for word in words:
        own[word.reading, word.kanji] += word.weight or 1
    scale = sum(own.values()) / sum(chances.values())
    ratios = [scale * chances.get(key := (word.reading, word.kanji), 0) / own[key] for word in words]
    return np.log(np.array(ratios) + _LEAST_RATIO)
