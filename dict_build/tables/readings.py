"""Learns where a model misreads text in kanji, from dictionaries and from people's readings."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kanaseg.annotate.analyser import Analyser
from kanaseg.annotate.quick import quick
from kanaseg.dict_build import levels
from kanaseg.dict_build.corpus.alignment import align, align_index
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.learn_corrections import fit
from kanaseg.dict_build.corpus.numerals import as_token
from kanaseg.dict_build.corpus.unidic import Form, reread, unknown_form
from kanaseg.dict_build.tables.word_lists import WordLists
from kanaseg.dictionary.readings import ALONE, IN_UNKNOWN_WORD, SCALE, TRUST, Choice, features, open_to_doubt
from kanaseg.dictionary.sorted_text import pack
from kanaseg.grammar import tags
from kanaseg.model import files
from kanaseg.segmenter import Segmenter
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_kanji, is_hiragana, kanji_in, katakana
from kanaseg.tokens import Token

Read = tuple[Sequence[Token], Sequence[str | None]]  # a sentence, and how each word is read, where that is known
_BLOCK = 3000
_SMALLEST = 0.5  # weight that is kept, in nats
_MOST = 8000  # examples of a word
_NOUNS = tags.COMMON_NOUN, tags.PROPER_NOUN, tags.NOUN_SUFFIX
_DRILLED = 30  # copies of a word with no context, enough to outweigh its other uses
_SAMPLED, _ORDINARY = 10_000_000, 200  # words of the corpus that are looked at, and uses of each that are taken
# The name of such a source is a feature, which takes the blame for its habits and is then left out.
_BIASED = "children", "tanaka", "text"
# Where both are right, old books and encyclopaedias use the first reading, and people today the second.
_TODAY = {("日本", "にっぽん"): "にほん", ("昨夜", "ゆうべ"): "さくや", ("私", "わたくし"): "わたし"}


class _Example(NamedTuple):
    features: list[str]
    proposed: str
    right: str
    source: str
    token: Token


def make(inputs: Path, work: Path, model: Path) -> None:
    analyser, corpus = quick(Segmenter(model, spelling=False).analyser), Corpus(work / "labels")
    lists = WordLists(inputs, corpus)
    listed, jmdict = lists.readings, lists.jmdict
    analysed = zip(listed, analyser.tokens_many(listed), strict=True)
    words = {word: tokens for word, tokens in analysed if lists.is_word(word, tokens)}

    examples: dict[str, list[_Example]] = defaultdict(list)
    _gather(examples, "dictionary", ((ts, _shares(ts, listed[word])) for word, ts in words.items() if len(ts) > 1))
    # The index leaves out a spelling's only reading. It has 彼の for かれの, and なに even for なん.
    only = {
        word: ways[0] for word, ways in jmdict.items() if len(ways) == 1 and word not in lists.in_kana and word != "何"
    }
    for name in "children", "wikipedia", "tanaka":
        _gather(examples, name, _by_people(analyser, inputs / f"readings/{name}.tsv.xz", only))
    _alone(examples, analyser, levels.listed(inputs))
    examples = {word: own for word, own in examples.items() if any(e.proposed != e.right for e in own)}
    _gather(examples, "text", _in_corpus(corpus, set(examples)))
    np.savez(
        model / files.READINGS,
        spellings=pack(([word, *listed[word]] for word in lists.misread(words, analyser)), _BLOCK),
        words=pack([*(row for word in examples for row in _fitted(word, examples[word])), *_by_kanji(jmdict)], _BLOCK),
    )


def _forms(tokens: Sequence[Token]) -> list[Form]:
    return [
        unknown_form(t.surface, t.tag, t.reading * bool(has_kanji(t.surface)))._replace(lemma=t.lemma) for t in tokens
    ]


def _shares(tokens: Sequence[Token], readings: list[str]) -> Sequence[str | None]:
    own = [token.reading for token in tokens]
    return own if "".join(own) in readings else align(_forms(tokens), readings[0]) or ()


def _by_people(analyser: Analyser, path: Path, only: dict[str, str]) -> Iterator[Read]:
    """A row has a sentence and its reading, or its line of the Tanaka Corpus's index."""
    rows = [line.split("\t") for line in read_lines(path) if line]
    for (_, given), tokens in zip(rows, analyser.tokens_many(text for text, _ in rows), strict=True):
        if not path.name.startswith("tanaka"):
            yield tokens, align(_forms(tokens), given) or ()
            continue
        readings = align_index(_forms(tokens), given.replace("何(なに)", "何"), only)
        for at, (token, ending) in enumerate(pairwise(tokens)):
            if token.surface == "来" and token.inflection:  # the index has only くる
                readings[at] = "こ" if ending.lemma_reading in ("ない", "ぬ", "られる", "させる") else "き"
        yield tokens, readings


