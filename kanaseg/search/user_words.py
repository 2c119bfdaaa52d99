"""Lets a user's words into the lattice.

Each has a stand-in that the dictionary knows: a private character for its tag or, for a verb or an adjective, a common
word in the same form. A text is searched as it is and with stand-ins in place of the user's words. A word that fits
wins, and the others compete, so a name does not break a longer word that contains it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import guess_type, inflections
from kanaseg.model.lexicon import FIRST_STAND_IN, NAT, STAND_IN, Homophone, Lexicon
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import CONTENT, LatticePath, Step
from kanaseg.text.normalise import normalise
from kanaseg.text.script import hiragana, katakana
from kanaseg.text.stand_ins import with_plain_characters
from kanaseg.tokens import UserWord

_PER_CHARACTER = 2 * NAT  # beyond the second: the longer a word is, the less likely it is to be there by chance
_NOMINAL = tags.NOUN, tags.PREFIX, tags.NOUN_SUFFIX
# For each class that inflects, a common word that is read like no other.
_TYPICAL = dict(
    zip(
        "ワア行 カ行 ガ行 サ行 タ行 ナ行 バ行 マ行 ラ行 一段 サ行変格 形容詞".split(),
        "手伝う 働く 泳ぐ 探す 育つ 死ぬ 遊ぶ 楽しむ 作る 食べる 愛する 楽しい".split(),
        strict=True,
    )
)


class Listed(NamedTuple):
    """One form of a user's word."""

    word: Homophone
    stand_in: str


class Match(NamedTuple):
    start: int
    end: int
    listed: Listed


