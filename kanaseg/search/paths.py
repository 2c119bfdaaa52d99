"""What the search finds: steps, paths of them, and chunks of a sentence with their paths.

These are made by the million, so they have slots and are not frozen; but nothing changes one once it is made.
"""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from kanaseg.model.lexicon import FIRST, NEXT

CONTENT, GRAMMAR, SIGN = range(3)  # a step's role. Particles and auxiliaries are grammar.


@dataclass(slots=True, eq=False)
class Step:
    """One entry of the lexicon in one spelling."""

    key: str  # tells it from any other
    text: str  # with the space before it, if there is one
    left: int  # where its column of connection costs starts
    right: int
    cost: int
    entry: int
    kind: int
    symbol: int  # for the word model
    share: float  # log P(this spelling | its symbol)
    in_kana: float  # how often ordinary text has it in hiragana, if it is so here; else 1
    role: int
    mistake: str

    def spelt(self, text: str) -> "Step":
        return replace(self, key=text + self.key, text=text)


@dataclass(slots=True, eq=False)
class LatticePath:
    cost: float  # NAT to the nat
    steps: list[Step]


@dataclass(slots=True, eq=False)
class Chunk:
    """A part of a sentence between two sure boundaries."""

    paths: list[LatticePath]  # the best first
    before: Step | None  # the last step of the chunk before, as the lattice chose it

    def ranked(self, paths: list[LatticePath]) -> "Chunk":
        """The chunk with these paths, the cheapest first."""
        return Chunk(sorted(paths, key=lambda path: path.cost), self.before)


def word_starts(steps: list[Step]) -> list[int]:
    """Each word's first step. Only an unknown word has more than one."""
    return [
        at
        for at, step in enumerate(steps)
        if step.kind != NEXT or not at or steps[at - 1].kind not in (FIRST, NEXT) or step.text[0] == " "
    ]


def words_of(steps: list[Step]) -> list[Step]:
    """The steps with the pieces of each unknown word joined. A word's text keeps the space before it."""
    if NEXT not in [step.kind for step in steps]:
        return steps
    return [
        steps[start] if end == start + 1 else steps[start].spelt("".join([step.text for step in steps[start:end]]))
        for start, end in pairwise([*word_starts(steps), len(steps)])
    ]


def word_ends(steps: list[Step]) -> tuple[int, ...]:
    """The cut: where each word ends."""
    places = tuple(accumulate([len(step.text) for step in steps]))
    if NEXT not in [step.kind for step in steps]:
        return places
    return (*[places[start - 1] for start in word_starts(steps)[1:]], places[-1])


def one_cut(paths: list[LatticePath]) -> bool:
    """Whether the paths differ only in their parts of speech."""
    best, *others = (path.steps for path in paths)
    cut = [(step.text, step.kind) for step in best]
    return all(len(steps) == len(best) and [(s.text, s.kind) for s in steps] == cut for steps in others)
