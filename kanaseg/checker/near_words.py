"""Finds the common words that are spelt nearly like some text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kanaseg.checker.slips import LOOK_ALIKES, Slip, slips
from kanaseg.grammar.misspellings import LARGE, LONG_VOWEL, SMALL
from kanaseg.memo import Memo
from kanaseg.text.script import H_ROW, P_ROW, UNVOICED, VOICED, has_katakana, hiragana, is_katakana, katakana

_ANY = "?"
_MOST = 8  # words that one pattern leads to: the commonest
_FURTHER = 0.6  # of its penalty, for each slip after a word's first: one who slips is likely to slip again
_UNMARKED = str.maketrans(
    "ぢづゔ" + VOICED.replace("ぢづ", "") + P_ROW + SMALL, "しすふ" + UNVOICED.replace("ちつ", "") + H_ROW + LARGE
)
_EASILY_LOST = re.compile(f"{LONG_VOWEL}|[っんー]")
# Foreign sounds, and what is written for them by one who has not learned how.
_FOREIGN = re.compile("[てち][ぃい]|[でぢ][ぃい]|[ふゔ][ぁぃぇぉ]|[うし][ぃぇぉ]|つ[ぁぃぇぉ]")
_NATIVE = dict(zip("てちでぢふゔうしつ", "ちちじじははうせつ", strict=True))
_SHAPES = str.maketrans(
    {
        written: meant
        for written, meant in LOOK_ALIKES.items()
        if not has_katakana(written) and has_katakana(meant + "ア" * (meant == "ー"))
    }
)


class Near(NamedTuple):
    cost: float  # the word's and the slips', in nats
    word: str
    slips: list[Slip]
    penalty: float


def skeleton(word: str) -> str:
    """What is left of a word without the marks and beats that beginners do not hear: いっしょ and いしよ share one."""
    word = _FOREIGN.sub(lambda match: _NATIVE[match[0][0]], hiragana(word))
    return _EASILY_LOST.sub("", word).translate(_UNMARKED)


class NearWords:
    def __init__(self, costs: Mapping[str, float]) -> None:
        """`costs` has the commonest word first. A loanword is in katakana."""
        self._costs = costs
        index: dict[str, list[str]] = defaultdict(list)
        for word in costs:
            keys = [word, f"={(bare := skeleton(word))}", *_blanked(word)]
            if len(bare) > 2 and is_katakana(word):
                keys += [f"={key}" for key in _blanked(bare)]
            for key in keys:
                if len(words := index[key]) < _MOST:
                    words.append(word)
        self._find = dict(index).get
        self.near = Memo(self._near).__getitem__

    def _near(self, text: str) -> list[Near]:
        """The best first. Text with katakana is taken for a loanword."""
        loanword = bool(has_katakana(text))
        key = katakana(text.translate(_SHAPES)) if loanword else text
        keys = [key, *_edited(key)]
        if len(bare := skeleton(key)) > 1:
            keys.append(f"={bare}")
        if loanword and len(bare) > 2:
            keys += [f"={pattern}" for pattern in _edited(bare)]
        found = []
        for word in dict.fromkeys(word for key in keys for word in self._find(key, ())):
            spelling = word if loanword else hiragana(word)
            if spelling != text and (not loanword or has_katakana(word)):
                made = slips(text, spelling)
                penalties = [slip.penalty for slip in made]
                penalty = max(penalties) + _FURTHER * (sum(penalties) - max(penalties))
                found.append(Near(self._costs[word] + penalty, spelling, made, penalty))
        return sorted(found)[:_MOST]


def _blanked(word: str) -> list[str]:
    return [word[:at] + _ANY + word[at + 1 :] for at in range(len(word))]


def _edited(text: str) -> Iterator[str]:
    """Patterns for the text with a character changed, missing, added or swapped."""
    yield text + _ANY
    for at in range(len(text)):
        head, tail = text[:at], text[at + 1 :]
        yield from (head + _ANY + tail, head + _ANY + text[at:], head + tail, head + tail[:1] + text[at] + tail[1:])
