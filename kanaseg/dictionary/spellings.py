"""Reads the words that the main model misreads as dictionaries do: 御|社 is おんしゃ, not ごしゃ."""

from collections.abc import Sequence
from itertools import pairwise

from kanaseg.dictionary.sorted_text import SortedText
from kanaseg.grammar import tags
from kanaseg.memo import Memo
from kanaseg.text.script import katakana, pronounced, unvoiced
from kanaseg.tokens import Token

LONGEST = 4  # tokens
_KANA = "".join(map(chr, range(ord("ぁ"), ord("ゟ"))))


class Spellings:
    """Its table has a row for each spelling, with the right readings, the commonest first."""

    def __init__(self, table: SortedText) -> None:
        self._starts_word = Memo(table.has_prefix).__getitem__
        self._readings = Memo(table.rows).__getitem__

    def read(self, tokens: Sequence[Token], start: int) -> tuple[int, list[Token]] | None:
        """Where the longest listed word from this token ends, and its tokens with a right reading."""
        fronts = [front := ""]
        for token, following in pairwise(tokens[start : start + LONGEST]):
            front += token.surface
            if token.end < following.start or not self._starts_word(front + following.surface[0]):
                break
            fronts.append(front)
        for end in range(start + len(fronts), start, -1):
            last = tokens[end - 1]
            if last.tag.startswith(tags.FUNCTION_WORD):
                continue  # 彼|の is not あの
            if last.inflection and not last.lemma.startswith(last.surface.rstrip(_KANA)):
                continue
            for listed in self._readings(fronts[end - start - 1] + (last.lemma if last.inflection else last.surface)):
                # The lists lack names, and potential verbs such as 弾ける read ひける.
                if end > start + 1 or not (
                    last.tag.startswith(tags.PROPER_NOUN) or last.inflection.startswith("下一段")
                ):
                    return end, _read_as(tokens[start:end], listed)
        return None


def dictionary_reading(tokens: Sequence[Token]) -> str:
    *front, last = tokens
    is_plain = last.surface == last.lemma or not last.inflection
    return "".join([token.reading for token in front]) + (last.reading if is_plain else last.lemma_reading)


def _read_as(tokens: Sequence[Token], listed: list[str]) -> list[Token]:
    """The tokens that do not agree with the reading become one, since there is no telling where it divides."""
    own, last = dictionary_reading(tokens), tokens[-1]
    if any(own[1:] == right[1:] and unvoiced(own[:1]) == unvoiced(right[0]) for right in listed):  # かいしゃ|がえり
        return [*tokens]
    base = reading = listed[0]
    if last.inflection:
        ending, own_ending = (word[len(word.rstrip(_KANA)) :] for word in (last.lemma, last.surface))
        reading = base.removesuffix(ending) + own_ending
    first, end = 0, len(tokens)
    while first + 1 < end and reading.endswith(part := tokens[end - 1].reading) and 0 < len(part) < len(reading):
        end, reading = end - 1, reading[: -len(part)]
        base = reading
    while first + 1 < end and reading.startswith(part := tokens[first].reading) and len(part) + 1 < len(reading):
        first, reading, base = first + 1, reading[len(part) :], base[len(part) :]
    *front, head = tokens[first:end]
    written = "".join([token.surface for token in front])
    merged = head._replace(
        surface=written + head.surface,
        start=tokens[first].start,
        reading=reading,
        pronunciation=pronounced(reading[:-1]) + katakana(reading[-1]) if head.inflection else pronounced(reading),
        kanji=written + head.kanji,
        lemma=written + head.lemma,
        lemma_reading=head.lemma_reading if not front and unvoiced(base) == unvoiced(head.lemma_reading) else base,
        unknown=False,
    )
    return [*tokens[:first], merged, *tokens[end:]]
