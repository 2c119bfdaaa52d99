"""Makes tokens of the chosen paths."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from kanaseg.confidence import confidences, rivals
from kanaseg.grammar.tags import LIGHT_VERBS
from kanaseg.homophones import Homophones, described
from kanaseg.lattice import Node
from kanaseg.lexicon import FIRST, KNOWN, NEXT, STAND_IN, UNKNOWN, Word
from kanaseg.network import Network
from kanaseg.script import has_hiragana, has_kanji, hiragana, katakana
from kanaseg.search import word_starts, words_of
from kanaseg.sentences import Sentence
from kanaseg.tokens import NAME, Description, Token
from kanaseg.user_words import UserWords

_new = tuple.__new__  # a third of the time that Token(...) takes
_variant_kanji = re.compile(".[\ufe00-\ufe0f\U000e0100-\U000e01ef]").findall
_NUMBER, _SYMBOL = "名詞-数詞", "補助記号"
# A noun that can be a verb or an adjective is one before these: べんきょう|する, げんき|な.
_TURNS = {"サ変": ("VERB", LIGHT_VERBS), "形状詞": ("ADJ", {"だ", "です"})}


def annotate(
    sentences: Sequence[Sentence], homophones: Homophones, network: Network | None, user_words: UserWords | None
) -> Iterator[list[Token]]:
    """The sentences' words go through each step together, since numpy pays for every call."""
    if not sentences:
        return
    paths = [sentence.path() for sentence in sentences]
    order = sorted(range(len(paths)), key=[*map(len, paths)].__getitem__)
    paths = [paths[at] for at in order]
    chosen, alternatives, surprises = homophones.choose(paths, network)
    surprises -= [node.share for path in paths for node in path]
    cut = [*map(words_of, paths)]
    steps: list[int] = []  # each word's first
    for path, words, at in zip(paths, cut, accumulate(map(len, paths), initial=0), strict=False):
        steps += range(at, at + len(path)) if words is path else [at + start for start in word_starts(path)]
    contested = rivals([paths for at in order for paths in sentences[at].stretches])
    sureness = confidences(cut, np.add.reduceat(surprises, steps), contested.take(steps))

    places = pairwise(accumulate(map(len, cut), initial=0))
    for at, words, (first, last) in sorted(zip(order, cut, places, strict=True)):
        sentence, tokens = sentences[at], []
        source, base = sentence.source, sentence.start
        parts = zip(words, sentence.spans(words), steps[first:last], sureness[first:last], strict=True)
        for node, (start, end), step, confidence in parts:
            surface, word, suggestion, mistake = source[start:end], chosen[step], None, None
            if node.kind != KNOWN or node.mistake or surface != node.text:
                tag, _, reading, *_ = word
                if node.kind != KNOWN or tag.startswith(_SYMBOL):
                    word = _as_itself(node, tag, surface, user_words)
                elif node.mistake:
                    suggestion, mistake = reading if has_hiragana(surface) else katakana(reading), node.mistake
                elif variants := _variant_kanji(surface):
                    word = _with_variants(word, variants)
            fields = surface, base + start, base + end, *word, confidence, alternatives[step], suggestion, mistake
            tokens.append(_new(Token, fields))
        _resolve_pos(tokens)
        yield tokens


def _as_itself(node: Node, tag: str, surface: str, user_words: UserWords | None) -> Description:
    """A symbol, or a word that the lexicon lacks, stands for itself."""
    text = node.text.lstrip()
    kanji = text if node.kind in (FIRST, NEXT) and text != hiragana(text) else surface
    reading = hiragana(text if node.kind in (FIRST, NEXT) else surface)
    if node.kind == STAND_IN and user_words:
        given = user_words[text]
        reading, kanji = hiragana(given.spelling), given.kanji or given.spelling
    # MeCab has no class for characters past U+FFFF, so it takes kanji such as 𠮷 for symbols.
    tag = NAME if tag.startswith(_SYMBOL) and node.kind == UNKNOWN and has_kanji(text) else tag
    unknown = node.kind not in (KNOWN, STAND_IN) and tag != _NUMBER
    return described(Word(tag, "", reading, katakana(reading), kanji, kanji, reading, 0.0), unknown)


def _with_variants(word: Description, variants: list[str]) -> Description:
    """A variation selector is the writer's choice of a kanji's shape, often in a name."""
    tag, inflection, reading, pronunciation, kanji, *rest = word
    kanji = kanji.translate({ord(variant[0]): variant for variant in variants})
    return tag, inflection, reading, pronunciation, kanji, *rest  # type: ignore[return-value]


def _resolve_pos(tokens: list[Token]) -> None:
    for at, token in enumerate(tokens[:-1]):
        if token.pos == "NOUN" and token.tag.endswith("可能"):
            following = tokens[at + 1]
            for kind, (pos, lemmas) in _TURNS.items():
                if kind in token.tag and following.lemma_reading in lemmas and following.inflection:
                    tokens[at : at + 2] = token._replace(pos=pos), following._replace(pos="AUX")
