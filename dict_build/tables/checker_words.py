"""The words and stems that the checker proposes, with how common each is."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from kanaseg.checker import ending_rules as rules
from kanaseg.checker.endings import DROPS_I
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import PARADIGMS, paradigm_name
from kanaseg.text.script import HIRAGANA, KANJI, has_katakana, is_hiragana, is_katakana

_WORDS, _COMPOUNDS, _LOANWORDS, _STEMS, _NAMES = 24000, 15000, 14000, 16000, 800
_EASY = 5  # how much likelier a beginner is than the corpus to use a word of the first two JLPT levels
_RAREST_EASY = 2e-5  # and the least share of their words that it has
_KNOWN_TO_ALL = 800  # the commonest words are easy, whatever the lists say
_IN_HIRAGANA = 0.05  # a loanword that the corpus has in hiragana more often than this is at home there
_has_okurigana = re.compile(f"[{KANJI}]+[{HIRAGANA}]+").fullmatch


def tables(corpus: Corpus, easy: Collection[tuple[str, str]]) -> dict[str, Any]:
    """`easy` has the spellings and readings of beginners' words."""
    words, loans, in_hiragana, stems = Counter[str](), Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    known, counts = set(), corpus.counts().tolist()
    for form, count in zip(corpus.forms, counts, strict=True):
        if not is_hiragana(form.reading) or form.tag.startswith((tags.PUNCTUATION, tags.SYMBOL, tags.FILLER)):
            continue
        if (form.lemma, form.lemma_reading) in easy:
            count *= _EASY
            known |= {form.reading, form.written}
        borrowed = is_katakana(form.lexeme.partition("-")[0])
        if form.tag.startswith(tags.PERSON):  # a name is spelt as its bearer likes
            continue
        if is_katakana(form.written) and len(form.written) > 1 and (borrowed or not form.lexeme):
            loans[form.written] += count
        elif borrowed and is_hiragana(form.written):
            in_hiragana[form.written] += count
        elif form.lexeme:
            words.update(dict.fromkeys({form.reading, *filter(_has_okurigana, [form.written])}, count))
        stems.update(dict.fromkeys(_stems(form), count))

    def cost(count: int) -> float:
        return round(math.log(sum_of_counts / max(count, 1)), 1)

    sum_of_counts = sum(counts)
    parts = _compounds(corpus).most_common(_COMPOUNDS), words.most_common(_WORDS), loans.most_common(_LOANWORDS)
    listed = sum((Counter(dict(part)) for part in parts), Counter[str]())
    for word, reading in sorted(
        easy
    ):  # one of several short units, such as ようちえん, has not been counted as easy yet
        if (spelling := word if is_katakana(word) else reading) not in known and is_hiragana(reading):
            listed[spelling] = max(_EASY * listed[spelling], round(_RAREST_EASY * sum_of_counts))
            known.add(spelling)
    by_stem: dict[str, dict[str, float]] = defaultdict(dict)
    for (stem, name), count in stems.most_common(_STEMS):
        by_stem[stem][name] = cost(count)
    by_stem[""] |= {rules.POLITE: 4.0, rules.ARU: 5.0}
    foreign = {form.written for form in corpus.forms if form.lexeme and _is_foreign(form)}
    readings = {form.written: form.reading for form in corpus.forms if form.written in foreign}
    return {
        "words": {word: cost(count) for word, count in listed.most_common()},
        "stems": by_stem,
        "easy": sorted(known.union(word for word, _ in words.most_common(_KNOWN_TO_ALL))),
        "loanwords": sorted(w for w in foreign & listed.keys() if in_hiragana[readings[w]] < _IN_HIRAGANA * loans[w]),
    }


def unknown_names(corpus: Corpus) -> list[str]:
    """Names that no dictionary has, each made of two foreign names' halves."""
    names = [form.written for form in corpus.forms if form.tag.startswith(tags.PERSON) and is_katakana(form.written)]
    return [one[:2] + other[2:5] for one, other in zip(names, reversed(names), strict=True)][:_NAMES]


def _compounds(corpus: Corpus) -> Counter[str]:
    """Pairs of words that a learner takes for one: えいが|かん, みな|さん, ませ|ん."""

    def marked(*families: str) -> np.ndarray:
        return np.array([form.tag.startswith(families) and not has_katakana(form.written) for form in corpus.forms])

    nouns, endings = marked(tags.COMMON_NOUN, tags.PREFIX, tags.NOUN_SUFFIX), marked(tags.AUXILIARY)
    after_endings, found = marked(tags.AUXILIARY, tags.LINKING_PARTICLE, tags.FINAL_PARTICLE), Counter[str]()
    predicates, past = marked(*tags.PREDICATES), np.array([form.lemma == "た" for form in corpus.forms])
    for block in corpus.blocks():
        first, second = block[:-1].astype(np.int64), block[1:]
        joined = (nouns[first] & nouns[second]) | (endings[first] & after_endings[second])
        pairs = (first << 32 | second)[joined | (predicates[first] & past[second])]
        pairs, counts = np.unique(pairs, return_counts=True)
        for pair, count in zip(pairs[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True):
            found["".join(corpus.forms[number].reading for number in divmod(pair, 1 << 32))] += count
    return Counter({reading: count for reading, count in found.items() if is_hiragana(reading)})


def _is_foreign(form: Form) -> bool:
    """UniDic has every name's lexeme in katakana, and a loanword's."""
    borrowed = is_katakana(form.written) and is_katakana(form.lexeme.partition("-")[0])
    return bool(borrowed) and (
        "-" in form.lexeme or form.tag == tags.COUNTRY or not form.tag.startswith(tags.PROPER_NOUN)
    )


def _stems(form: Form) -> Iterator[tuple[str, str]]:
    """In kana and as written, with the kind of each."""
    for word in {form.lemma, form.lemma_reading}:
        if name := paradigm_name(word, form.lemma_reading, form.inflection.partition(";")[0]):
            stem = word.removesuffix(PARADIGMS[name].plain)
            if stem or len(PARADIGMS[name].plain) > 1:
                yield stem, name
        if form.tag in (tags.MAIN_NA_ADJECTIVE, tags.AUXILIARY_NA_ADJECTIVE, *tags.TAKES_NA):
            yield word, rules.NA_ADJECTIVE
            if word.endswith("い") and len(word) > 2:
                yield word[:-1], DROPS_I
        if form.tag in tags.TAKES_SURU:
            yield word, rules.VERBAL_NOUN
