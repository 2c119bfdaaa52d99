"""Learns the labeller's corrections from human readings, JMdict and a treebank, and measures them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path

from kanaseg.dict_build.corpus import corrections
from kanaseg.dict_build.corpus.alignment import align, align_index
from kanaseg.dict_build.corpus.corrections import JOIN, KEEP, Corrections, LogLinear
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.progress import progress
from kanaseg.formats import conllu
from kanaseg.grammar import tags
from kanaseg.text.files import read_lines
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, hiragana

HELD_OUT = 10  # every tenth sentence measures, and does not teach
Example = tuple[list[str], dict[str, float], str]  # features, prior log odds, the right answer
Read = tuple[list[Form], Sequence[str | None]]  # a sentence, and how people read each word, where that is known


def fit(examples: list[Example], epochs: int = 4, smallest: float = 0.1) -> LogLinear:
    """Multinomial logistic regression by AdaGrad."""
    weights: LogLinear = defaultdict(dict)
    squares: dict[tuple[str, str], float] = defaultdict(lambda: 0.25)
    order = random.Random(0)
    for _ in range(epochs):
        order.shuffle(examples)
        for features, prior, right in examples:
            for answer, p in corrections.probabilities(weights, features, {right: 0.0, **prior}).items():
                if abs(error := (answer == right) - p) > 0.01:
                    for feature in features:
                        squares[feature, answer] += error * error
                        step = 0.35 * error / squares[feature, answer] ** 0.5
                        weights[feature][answer] = weights[feature].get(answer, 0.0) + step
    kept = {f: {a: round(w, 1) for a, w in row.items() if abs(w) >= smallest} for f, row in weights.items()}
    return {feature: row for feature, row in kept.items() if row}


def learn_joins(treebank: Path) -> LogLinear:
    labeller, examples = Labeller(learned=Corrections()), []
    for sentence in conllu.read(treebank):
        words = [normalise(word.form)[0].replace(" ", "") for word in sentence.words]
        cuts = set(accumulate(map(len, words)))
        forms = labeller.cut("".join(words))
        for end, pair in zip(accumulate(len(form.written) for form in forms), pairwise(forms), strict=False):
            if features := corrections.join_features(*pair):
                examples.append((features, {JOIN: 0.0, KEEP: 0.0}, KEEP if end in cuts else JOIN))
    return fit(examples)


def read_jmdict(path: Path) -> dict[str, list[str]]:
    """Each spelling's readings, the commonest first."""
    ranked: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for _, written, reading, written_marks, marks, *_ in (line.split("\t") for line in read_lines(path)):
        if has_kanji(written):
            ranked[written].append((("1" in marks) + bool(marks) if written_marks else 0, hiragana(reading)))
    listed = {}
    for written, pairs in ranked.items():
        pairs.sort(key=lambda pair: -pair[0])
        listed[written] = [reading for rank, reading in pairs if rank or not pairs[0][0]]
    return listed


def learn_compounds(jmdict: dict[str, list[str]], labeller: Labeller) -> dict[str, list[str]]:
    """JMdict's compounds without particles, cut as the labeller cuts them, where a word has another reading."""
    compounds = {}
    for written, readings in progress(jmdict.items(), "compounds"):
        forms = labeller.cut(normalise(written)[0])
        if not 1 < len(forms) <= corrections.LONGEST_COMPOUND or any(
            f.tag.startswith(tags.FUNCTION_WORD) for f in forms
        ):
            continue
        accepted = [" ".join(shares) for reading in readings if (shares := align(forms, reading))]
        unsteady = any(len(form.written) == 1 and has_kanji(form.written) for form in forms)
        if accepted and (unsteady or " ".join(form.reading for form in forms) not in accepted):
            compounds[" ".join(form.written for form in forms)] = accepted
    return compounds


def read_by_people(path: Path, labeller: Labeller, held_out: bool) -> Iterator[Read]:
    for number, line in enumerate(progress(read_lines(path), path.name)):
        if (number % HELD_OUT == 0) == held_out:
            sentence, given = (normalise(part)[0] for part in line.split("\t"))
            forms = labeller.cut(sentence)
            if readings := align(forms, given):
                yield forms, readings


def read_by_index(path: Path, labeller: Labeller, jmdict: dict[str, list[str]]) -> Iterator[Read]:
    usual = {written: readings[0] for written, readings in jmdict.items()}
    for line in progress(read_lines(path), path.name):
        sentence, index = (normalise(part)[0] for part in line.split("\t"))
        forms = labeller.cut(sentence)
        readings = zip(forms, align_index(forms, index, usual), strict=True)
        # 何 is indexed as なに even where it is read なん.
        yield forms, [None if form.written == "何" else reading for form, reading in readings]


def learn_readings(sentences: Iterable[Read], learned: Corrections) -> dict[str, LogLinear]:
    examples = defaultdict(list)
    for forms, readings in sentences:
        for at, (proposed, odds) in enumerate(learned.proposals(forms)):
            if (right := readings[at]) and has_kanji(forms[at].written):
                features = corrections.reading_features(forms, at, proposed)
                examples[forms[at].written].append((features, {proposed: odds}, right))
    misread = {word: found for word, found in examples.items() if any(right not in prior for _, prior, right in found)}
    return {word: fit(found) for word, found in progress(misread.items(), "readings")}


def misread_shares(path: Path, learned: Corrections) -> dict[str, float]:
    """Of the held-out words with kanji, the percentage read otherwise than people did."""
    labeller, wrong = Labeller(learned=learned), Counter[str]()
    for forms, readings in read_by_people(path, labeller, held_out=True):
        for form, corrected, right in zip(forms, labeller.read(forms), readings, strict=True):
            if right and has_kanji(form.written):
                wrong.update(words=1, before=form.reading != right, after=corrected.reading != right)
    return {"words": wrong["words"], **{k: round(100 * wrong[k] / wrong["words"], 2) for k in ("before", "after")}}


def learn(inputs: Path) -> tuple[Corrections, dict[str, dict[str, float]]]:
    """The corrections, and their `misread_shares` of each set of readings."""
    paths = [inputs / "readings" / f"{name}.tsv.xz" for name in ("children", "wikipedia")]
    jmdict = read_jmdict(inputs / "lexicon" / "jmdict-readings.tsv.xz")
    joins = learn_joins(inputs / "treebank" / "gsd-train.conllu.xz")
    labeller = Labeller(learned=Corrections(joins=joins))
    learned = Corrections(learn_compounds(jmdict, labeller), {}, joins)
    sentences = [read_by_people(path, labeller, held_out=False) for path in paths * 2]  # they count double
    sentences.append(read_by_index(inputs / "readings" / "tanaka.tsv.xz", labeller, jmdict))
    learned.readings = learn_readings(chain(*sentences), learned)
    return learned, {path.name.partition(".")[0]: misread_shares(path, learned) for path in paths}
