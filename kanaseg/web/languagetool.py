"""LanguageTool's HTTP protocol. A kind of mistake is a rule, and its group a category. Offsets count UTF-16 units."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from starlette.datastructures import FormData

import kanaseg
from kanaseg.checker.mistake import KINDS, Language, Mistake
from kanaseg.errors import KanasegError
from kanaseg.text.splitting import sentence_spans
from kanaseg.web.safety import field, limited
from kanaseg.web.turns import units

LANGUAGES = [{"name": "Japanese", "code": "ja", "longCode": "ja-JP"}]
_CONTEXT = 40  # characters on each side of a mistake
_ISSUE_TYPES = {"spelling": "misspelling", "grammar": "grammar", "script": "style"}


class Part(NamedTuple):
    """Text, or markup with the text that it stands for."""

    text: str
    source: str
    is_markup: bool


class Document:
    """The text of a request, and the way back from it to offsets that also count the markup."""

    def __init__(self, form: FormData) -> None:
        if field(form, "language", "auto").lower() not in ("auto", "ja", "ja-jp"):
            raise KanasegError("this server checks only Japanese; give the language ja-JP or auto")
        self._parts = _parts(form)
        self.text = limited("".join(part.text for part in self._parts))
        self._starts = [*accumulate((units(part.text) for part in self._parts), initial=0)]
        self._sources = [*accumulate((units(part.source) for part in self._parts), initial=0)]

    def placed(self, match: dict[str, Any], offset: int) -> dict[str, Any]:
        """A match in the piece of the text at `offset`, at its place in the source."""
        start = offset + match["offset"]
        end = start + match["length"]
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        if not self._parts[first].is_markup:
            start += self._sources[first] - self._starts[first]
        else:
            start = self._sources[first]
        if not self._parts[last].is_markup:
            end += self._sources[last] - self._starts[last]
        else:
            end = self._sources[last + 1]
        placed = match | {"offset": start, "length": end - start}
        destructive = any(part.is_markup for part in self._parts[first : last + 1])  # it would take the markup's place
        return placed | {"replacements": []} if destructive else placed


def kinds(form: FormData, offered: set[str]) -> list[str]:
    """Those of the server's kinds that the request wants."""

    def is_in(kind: str, state: str) -> bool:
        rules, categories = (field(form, state + what, "").split(",") for what in ("Rules", "Categories"))
        return _id(kind) in rules or _id(KINDS[kind].group) in categories

    only = field(form, "enabledOnly", "") == "true"
    return [kind for kind in offered if not is_in(kind, "disabled") and (not only or is_in(kind, "enabled"))]


def matches(text: str, mistakes: list[Mistake], language: Language) -> Iterator[dict[str, Any]]:
    places, sentences = [*accumulate(map(units, text), initial=0)], list(sentence_spans(text))
    for mistake in mistakes:
        kind, length = KINDS[mistake.kind], places[mistake.end] - places[mistake.start]
        near, far = max(mistake.start - _CONTEXT, 0), mistake.end + _CONTEXT
        start, end = sentences[bisect_right(sentences, mistake.start, key=lambda span: span[0]) - 1]
        context = re.sub(r"\s", " ", text[near:far])
        category = {"id": _id(kind.group), "name": kind.group.capitalize()}
        rule = {"id": _id(mistake.kind), "description": kind.name(language), "issueType": _ISSUE_TYPES[kind.group]}
        yield {
            "message": mistake.message,
            "shortMessage": kind.name(language),
            "offset": places[mistake.start],
            "length": length,
            "replacements": [{"value": value} for value in mistake.replacements],
            "context": {"text": context, "offset": places[mistake.start] - places[near], "length": length},
            # Bounded, or a text without full stops would be repeated for each mistake.
            "sentence": text[max(start, near - 5 * _CONTEXT) : min(end, far + 5 * _CONTEXT)].strip(),
            "type": {"typeName": "Other"},
            "rule": {**rule, "category": category},
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }


def answer(found: list[dict[str, Any]]) -> dict[str, Any]:
    software = {"name": "kanaseg", "version": kanaseg.__version__, "buildDate": "", "apiVersion": 1}
    japanese = {"name": "Japanese", "code": "ja-JP"}
    return {
        "software": {**software, "premium": False, "premiumHint": "", "status": ""},
        "warnings": {"incompleteResults": False},
        "language": {**japanese, "detectedLanguage": {**japanese, "confidence": 1.0}},
        "matches": found,
    }


def _parts(form: FormData) -> list[Part]:
    if "data" not in form:
        return [_part({"text": field(form, "text")})]
    try:
        data = json.loads(field(form, "data"))
        return [_part(item) for item in data.get("annotation", [data])]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise KanasegError('data must be JSON such as {"annotation": [{"text": "…"}, {"markup": "<p>"}]}') from None


def _part(item: dict[str, str]) -> Part:
    texts = (item["text"], item["text"]) if "text" in item else (item.get("interpretAs", ""), item["markup"])
    text, source = (re.sub("[\ud800-\udfff]", "\ufffd", text) for text in texts)  # JSON can hold half a character
    return Part(text, source, "text" not in item)


def _id(name: str) -> str:
    return name.upper().replace("-", "_")
