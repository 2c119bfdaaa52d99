"""Reads untidy kana as the tidy kana that the model knows.

Another spelling is taken if it saves the lattice more than the penalty of its kind.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import Literal

from kanaseg.grammar import tags
from kanaseg.memo import Memo
from kanaseg.model.lexicon import KNOWN, NAT, NEXT, STAND_IN, UNKNOWN, Homophone
from kanaseg.model.model import Model
from kanaseg.search.chunks import BEST_PATH, chunks
from kanaseg.search.lattice import Lattice
from kanaseg.search.offers import ALWAYS, IF_ODD, IN_ROMAJI, WAVES, Offer, may_be_spoken, offers
from kanaseg.search.paths import GRAMMAR, Chunk, Step
from kanaseg.search.user_words import UserWords
from kanaseg.text.script import DASHES, has_katakana, hiragana, is_katakana
from kanaseg.text.spelling import Spelling

Script = Literal["hiragana", "katakana", "romaji"]  # that a sentence was written in
_REACH = 6  # characters on each side of a doubt that the lattice sees
_NEAR, _TOGETHER = 4, 2  # doubts this near each other, as in こ〜ひ〜, are weighed together, so many at a time
_LONGEST_LABEL = 32  # characters
_USUAL = 1000  # times in the training text
_LIKELIER = 3 * NAT
_NOUNS = tags.NOUN, tags.SUFFIX, tags.PREFIX, tags.SYMBOL
_MARK = re.compile(f"[ー{WAVES}ぁぃぅぇぉ{DASHES}]")


class Respeller:
    def __init__(self, model: Model, lattice: Lattice, by_sound: Lattice, words: UserWords | None) -> None:
        self._word, self._penalties, self._words = (
            model.part(_commonest_words).__getitem__,
            model.settings.respelling,
            words,
        )
        self._lattice, self._by_sound, self._odd = lattice, by_sound, model.part(_odd_steps, lattice).__getitem__

    def stands_for_hiragana(self, text: str) -> bool:
        """Katakana with no hiragana beside it does, unless it is a few known words alone: ステーキ, 東京タワー."""
        if not has_katakana(text) or len(text) > _LONGEST_LABEL:
            return bool(has_katakana(text))
        own, folded = self._lattice.best(text), self._by_sound.best(hiragana(text))
        known = all(step.kind in (KNOWN, UNKNOWN) and not step.mistake and step.role != GRAMMAR for step in own.steps)
        return not known or folded.cost + _LIKELIER < own.cost

    def doubts(self, text: str, found: Sequence[Chunk], romaji: bool) -> list[list[Offer]]:
        """The offers for each place that may be spelt otherwise, in order. Tidy text has none, and pays little."""
        doubts = offers(text, IN_ROMAJI) if romaji else []
        if may_be_spoken(text):
            doubts += offers(text, ALWAYS)
        for chunk in found:
            if True in map(self._odd, chunk.paths[0].steps):
                steps = (step for chunk in found for step in chunk.paths[0].steps)
                doubts += offers(text, IF_ODD, [self._odd(step) for step in steps for _ in step.text])
                break
        return sorted(filter(None, doubts)) if doubts else doubts

    def reading(
        self, text: str, found: Sequence[Chunk], doubts: list[list[Offer]], script: Script
    ) -> tuple[Lattice, list[Offer]]:
        """The lattice and the offers that explain a sentence best. Romaji is always written by sound."""
        if script == "romaji":
            return self._by_sound, self._chosen(self._by_sound, text, doubts)
        if script == "hiragana" and not _may_be_by_sound(found):
            return self._lattice, self._chosen(self._lattice, text, doubts)
        readings = {lattice: self._chosen(lattice, text, doubts) for lattice in (self._lattice, self._by_sound)}
        return min(readings.items(), key=lambda reading: self._total(text, script, *reading))

    def _total(self, text: str, script: Script, lattice: Lattice, taken: list[Offer]) -> float:
        respelt = Spelling.of(text).edited(offer.edit for offer in taken).text
        cost = sum(chunk.paths[0].cost for chunk in chunks(respelt, lattice, BEST_PATH, self._words))
        kinds = [offer.kind for offer in taken] + [f"{script} by sound"] * (lattice is not self._lattice)
        return cost + NAT * sum(map(self._penalties.__getitem__, kinds))

    def _chosen(self, lattice: Lattice, text: str, doubts: list[list[Offer]]) -> list[Offer]:
        """The offers that pay, in order."""
        taken: list[Offer] = []
        for group in _groups(doubts):
            start, end = min(o.edit.start for o in group[0]), max(o.edit.end for doubt in group for o in doubt)
            window = max(start - _REACH, 0), end + _REACH
            earlier = [offer for offer in taken[-_REACH:] if offer.edit.end > window[0]]
            choices = ([*earlier, *filter(None, some)] for some in product(*([None, *doubt] for doubt in group)))
            taken += min(choices, key=lambda choice: self._cost(lattice, text, window, choice))[len(earlier) :]
        return taken

    def _cost(self, lattice: Lattice, text: str, window: tuple[int, int], taken: list[Offer]) -> float:
        """Of a window on the text, with the offers taken."""
        done = min([window[0], *(offer.edit.start for offer in taken[:1])])
        respelt, ends = "", []
        for (start, end, new), _, _ in taken:
            if start < done:  # they overlap
                return math.inf
            respelt += text[done:start] + new
            ends.append(len(respelt))
            done = end
        respelt += text[done : window[1]]
        path, lost = lattice.best(respelt.strip()), len(respelt) - len(respelt.lstrip())
        places = [*accumulate([len(step.text) for step in path.steps], initial=lost)][1:]
        cost = path.cost + NAT * sum(
            [self._styling(step, step.text in text) for step in path.steps if _MARK.search(step.text)]
        )
        for offer, end in zip(taken, ends, strict=True):
            at = min(bisect_left(places, end), len(places) - 1)
            cost += NAT * self._penalty(
                offer, text[offer.edit.start : offer.edit.end], path.steps[at], places[at] == end
            )
        return cost

    def _styling(self, step: Step, as_written: bool) -> float:
        """The lexicon has some drawn-out words as its own. よーく is to be よく, but うーん is rightly written so."""
        word = self._word(step.entry)
        if not _MARK.search(word.reading) or word.tag.startswith(tags.NOUN):
            return 0
        usual = as_written and word.weight >= _USUAL and word.tag.startswith((tags.INTERJECTION, tags.FINAL_PARTICLE))
        return self._penalties["usual style" if usual else "rare style"]

    def _penalty(self, offer: Offer, old: str, step: Step, ends_step: bool) -> float:
        """`step` is the one that the offer falls in."""
        tag = self._word(step.entry).tag
        if offer.tags and (step.mistake or not tag.startswith(offer.tags) or (offer.spoken and not ends_step)):
            return math.inf
        if not offer.edit.new and old[0] in WAVES and ends_step:
            return math.inf
        # Nouns are seldom drawn out, and きー is likelier to be a loanword than 木.
        in_noun = offer.kind == "drawn-out" and len(old) == 1 and tag.startswith(_NOUNS)
        return self._penalties["drawn-out noun" if in_noun else offer.kind]


def _may_be_by_sound(found: Sequence[Chunk]) -> bool:
    """Words by sound are misspelt or unknown to the usual lattice, or else leave a ー astray, or are in katakana."""
    steps = (step for chunk in found for step in chunk.paths[0].steps)
    return any(step.mistake or step.kind == NEXT or step.text == "ー" or has_katakana(step.text) for step in steps)


def _odd_steps(model: Model, lattice: Lattice) -> Memo[Step, bool]:
    """Whether each step may be tidy kana written in another way."""

    def is_odd(step: Step) -> bool:
        text = step.text.lstrip()
        if step.kind == STAND_IN or not ("っ" in text or _MARK.search(text) or has_katakana(text)):
            return False
        if step.kind != KNOWN or step.mistake or text == "っ" or _MARK.match(text):
            return True
        if has_katakana(text):  # a short word may be there by chance: the ワカ of ワカらない
            return len(text) < 3 and bool(is_katakana(text))
        if not _MARK.search(text):
            return False
        if len(text) < 3 or not model.part(_commonest_words)[step.entry].tag.startswith(tags.NOUN):
            return True
        # A loanword is odd only if it is far likelier without its marks: いーる is no eel.
        return lattice.best(_MARK.sub("", text) or text).cost + _LIKELIER < lattice.best(text).cost

    return Memo(is_odd)


def _commonest_words(model: Model) -> Memo[int, Homophone]:
    return Memo(lambda entry: model.lexicon.words(entry)[0])


def _groups(doubts: list[list[Offer]]) -> Iterator[list[list[Offer]]]:
    group: list[list[Offer]] = []
    for doubt in doubts:
        if group and (len(group) == _TOGETHER or doubt[0].edit.start > group[-1][0].edit.end + _NEAR):
            yield group
            group = []
        group.append(doubt)
    if group:
        yield group