class UserWords:
    def __init__(self, words: Iterable[UserWord], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._listed: dict[str, list[Listed]] = defaultdict(list)
        self._lengths = defaultdict(set)
        for word in words:
            if word.tag not in lexicon.tags:
                raise KanasegError(f"{word.spelling} has the unknown tag {word.tag}; use one such as {tags.NAME}")
            for part in _parts(word):
                for listed in _forms(part, chr(FIRST_STAND_IN + lexicon.tags.index(word.tag))):
                    for key in {_key(listed.word.reading), _key(listed.word.kanji)}:
                        self._listed[key].append(listed)
                        self._lengths[key[0]].add(len(key))
        self._longest = max(map(len, self._listed), default=0)

    def word(self, text: str, inflection: str) -> Homophone:
        """The user's word for a step's text, in the stand-in's form if it has that one."""
        words = [listed.word for listed in self._listed[hiragana(text)]]
        alike = (w for w in words if w.lemma == words[0].lemma and w.inflection.endswith(inflection.partition(";")[2]))
        return next(alike, words[0])

    def matches(self, text: str) -> Iterator[Match]:
        """Wherever a normalised text has the characters of a user's word."""
        text = hiragana(text)
        for start, character in enumerate(text):
            for length in self._lengths.get(character, ()):
                if start + length <= len(text) and (found := self._listed.get(text[start : start + length])):
                    yield Match(start, start + length, found[0])

    def past_any_word(self, text: str, start: int, end: int) -> int:
        """Where a chunk must end so as not to divide a user word."""
        near = max(start, end - self._longest)
        matches = self.matches(text[near : end + self._longest])
        return max([end, *(near + match.end for match in matches if near + match.start < end)])

    def paths(self, lattice: Lattice, text: str, most: int, margin: float, before: str) -> list[LatticePath]:
        plain = lattice.paths(text, most, margin, before)
        gains = {}
        for match in self.matches(text):
            if alone := _search(lattice, text, [match], 1, 0, before):
                gains[match] = self._gain(match, plain[0], alone[0])
        close = sorted((match for match in gains if gains[match] > -NAT * margin), key=lambda match: -gains[match])
        winners = _apart(match for match in close if gains[match] > 0)
        choices = [winners, *(wider for m in close if len(wider := _apart([*winners, m])) > len(winners))]
        found = [
            p for chosen in choices for p in (_search(lattice, text, chosen, most, margin, before) if chosen else plain)
        ]
        found = sorted(found, key=lambda path: path.cost) or plain
        return [path for path in found[:most] if path.cost <= found[0].cost + NAT * margin]

    def _gain(self, match: Match, plain: LatticePath, alone: LatticePath) -> float:
        """What the word saves. A noun that takes the place of whole nouns always fits: としょ|かん."""
        ends = [*accumulate([len(step.text) for step in plain.steps])]
        spans = [(end - len(step.text.lstrip()), end, step) for step, end in zip(plain.steps, ends, strict=True)]
        over = [(start, end, step) for start, end, step in spans if start < match.end and match.start < end]
        gain, whole = plain.cost - alone.cost, (over[0][0], over[-1][1]) == match[:2]
        if len(over) == 1 and not whole and self._lexicon.words(over[0][2].entry)[0].weight:
            return gain  # it is inside one known word
        gain += _PER_CHARACTER * max(match.end - match.start - 2, 0)
        if whole and match.listed.word.tag.startswith(_NOMINAL) and all(self._is_nominal(s) for _, _, s in over):
            return max(gain, 1)
        return gain

    def _is_nominal(self, step: Step) -> bool:
        return step.role == CONTENT and self._lexicon.words(step.entry)[0].tag.startswith(_NOMINAL)


def _search(
    lattice: Lattice, text: str, chosen: Sequence[Match], most: int, margin: float, before: str
) -> list[LatticePath]:
    """The paths that have the chosen words, each as one step."""
    changed, done, originals = "", 0, {}
    for start, end, listed in sorted(chosen):
        changed += text[done:start] + listed.stand_in
        originals[len(changed), listed.stand_in], done = text[start:end], end
    found = []
    for path in lattice.paths(changed + text[done:], most, margin, before):
        steps, end, restored = [], 0, 0
        for step in path.steps:
            end += len(step.text)
            if original := originals.get((end, bare := step.text.lstrip())):
                step, restored = (
                    replace(step.spelt(step.text.removesuffix(bare) + original), kind=STAND_IN),
                    restored + 1,
                )
            steps.append(step)
        if restored == len(chosen):
            found.append(LatticePath(path.cost, steps))
    return found


def _forms(word: UserWord, stand_in: str) -> Iterator[Listed]:
    """A verb in its dictionary form inflects. Whether one in -iru or -eru keeps its r is unknown, so it does both."""
    reading, kanji = hiragana(word.spelling), word.kanji or word.spelling
    guessed = guess_type(kanji, reading, word.tag)
    for type in [guessed, "五段-ラ行"] if "一段" in guessed else [guessed]:
        typical = _TYPICAL.get("一段" if "一段" in type else type.rpartition("-")[2], "")
        models = (
            {form.inflection: form.written for form in inflections(typical, typical, word.tag, type)} if typical else {}
        )
        for written, read, inflection in inflections(kanji, reading, word.tag, type) if models else ():
            if len(read) > 1 and inflection in models:
                yield Listed(
                    Homophone(word.tag, inflection, read, katakana(read), written, kanji, reading, 0),
                    models[inflection],
                )
    yield Listed(Homophone(word.tag, "", reading, katakana(reading), kanji, kanji, reading, 0), stand_in)


def _parts(word: UserWord) -> list[UserWord]:
    """No token holds a space, so やまだ たろう is two words."""
    spellings, kanji = word.spelling.split(), word.kanji.split()
    kanji = kanji if len(kanji) == len(spellings) else [""] * len(spellings)
    return [UserWord(spelling, word.tag, written) for spelling, written in zip(spellings, kanji, strict=True)]


def _key(spelling: str) -> str:
    return hiragana(with_plain_characters(normalise(spelling)).text)


def _apart(matches: Iterable[Match]) -> list[Match]:
    """The matches that overlap no earlier one."""
    kept: list[Match] = []
    for match in matches:
        if all(match.end <= other.start or other.end <= match.start for other in kept):
            kept.append(match)
    return kept
