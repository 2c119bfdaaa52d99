"""`check` and `correct`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import get_args

from kanaseg.annotate.analyser import Analyser
from kanaseg.checker.checker import Checker
from kanaseg.checker.draft import Draft
from kanaseg.checker.mistake import Language, Mistake, applied, chosen
from kanaseg.checker.passage import Passage
from kanaseg.errors import KanasegError
from kanaseg.search.chunks import finder
from kanaseg.search.lattice import Lattice, lattice_of
from kanaseg.tables import Table
from kanaseg.text.script import LETTER
from kanaseg.tokens import Token

CONFIDENCE = 0.6
_ROUNDS = 6  # of changes to one sentence
_BATCH = 64  # sentences
_BREAK = re.compile(rf"(?<={LETTER})[ \u3000]*(?:\r\n|\n|\r)[ \u3000]*(?={LETTER})")
_is_parted = re.compile(r"[^\S \u3000]").search  # by a line break or a tab, which no correction may remove
_AROUND = 12  # characters on each side of a line break, which tell whether the sentence goes on


def check(
    analyser: Analyser,
    texts: Iterable[str],
    *,
    language: Language = "en",
    kinds: Iterable[str] | None = None,
    confidence: float | None = None,
) -> Iterator[list[Mistake]]:
    """Each text's mistakes, in order."""
    if language not in get_args(Language):
        raise KanasegError(f"there are no messages in {language!r}; choose one of {', '.join(get_args(Language))}")
    run = _Run(analyser, kinds, confidence)
    return (Table(run.mistakes(text, language)) for text in texts)


def correct(
    analyser: Analyser, texts: Iterable[str], *, kinds: Iterable[str] | None = None, confidence: float | None = None
) -> Iterator[str]:
    """Each text with its mistakes put right."""
    run = _Run(analyser, kinds, confidence)
    return (applied(text, list(run.mistakes(text, "en"))) for text in texts)


class _Run:
    def __init__(self, analyser: Analyser, kinds: Iterable[str] | None, confidence: float | None) -> None:
        self._kinds, self._least = chosen(kinds), CONFIDENCE if confidence is None else confidence
        if not isinstance(self._least, int | float) or not 0 <= self._least <= 1:
            raise KanasegError(f"the confidence is {confidence!r}; give a number from 0 to 1")
        self._analyser = analyser
        self._checker = analyser.model.part(Checker.load)
        self._lattice = lattice_of(analyser.model, spelling=False)
        self._find = finder(self._lattice, analyser.user_words)

    def mistakes(self, text: str, language: Language) -> Iterator[Mistake]:
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        lines, gaps = _unwrapped(text, self._lattice)
        joins, shifts = [*accumulate(map(len, lines[:-1]))], [*accumulate(gaps, initial=0)]
        sentences = iter(self._analyser.sentences(joined := "".join(lines)))
        while batch := list(islice(sentences, _BATCH)):
            for found in chain.from_iterable(draft.mistakes(language) for draft in self._revised(joined, batch)):
                line = bisect_right(joins, found.start)
                if line == bisect_left(joins, found.end) and not _is_parted(found.surface):
                    yield found._replace(start=found.start + shifts[line], end=found.end + shifts[line])

    def _passage(self, tokens: list[Token], origin: int) -> Passage:
        return Passage(tokens, origin, self._find, self._analyser.user_words)

    def _revised(self, text: str, sentences: Sequence[list[Token]]) -> list[Draft]:
        """Makes the surest changes, and reads each changed sentence again."""
        drafts = pending = [Draft(text[tokens[0].start : tokens[-1].end], tokens[0].start) for tokens in sentences]
        passages = [self._passage(tokens, tokens[0].start) for tokens in sentences]
        for _ in range(_ROUNDS):
            changed = []
            for draft, passage, proposals in zip(pending, passages, self._checker.weighed(passages), strict=True):
                if changes := self._checker.changes(passage, proposals, self._kinds, self._least):
                    changed.append(draft)
                elif "loanword-in-hiragana" in self._kinds:
                    changes = list(self._checker.loanwords(passage, self._least))
                if changes:
                    draft.apply(changes)
            if not (pending := changed):
                break
            analysed = self._analyser.sentences_many([draft.text for draft in pending])
            passages = [self._passage([*chain.from_iterable(parts)], 0) for parts in analysed]
            for draft, passage in zip(pending, passages, strict=True):
                passage.was_faulty = True
                draft.words.update(*[(token.surface, token.lemma, token.lemma_reading) for token in passage.tokens])
        return drafts


def _unwrapped(text: str, lattice: Lattice) -> tuple[list[str], list[int]]:
    """The text cut at the line breaks that fall inside a sentence, and those breaks' lengths."""
    lines, gaps, done = [], [], 0
    for match in _BREAK.finditer(text):
        start, end = match.span()
        left = re.split(f"(?!{LETTER}).", text[max(start - _AROUND, 0) : start], flags=re.S)[-1]
        right = re.split(f"(?!{LETTER}).", text[end : end + _AROUND], flags=re.S)[0]
        joined, stopped, bare, rest = (lattice.best(part).cost for part in (left + right, left + "。", left, right))
        if joined < min(stopped, bare) + rest:
            lines.append(text[done:start])
            gaps.append(end - start)
            done = end
    return [*lines, text[done:]], gaps
