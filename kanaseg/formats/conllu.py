"""Reads and writes CoNLL-U."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from kanaseg.errors import KanasegError
from kanaseg.formats.lines import unbroken
from kanaseg.grammar import tags
from kanaseg.grammar.phrases import phrase_starts
from kanaseg.text.files import read_lines
from kanaseg.text.script import katakana
from kanaseg.tokens import Token

_INFLECTING = re.compile(
    f"({tags.AUXILIARY}|(?:{tags.VERB}|{tags.ADJECTIVE})-[^-]+|{tags.VERB_SUFFIX}|{tags.ADJECTIVE_SUFFIX})-(.+)"
).fullmatch
_NOT_A_WORD = re.compile(r"\d+[-.]\d+").fullmatch  # a multiword range or an empty node
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPES = {code: character for character, code in _ESCAPES.items()}


def escape(value: str) -> str:
    """A value as the MISC column holds it, with the escapes that UD defines for SpacesAfter."""
    return re.sub(r"[\s|\\]", lambda match: _ESCAPES.get(match[0], f"\\u{ord(match[0]):04X}"), value)


def unescape(value: str) -> str:
    if "\\" not in value:
        return value
    return re.sub(r"\\(?:[strnp\\]|u([0-9A-F]{4}))", lambda m: _UNESCAPES.get(m[0]) or chr(int(m[1], 16)), value)


def split_xpos(xpos: str) -> tuple[str, str]:
    """The UniDic tag and the conjugation type that the treebank appends: 動詞-一般-五段-ワア行 is both."""
    match = _INFLECTING(xpos)
    return (match[1], match[2]) if match else (xpos, "")


class GoldWord(NamedTuple):
    """One row. A column that is `_` in the file is empty here, the form aside."""

    form: str
    lemma: str
    upos: str
    xpos: str
    head: int | None  # 1-based, 0 for the root
    deprel: str
    misc: dict[str, str]
    start: int  # text[start:end] is the form
    end: int

    @property
    def tag(self) -> str:
        return split_xpos(self.xpos)[0]


class GoldSentence(NamedTuple):
    id: str  # its sent_id, or else its file and line
    text: str
    words: tuple[GoldWord, ...]


def read(path: Path, encoding: str = "utf-8") -> Iterator[GoldSentence]:
    """The sentences of a plain, .gz or .xz file, one at a time."""
    comments: dict[str, str] = {}
    rows: list[tuple[str, list[str]]] = []
    for number, line in enumerate(chain(read_lines(path, encoding), [""]), 1):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif line.strip():
            place, fields = f"{path}, line {number}", line.rstrip().split("\t")
            if len(fields) != 10:
                raise KanasegError(f"{place}: CoNLL-U has 10 columns with tabs between, and this has {len(fields)}")
            if not _NOT_A_WORD(fields[0]):
                rows.append((place, fields))
        elif rows:
            yield _sentence(comments, rows)
            comments, rows = {}, []


def _sentence(comments: dict[str, str], rows: list[tuple[str, list[str]]]) -> GoldSentence:
    text = comments.get("text") or "".join(f[1] + " " * ("SpaceAfter=No" not in f[9]) for _, f in rows).strip()
    words: list[GoldWord] = []
    end = 0
    for place, (index, form, *columns) in rows:
        lemma, upos, xpos, _, head, deprel, _, misc = ("" if column == "_" else column for column in columns)
        if index != str(len(words) + 1):
            raise KanasegError(f"{place}: ID {index} should be {len(words) + 1}; an empty line must end each sentence")
        if head and not (head.isdecimal() and int(head) <= len(rows)):
            raise KanasegError(f"{place}: HEAD {head} is no word of its sentence; give a word's ID, 0 or _")
        start = text.find(form, end)
        if not form or start < 0 or text[end:start].strip():
            raise KanasegError(f"{place}: FORM {form!r} is not what comes next in '# text'; make them agree")
        end = start + len(form)
        features = {key: unescape(value) for key, _, value in (item.partition("=") for item in misc.split("|")) if key}
        words.append(GoldWord(form, lemma, upos, xpos, int(head) if head else None, deprel, features, start, end))
    if text[end:].strip():
        raise KanasegError(f"{rows[-1][0]}: '# text' goes on after the last word; make them agree")
    return GoldSentence(comments.get("sent_id") or rows[0][0], text, tuple(words))


Row = tuple[Token, int | None, str]  # a word, its head and its relation
_SPACES = re.compile(r"\s*")


class Columns(NamedTuple):
    """What `block` writes of one word."""

    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    head: int | None = None
    deprel: str = ""
    misc: Mapping[str, str | None] = {}  # an empty value is left out


def block(words: Iterable[Columns], comments: Iterable[str] = ()) -> str:
    """One sentence, in NFC as UD requires. Without the comment `text = ...`, `read` makes the text of the forms."""
    lines = [f"# {comment}" for comment in comments]
    for number, (form, lemma, upos, xpos, head, deprel, features) in enumerate(words, 1):
        misc = "|".join(f"{name}={escape(value)}" for name, value in features.items() if value)
        columns = number, form, lemma, upos, xpos, "", head, deprel, "", misc
        lines.append("\t".join("_" if column in ("", None) else str(column) for column in columns))
    return unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n"


def paragraph(number: int, text: str, sentences: Iterable[Sequence[Row]]) -> Iterator[str]:
    """The sentences of one line of input. TokenRange gives each word's place as typed."""
    for count, rows in enumerate(filter(None, sentences), 1):
        words: list[Columns] = []
        written = ""
        for (token, head, relation), start in zip(rows, phrase_starts([row[0] for row in rows]), strict=True):
            form, gap = unbroken(token.surface), _gap(text, token.end)
            misc = _misc(token, start, text[: token.start] if count == 1 and not words else "", gap)
            words.append(Columns(form, token.lemma, token.pos, token.tag, head, relation, misc))
            written += form + " " * bool(gap)
        yield block(words, [*["newpar"] * (count == 1), f"sent_id = {number}-{count}", f"text = {written.rstrip()}"])


def _gap(text: str, at: int) -> str:
    """The white space after a word. The end of the line counts as one space."""
    match = _SPACES.match(text, at)
    return match[0] if match and at < len(text) else " "


def _misc(token: Token, starts_phrase: bool, before: str, after: str) -> dict[str, str | None]:
    return {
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