def _in_corpus(corpus: Corpus, words: set[str]) -> Iterator[Read]:
    """Ordinary uses of these words, taken as rightly read. Without them, a compound's reading would spread."""
    places = np.random.default_rng(0).integers(2, len(corpus.ids) - 2, min(len(corpus.ids), _SAMPLED))
    places = places[np.array([form.written in words for form in corpus.forms])[corpus.ids[places]]]
    seen = Counter[str]()
    for at, number in zip(places.tolist(), corpus.ids[places].tolist(), strict=True):
        seen[(word := corpus.forms[number].written)] += 1
        if seen[word] <= _ORDINARY:
            forms = [corpus.forms[number] for number in corpus.ids[at - 2 : at + 3].tolist()]
            in_compound = forms[1].tag.startswith(_NOUNS) and forms[1].tag not in tags.ADVERBIAL
            if not in_compound:  # where the labeller misses the voicing of 計算通り
                yield [*map(as_token, forms)], (None, None, forms[2].reading)


def _alone(examples: dict[str, list[_Example]], analyser: Analyser, listed: list[tuple[str, str, str]]) -> None:
    """A word with no context is read as a learner first meets it: 歯 is は, not the ぱ of 出っ歯."""
    first = {word: reading for word, reading, _ in reversed(listed) if has_kanji(word) and is_hiragana(reading)}
    for reading, (token, *others) in zip(first.values(), analyser.tokens_many(first), strict=True):
        if not others and reading != token.reading and not reading.endswith("する"):
            examples[token.surface] += [_Example([ALONE], token.reading, reading, "list", token)] * _DRILLED


def _gather(examples: dict[str, list[_Example]], source: str, sentences: Iterable[Read]) -> None:
    for tokens, readings in sentences:
        for at in open_to_doubt(tokens):
            token, right = tokens[at], readings[at] if at < len(readings) else None
            if right and has_kanji(token.surface) and not token.unknown:
                right, own = _TODAY.get((token.surface, right), right), features(tokens, at, token.reading)
                if token.surface == "君" and at and tokens[at - 1].tag.startswith(tags.PERSON):
                    right = "くん"  # the sources that are read by machine have きみ
                if source == "dictionary":  # it shows what a neighbour does, and not how often
                    own = [feature for feature in own if feature[0] != "=" and feature.strip("<>()")]
                own += [source] * (source in _BIASED)
                examples[token.surface].append(_Example(own, token.reading, right, source, token))


def _fitted(word: str, examples: list[_Example]) -> Iterator[list[str]]:
    """A row for each of a word's readings: its Choice, then each weight with the features that have it."""
    examples = examples + [e for e in examples if e.source == "wikipedia"]  # the only modern text that people read
    examples = random.Random(0).sample(examples, min(len(examples), _MOST))
    weights = fit([(e.features, {e.proposed: TRUST / SCALE}, e.right) for e in examples], 3, _SMALLEST)
    by_reading: dict[str, dict[int, list[str]]] = {
        r: defaultdict(list) for e in examples for r in (e.right, e.proposed)
    }
    for feature, row in weights.items():
        for reading, weight in row.items() if feature not in _BIASED and " " not in feature else ():
            by_reading[reading][round(SCALE * weight)].append(feature)
    usual = next(iter(sorted(examples, key=lambda example: example.source != "text"))).token
    for reading, groups in by_reading.items():
        form = reread(
            unknown_form(word, usual.tag, "?")._replace(inflection=usual.inflection, lemma=usual.lemma), reading
        )
        spoken = form.pronunciation * (form.pronunciation != katakana(reading))
        choice = Choice(reading, spoken, form.lemma_reading * (form.lemma_reading != reading), "", "")
        choice = choice._replace(lemma=form.lemma, inflection=form.inflection) if form.inflection else choice
        yield [word, *choice, *(" ".join([str(weight), *names]) for weight, names in sorted(groups.items()))]


def _by_kanji(jmdict: dict[str, list[str]]) -> Iterator[list[str]]:
    """Each kanji's commonest reading in words of two."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, (reading, *_) in jmdict.items():
        if len(word) == len(kanji_in(word)) <= 2:
            for kanji, share in zip(word, align([unknown_form(k, "") for k in word], reading) or (), strict=False):
                counts[kanji][share] += 1
    return ([IN_UNKNOWN_WORD + kanji, shares.most_common(1)[0][0]] for kanji, shares in counts.items() if kanji != "々")
