"""Finds the common words that are spelt nearly like some text."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from kanaseg.checker.slips import FOR_KATAKANA
from kanaseg.grammar.misspellings import LARGE, LONG_VOWEL, SMALL
from kanaseg.text.script import H_ROW, P_ROW, UNVOICED, VOICED, has_katakana, hiragana, is_katakana, katakana

_ANY, _BARE = "?", "="  # in the index: any one kana, and the mark of a skeleton
_MOST = 20  # words that one pattern leads to: the commonest
_COMMON = 10.5  # a word's cost, in nats
_UNMARKED = str.maketrans(VOICED + P_ROW + SMALL + "ぢづゔ", UNVOICED + H_ROW + LARGE + "しすふ")
_EASILY_LOST = re.compile(f"{LONG_VOWEL}|[っんー]|に(?=[ゃゅょ])")  # にゃ is what a keyboard makes of honyaku
# Foreign sounds, and what is written for them by one who has not learned how.
_FOREIGN = re.compile("[てちでぢ][ぃい]|[ふゔうしつ][ぁぃぇぉ]")
_NATIVE = dict(zip("てちでぢふゔうしつ", "ちちじじははうせつ", strict=True))
_AS_KATAKANA = str.maketrans(FOR_KATAKANA)


def skeleton(word: str) -> str:
    """What is left of a word without the marks and beats that beginners do not hear: いっしょ and いしよ share one."""
    word = _FOREIGN.sub(lambda match: _NATIVE[match[0][0]], hiragana(word))
    return _BARE + _EASILY_LOST.sub("", word).translate(_UNMARKED)


class NearWords:
    def __init__(self, costs: Mapping[str, float]) -> None:
        """`costs` has the commonest word first. A loanword is in katakana."""
        self._in_hiragana = [(cost, hiragana(word)) for word, cost in costs.items()]
        self._as_loanword = [(cost, word) if has_katakana(word) else None for word, cost in costs.items()]
        # A word is the character with its number, since so many lists would be large and slow to make and to merge.
        index: dict[str, str] = {}
        bare_words = skeleton(f" {_BARE}".join(costs)).split(" ")
        for number, (word, bare) in enumerate(zip(costs, bare_words, strict=True)):
            far = len(bare) > 3 and (is_katakana(word) or costs[word] < _COMMON)  # it is found with a slip more
            for key in word, bare, *_blanked(word), *(_blanked(bare) if far else ()):
                if len(numbers := index.get(key, "")) < _MOST or key == _ANY:
                    index[key] = numbers + chr(number)
        self._index, self._numbers = index, lru_cache(1 << 15)(self._look_up)

    def near(self, text: str) -> Iterator[tuple[float, str]]:
        """Words with their costs, the commonest first. Text with katakana is taken for a loanword."""
        spelt = self._as_loanword if has_katakana(text) else self._in_hiragana
        return (pair for number in self._numbers(text) if (pair := spelt[ord(number)]) and pair[1] != text)

    def _look_up(self, text: str) -> str:
        key = katakana(text.translate(_AS_KATAKANA)) if has_katakana(text) else text
        keys = [key, bare := skeleton(key), *_edited(key), *(_edited(bare) if len(bare) > 3 else ())]
        return "".join(sorted(set("".join(filter(None, map(self._index.get, keys))))))


def _blanked(word: str) -> list[str]:
    return [word[:at] + _ANY + word[at + 1 :] for at, character in enumerate(word) if "ぁ" <= character <= "ー"]


def _edited(text: str) -> Iterator[str]:
    """Patterns for the text with a character changed, missing, added or swapped."""
    yield text + _ANY
    for at in range(len(text)):
        head, tail = text[:at], text[at + 1 :]
        yield from (head + _ANY + tail, head + _ANY + text[at:], head + tail, head + tail[:1] + text[at] + tail[1:])
