"""Lets a user's words into the lattice.

Each tag has a stand-in character in the dictionary. A text is searched as it is and with stand-ins in place of
the user's words, and the paths compete, so a name does not break a longer word that contains it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kanaseg.errors import KanasegError
from kanaseg.model.lexicon import FIRST_STAND_IN, NAT, STAND_IN
from kanaseg.search.lattice import Lattice
from kanaseg.search.paths import LatticePath, Step
from kanaseg.text.normalise import normalise
from kanaseg.text.script import hiragana
from kanaseg.tokens import UserWord

Match = tuple[int, int, str]  # start, end, stand-in


class UserWords:
    def __init__(self, words: Iterable[UserWord], tags: Sequence[str]) -> None:
        self._words: dict[str, UserWord] = {}
        self._stand_ins = {tag: chr(FIRST_STAND_IN + number) for number, tag in enumerate(tags)}
        self._lengths = defaultdict(set)
        for word in words:
            if word.tag not in self._stand_ins:
                raise KanasegError(
                    f"{word.spelling} has the unknown tag {word.tag}; use one such as 名詞-固有名詞-一般"
                )
            for part in _parts(word):
                for key in filter(None, (_key(part.spelling), _key(part.kanji))):
                    self._words.setdefault(key, part)
                    self._lengths[key[0]].add(len(key))
        self._longest = max(map(len, self._words), default=0)

    def __getitem__(self, text: str) -> UserWord:
        return self._words[hiragana(text)]

    def past_any_word(self, text: str, start: int, end: int) -> int:
        """Where a chunk must end so as not to divide a user word."""
        near = max(start, end - self._longest)
        matches = self._matches(text[near : end + self._longest])
        return max([end, *(near + last for first, last, _ in matches if near + first < end)])

    def paths(self, lattice: Lattice, text: str, most: int, margin: float, before: str) -> list[LatticePath]:
        matches = list(self._matches(text))
        if not matches:
            return lattice.paths(text, most, margin, before)
        plain = lattice.paths(text, most, margin, before)

        def search(chosen: Sequence[Match], most: int) -> list[LatticePath]:
            changed, originals = text, []
            for start, end, stand_in in sorted(chosen, reverse=True):
                changed = changed[:start] + stand_in + changed[end:]
                originals.append(text[start:end])
            return [
                LatticePath(path.cost, _restored(path.steps, originals[:]))
                for path in lattice.paths(changed, most, margin, before)
            ]

        alone = {match: search([match], 1)[0].cost for match in matches}
        close = sorted(
            (match for match in matches if alone[match] <= plain[0].cost + NAT * margin), key=alone.__getitem__
        )
        winners = _apart(match for match in close if alone[match] < plain[0].cost)
        choices = [winners, *(winners - {m} if m in winners else _apart([m, *sorted(winners)]) for m in close)]
        found = plain + [path for chosen in dict.fromkeys(choices) if chosen for path in search(list(chosen), most)]
        found.sort(key=lambda path: path.cost)
        return [path for path in found[:most] if path.cost <= found[0].cost + NAT * margin]

    def _matches(self, text: str) -> Iterator[Match]:
        text = hiragana(text)
        for start, character in enumerate(text):
            for length in self._lengths.get(character, ()):
                if start + length <= len(text) and (word := self._words.get(text[start : start + length])):
                    yield start, start + length, self._stand_ins[word.tag]


def _parts(word: UserWord) -> list[UserWord]:
    """No token holds a space, so やまだ たろう is two words."""
    spellings, kanji = word.spelling.split(), word.kanji.split()
    kanji = kanji if len(kanji) == len(spellings) else [""] * len(spellings)
    return [UserWord(spelling, word.tag, written) for spelling, written in zip(spellings, kanji, strict=True)]


def _key(spelling: str) -> str:
    return hiragana(normalise(spelling)[0])


def _apart(matches: Iterable[Match]) -> frozenset[Match]:
    """The matches that overlap no earlier one."""
    kept: list[Match] = []
    for match in matches:
        if all(match[1] <= other[0] or other[1] <= match[0] for other in kept):
            kept.append(match)
    return frozenset(kept)


def _restored(steps: list[Step], originals: list[str]) -> list[Step]:
    return [step.spelt(step.text[:-1] + originals.pop()) if step.kind == STAND_IN else step for step in steps]
