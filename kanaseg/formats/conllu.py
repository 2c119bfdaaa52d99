"""Writes CoNLL-U. `kanaseg.conllu` reads it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from kanaseg.conllu import escape
from kanaseg.phrasing import phrase_starts
from kanaseg.script import katakana
from kanaseg.tokens import Token

Row = tuple[Token, int | None, str]  # a word, its head and its relation
_SPACES = re.compile(r"\s*")


def paragraph(number: int, text: str, sentences: Iterable[Sequence[Row]]) -> Iterator[str]:
    """The sentences of one line of input, in NFC as UD requires. TokenRange gives each word's place as typed."""
    for count, rows in enumerate(filter(None, sentences), 1):
        tokens = [token for token, _, _ in rows]
        gaps = [_gap(text, token.end) for token in tokens]
        lines = ["# newpar"] if count == 1 else []
        lines.append(f"# sent_id = {number}-{count}")
        lines.append(
            "# text = " + "".join(t.surface + " " * bool(g) for t, g in zip(tokens, gaps, strict=True)).rstrip()
        )
        for at, ((token, head, relation), gap, start) in enumerate(zip(rows, gaps, phrase_starts(tokens), strict=True)):
            misc = _misc(token, start, text[: token.start] if count == 1 and at == 0 else "", gap)
            columns = at + 1, token.surface, token.lemma, token.pos, token.tag, "", head, relation, "", misc
            lines.append("\t".join("_" if column in ("", None) else str(column) for column in columns))
        yield unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n"


def _gap(text: str, at: int) -> str:
    """The white space after a word. The end of the line counts as one space."""
    match = _SPACES.match(text, at)
    return match[0] if match and at < len(text) else " "


def _misc(token: Token, starts_phrase: bool, before: str, after: str) -> str:
    features = {
        "BunsetuBILabel": "B" if starts_phrase else "I",
        "Correct": token.suggestion,
        "Inf": token.inflection.replace(";", ","),
        "Kanji": token.kanji,
        "Mistake": token.mistake,
        "Reading": katakana(token.reading),
        "SpaceAfter": "" if after else "No",
        "SpacesAfter": "" if after == " " else after,
        "SpacesBefore": before,
        "TokenRange": f"{token.start}:{token.end}",
    }
    return "|".join(f"{name}={escape(value)}" for name, value in features.items() if value)
