"""How JMdict and Mozc say that words in kanji are read, and which of those words a model can misread."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from kanaseg.annotate.analyser import Analyser
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.learn_corrections import read_jmdict
from kanaseg.dict_build.sysdic import read_rows
from kanaseg.dictionary.spellings import LONGEST, dictionary_reading
from kanaseg.grammar import tags
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_kanji, hiragana, is_hiragana
from kanaseg.tokens import Token

_MARGIN = 1500  # three nats, in Mozc's costs: a reading that is further behind the best is not in use


class WordLists:
    def __init__(self, inputs: Path, corpus: Corpus) -> None:
        path = inputs / "lexicon/jmdict-readings.tsv.xz"
        rows = [row for line in read_lines(path) if len(row := line.split("\t")) > 5 and has_kanji(row[1])]
        self.jmdict, self._pairs = read_jmdict(path), _noun_pairs(corpus)
        self.in_kana = {row[1] for row in rows if row[5] == "1"}  # spellings of words that are seldom in kanji
        self._common = {row[1] for row in rows if row[3] and row[4]}
        known = {(row[1], hiragana(row[2])) for row in rows}
        basic = {(row[1], hiragana(row[2])) for row in rows if "ichi1" in row[3] and "ichi1" in row[4]}

        # JMdict's other marks come from a newspaper's word list, whose readings are often wrong. Mozc knows better.
        costs: dict[str, dict[str, int]] = defaultdict(dict)
        for entry in read_rows(inputs / "lexicon/mozc.dic"):
            word, reading = entry.feature, entry.surface
            is_new = word in self._pairs and word not in self.jmdict and len(word) > 2  # two kanji are often some name
            if (word, reading) in known or (is_new and is_hiragana(reading)):
                costs[word][reading] = min(entry.cost, costs[word].get(reading, entry.cost))
        self.readings = dict(self.jmdict)  # each spelling's, the commonest first
        for word, own in costs.items():
            limit = min(own.values()) + _MARGIN
            self.readings[word] = [r for r in sorted(own, key=own.__getitem__) if own[r] <= limit or (word, r) in basic]

    def is_word(self, word: str, tokens: list[Token]) -> bool:
        """Whether these tokens are this word wherever they meet: 気|に|入る is, but 今日|は is not こんにちは."""
        if not 0 < len(tokens) <= LONGEST or tokens[-1].tag.startswith(tags.FUNCTION_WORD):
            return False
        if any(token.tag.startswith(tags.FUNCTION_WORD) for token in tokens):
            return word in self._common and word not in self.in_kana
        return word in self._common or word not in self.in_kana or len(tokens) == 1

    def misread(self, words: dict[str, list[Token]], analyser: Analyser) -> set[str]:
        """Those that the model misreads as they stand, and those that it could in another context."""
        found = {word for word, tokens in words.items() if dictionary_reading(tokens) not in self.readings[word]}
        weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for known in (homophone for entry in analyser.model.lexicon.entries() for homophone in entry.words):
            weights[known.kanji][known.reading] += known.weight
            is_other = known.lemma in words and known.lemma_reading not in self.readings[known.lemma]
            if is_other and not known.tag.startswith(tags.PROPER_NOUN):
                found.add(known.lemma)
        for word in (self._common | self._pairs) & words.keys():
            shares = (weights[token.surface] for token in words[word])
            if any(
                own and own.get(t.reading, 0) < max(own.values()) for t, own in zip(words[word], shares, strict=True)
            ):
                found.add(word)
        return {word for word in found if len(word) > 1}  # a single kanji has too many readings


def _noun_pairs(corpus: Corpus) -> set[str]:
    """The spellings of the pairs of nouns in kanji that the corpus has twice, such as 清水寺 and 最新版."""
    fits = np.array([bool(has_kanji(f.written)) and not f.inflection and f.tag != tags.NUMERAL for f in corpus.forms])
    pairs = [np.stack([ids[:-1], ids[1:]], 1)[fits[ids[:-1]] & fits[ids[1:]]] for ids in corpus.blocks()]
    distinct, counts = np.unique(np.concatenate(pairs).view(np.uint64), return_counts=True)
    seen = distinct[counts > 1].view(np.uint32).reshape(-1, 2).tolist()
    return {corpus.forms[first].written + corpus.forms[second].written for first, second in seen}
