"""Mends tokens by how their words were written: with ruby, by sound, as spoken, or in a kanji's other shape."""

import re
from collections.abc import Callable, Sequence

from kanaseg.grammar import tags
from kanaseg.grammar.pos import provisional_pos
from kanaseg.search.sentences import Note
from kanaseg.text.normalise import normalise
from kanaseg.text.script import HIRAGANA, KATAKANA, hiragana, is_hiragana, katakana, unvoiced
from kanaseg.text.stand_ins import VARIANTS
from kanaseg.tokens import Token

_shapes = re.compile(f".[\ufe00-\ufe0f\U000e0100-\U000e01ef]|[{''.join(VARIANTS)}]").findall
_ENDING = re.compile(f"[{HIRAGANA}]*$")
_RUBY = re.compile(r"[(《].*?[)》]")
_STUTTER = re.compile(rf"(?<![^\W_])([{HIRAGANA}{KATAKANA}][ゃゅょ]?)[っッ]?[、，…‥]+(?=\1)")
has_stutter = _STUTTER.search


def in_shapes(kanji: str, surface: str) -> str:
    """A variation selector or a variant such as 髙 is the writer's choice, often in a name."""
    return kanji.translate({ord(VARIANTS.get(shape, shape[0])): shape for shape in _shapes(surface)})


def mend_stutters(tokens: list[Token], source: str, start: int) -> None:
    """The ご of ご、ごめん is no word."""
    spans = {
        (start + match.start(), start + end)
        for match in _STUTTER.finditer(source)
        for end in (match.end(1), match.end(1) + 1)
    }
    for at, token in enumerate(tokens):
        if (token.start, token.end) in spans:
            tokens[at] = _as_spoken(token, token.surface)._replace(
                tag=tags.FILLER, inflection="", pos=provisional_pos(tags.FILLER), **_itself(token.surface)
            )


def mend(tokens: list[Token], notes: Sequence[Note]) -> None:
    """Both are in order."""
    first = 0
    for note in notes:
        while first < len(tokens) and tokens[first].end <= note.start:
            first += 1
        last = first
        while last < len(tokens) and tokens[last].start < note.end:
            last += 1
        if note.kind == "ruby":
            tokens[first:last] = _read_as(tokens[first:last], note)
        else:
            tokens[first:last] = map(_MENDS[note.kind], tokens[first:last])


def _read_as(tokens: list[Token], ruby: Note) -> list[Token]:
    """If the dictionary lacks the ruby's reading, the search has made one word of its kanji."""
    if len(tokens) != 1 or unvoiced(ruby.reading) in unvoiced((token := tokens[0]).reading):
        return tokens
    before, after = (
        normalise(part).text
        for part in (token.surface[: ruby.start - token.start], token.surface[ruby.end - token.start :])
    )
    written = _RUBY.sub("", normalise(token.surface).text)
    reading = hiragana(before) + ruby.reading + hiragana(_RUBY.sub("", after))
    # The dictionary form changes only its ending: 捗(すす)ん is 捗る, read すする.
    stem, ending = (
        written.removesuffix(after),
        token.lemma[len(_ENDING.sub("", token.lemma)) :] * bool(token.inflection),
    )
    lemma, lemma_reading = (stem + ending, reading.removesuffix(after) + ending) if ending else (written, reading)
    names = {"kanji": written, "lemma": lemma, "lemma_reading": lemma_reading, "alternatives": ()}
    return [token._replace(reading=reading, pronunciation=katakana(reading), **names)]  # type: ignore[arg-type]


def _spoken(token: Token) -> Token:
    """It has the standard word's tag and the writer's sounds. A dialect's particles are words of their own."""
    said = normalise(token.surface).text
    token = _as_spoken(token, said)
    if token.tag.startswith(tags.FUNCTION_WORD) and said[-1] in "んやで":
        return token._replace(**_itself(said))
    return token


def _as_spoken(token: Token, said: str) -> Token:
    stem = _ENDING.sub("", token.kanji)
    read = token.reading[: len(token.reading) - len(token.kanji) + len(stem)]
    reading = read + said[len(stem) :] if said.startswith(stem) else hiragana(said)
    kanji = stem + reading[len(read) :] if reading.startswith(read) else said
    return token._replace(reading=reading, pronunciation=katakana(reading), kanji=kanji, suggestion=None, mistake=None)


def _itself(said: str) -> dict:
    return {"kanji": said, "lemma": said, "lemma_reading": hiragana(said), "alternatives": ()}


def _by_sound(token: Token) -> Token:
    """Katakana and romaji are written by sound, but in hiragana that is a misspelling."""
    surface, reading = token.surface, token.reading
    if token.mistake or surface == reading or len(surface) != len(reading) or not is_hiragana(surface):
        return token
    if token.tag.startswith(tags.INTERJECTION) and "ー" in surface:
        return token
    kind = "long-vowel-by-sound"
    if surface[-1] in "わおえ" and reading[-1] in "はをへ":
        kind = "particle"
    elif any(a + b in ("じぢ", "ずづ") for a, b in zip(surface, reading, strict=True)):
        kind = "ji-zu"
    return token._replace(suggestion=reading, mistake=kind)


_MENDS: dict[str, Callable[[Token], Token]] = {
    "spoken": _spoken,
    "by sound": _by_sound,
    "broken": lambda token: token._replace(suggestion=None, mistake=None),
}
