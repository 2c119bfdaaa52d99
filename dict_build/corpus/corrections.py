"""What was learned about unidic-lite's faults: words that it misreads, and names that it shatters."""

import json
import lzma
import math
import random
from dataclasses import asdict, dataclass, field
from pathlib import Path

from kanaseg.dict_build.corpus.unidic import BOUNDARY, Form, rows_by_spelling
from kanaseg.grammar import tags
from kanaseg.model import files
from kanaseg.model.folder import Folder
from kanaseg.text.script import is_katakana, kanji_in

LONGEST_COMPOUND = 4
JOIN, KEEP = "join", "keep"
_UNIDIC_ODDS, _COMPOUND_ODDS = 3.0, 5.0  # how far a proposed reading is trusted before any evidence, in nats

LogLinear = dict[str, dict[str, float]]  # feature -> answer -> weight


@dataclass
class Corrections:
    # words joined by spaces -> their accepted readings joined by spaces, the commonest first
    compounds: dict[str, list[str]] = field(default_factory=dict)
    readings: dict[str, LogLinear] = field(default_factory=dict)  # for each word, a log-linear model of its readings
    joins: LogLinear = field(default_factory=dict)  # a log-linear model of whether two neighbours are one word

    def __post_init__(self) -> None:
        self._compound_starts = {tuple(words.split(" ")[:2]) for words in self.compounds}

    @classmethod
    def load(cls, model: Path) -> "Corrections":
        return cls(**json.loads(lzma.decompress(Folder(model).read(files.CORRECTIONS))))

    def save(self, model: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, sort_keys=True)
        (model / files.CORRECTIONS).write_bytes(lzma.compress(text.encode()))

    def proposals(self, forms: list[Form]) -> list[tuple[str, float]]:
        """Each word's reading before context is weighed, and its log odds: a known compound's, or else UniDic's."""
        proposed = [(form.reading, _UNIDIC_ODDS) for form in forms]
        words = [form.written for form in forms]
        done = 0
        for start in range(len(words) - 1):
            if start < done or (words[start], words[start + 1]) not in self._compound_starts:
                continue
            for end in range(min(start + LONGEST_COMPOUND, len(words)), start + 1, -1):
                if accepted := self.compounds.get(" ".join(words[start:end])):
                    given = " ".join(form.reading for form in forms[start:end])
                    chosen = given if given in accepted else accepted[0]
                    proposed[start:end] = [(reading, _COMPOUND_ODDS) for reading in chosen.split(" ")]
                    done = end
                    break
        return proposed

    def read(self, forms: list[Form], chance: random.Random | None) -> list[str]:
        """Each word's likeliest reading or, by chance, one drawn as people use them, so that にっぽん survives."""
        readings = []
        for at, (reading, odds) in enumerate(self.proposals(forms)):
            weights = self.readings.get(forms[at].written)
            if weights and f"={reading}" in weights:  # otherwise nothing was learned against this proposal
                likely = probabilities(weights, reading_features(forms, at, reading), {reading: odds})
                reading = max(likely, key=likely.__getitem__)
                if chance and likely[reading] < 0.98:
                    reading = chance.choices(list(likely), [p * (p > 0.02) for p in likely.values()])[0]
            readings.append(reading)
        return readings

    def should_join(self, first: Form, second: Form) -> bool:
        features = join_features(first, second)
        return bool(features) and probabilities(self.joins, features, {JOIN: 0.0, KEEP: 0.0})[JOIN] > 0.5


def probabilities(weights: LogLinear, features: list[str], prior: dict[str, float]) -> dict[str, float]:
    scores = dict(prior)
    for feature in features:
        if answers := weights.get(feature):
            for answer, weight in answers.items():
                scores[answer] = scores.get(answer, 0.0) + weight
    odds = {answer: math.exp(score) for answer, score in scores.items()}
    total = sum(odds.values())
    return {answer: value / total for answer, value in odds.items()}


def reading_features(forms: list[Form], at: int, proposed: str) -> list[str]:
    far_left, left, right, far_right = (
        forms[i] if 0 <= i < len(forms) else BOUNDARY for i in (at - 2, at - 1, at + 1, at + 2)
    )
    return [
        "",
        f"={proposed}",
        f"={proposed} {forms[at].tag}",
        f"<{left.written}",
        f">{right.written}",
        f"<{left.tag}",
        f">{right.tag}",
        f"<{far_left.lemma} {left.written}",
        f">{right.written} {far_right.lemma}",
    ]


def join_features(first: Form, second: Form) -> list[str]:
    """Nothing, unless the two are both katakana, or both kanji and short enough to be one short unit."""
    both = first.written + second.written
    if is_katakana(both):
        script = "katakana"
    elif len(kanji_in(both)) == len(both) <= 3 and tags.NUMERAL not in (first.tag, second.tag):
        script = "kanji"
    else:
        return []
    a, b = (f"{script} {min(len(form.written), 5)} {form.tag}" for form in (first, second))
    sizes = f"{script} {min(len(first.written), 5)} {min(len(second.written), 5)}"
    known = f"{sizes} {both in rows_by_spelling()}"
    return [script, known, f"<{a}", f">{b}", f"{a} {b}", f"<{first.written}", f">{second.written}", f"={both}"]
