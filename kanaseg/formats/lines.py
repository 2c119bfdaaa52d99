"""The formats with one record for each line of input, or for each mistake.

Those that take sentences yield the record in pieces, since a line may be a book.
"""

import html
import json
from collections.abc import Iterable, Iterator, Sequence

from kanaseg.checker.mistake import KINDS, Language, Mistake
from kanaseg.dictionary.word import Word
from kanaseg.grammar.phrases import phrase_texts
from kanaseg.tokens import Cut, Token

Sentences = Iterable[Sequence[Token]]
# JSON allows these raw, but many readers would end the line there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def plain(text: str, converted: str) -> str:
    return converted + "\n"


def spaced(text: str, parts: Iterable[str]) -> str:
    """No word holds white space once it is unbroken, so this needs no escapes."""
    return " ".join(map(unbroken, parts) if "\n" in text else parts) + "\n"


def ruby(text: str, pieces: Iterable[tuple[str, str]]) -> str:
    return ruby_markup(pieces) + "\n"


def ruby_markup(pieces: Iterable[tuple[str, str]]) -> str:
    escaped = ((html.escape(base), html.escape(over)) for base, over in pieces)
    return "".join(f"<ruby>{base}<rt>{over}</rt></ruby>" if over else base for base, over in escaped)


def words(text: str, found: Iterable[Word]) -> str:
    return "".join(map(_word_row, found)) + "\n"


def json_words(text: str, found: Iterable[Word]) -> str:
    records = [{**word._asdict(), "tokens": [token._asdict() for token in word.tokens]} for word in found]
    return _json({"text": text, "words": records}) + "\n"


def by_line(text: str, mistakes: Iterable[Mistake]) -> Iterator[tuple[int, Mistake]]:
    """Each mistake with how many lines come before it, and with offsets from the start of its own."""
    line = start = done = 0
    for found in mistakes:
        line += text.count("\n", done, found.start)
        start = max(start, text.rfind("\n", done, found.start) + 1)
        done = found.start
        yield line, found._replace(start=found.start - start, end=found.end - start)


def mistake(source: str, line: int, found: Mistake) -> str:
    return f"{source}:{line}:{found.start + 1}: {''.join(found.message.splitlines())}\n"


def json_mistake(source: str, line: int, found: Mistake) -> str:
    return _json({"file": source, "line": line, "column": found.start + 1, **found._asdict()}) + "\n"


def as_hint(found: Mistake, language: Language) -> Mistake:
    """Where the mistake is and of what kind, without the answer."""
    return found._replace(replacements=(), message=f"{found.surface}: {KINDS[found.kind].name(language)}")


def unbroken(surface: str) -> str:
    """A word of wrapped text without the line break in it."""
    return "".join(surface.split())


def wakati(text: str, sentences: Sentences) -> Iterator[str]:
    yield spaced(text, (token.surface for tokens in sentences for token in tokens))


def phrases(text: str, sentences: Sentences) -> Iterator[str]:
    yield spaced(text, phrase_texts(sentences))


def kanji(text: str, sentences: Sentences) -> Iterator[str]:
    return _replaced(text, ((token, token.kanji) for tokens in sentences for token in tokens))


def corrected(text: str, sentences: Sentences) -> Iterator[str]:
    return _replaced(text, ((token, token.suggestion) for tokens in sentences for token in tokens if token.suggestion))


def mecab(text: str, sentences: Sentences) -> Iterator[str]:
    for tokens in sentences:
        yield "".join(map(_mecab_row, tokens))
    yield "EOS\n"


def json_line(text: str, sentences: Sentences) -> Iterator[str]:
    yield f'{{"text": {_json(text)}, "tokens": ['
    for number, tokens in enumerate(sentences):
        yield ", " * bool(number) + _json([token._asdict() for token in tokens])[1:-1]
    yield "]}\n"


def json_cuts(text: str, cuts: Sequence[Cut]) -> Iterator[str]:
    yield f'{{"text": {_json(text)}, "cuts": ['
    for number, cut in enumerate(cuts):
        record = {"probability": cut.probability, "tokens": [token._asdict() for token in cut.tokens]}
        yield ", " * bool(number) + _json(record)
    yield "]}\n"


def _replaced(text: str, changes: Iterable[tuple[Token, str]]) -> Iterator[str]:
    end = 0
    for token, spelling in changes:
        yield text[end : token.start] + spelling
        end = token.end
    yield text[end:] + "\n"


def _word_row(word: Word) -> str:
    notes = word.level or "", ", ".join(word.forms), "".join(word.glosses[:1])
    return "\t".join([unbroken(word.surface), word.lemma, word.lemma_reading, *notes]) + "\n"


def _mecab_row(token: Token) -> str:
    tag = [*token.tag.split("-"), "*", "*", "*"][:4]
    inflection = [part or "*" for part in token.inflection.partition(";")[::2]]
    spellings = (
        token.lemma,
        token.lemma_reading,
        token.kanji,
        token.reading,
        token.pronunciation,
        token.suggestion or "",
    )
    return f"{unbroken(token.surface)}\t{','.join([*tag, *inflection, *map(_csv_field, spellings)])}\n"


def _csv_field(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else value


def _json(value: object) -> str:
    text = _encode(value)
    return text.translate(_LINE_BREAKS) if any(chr(code) in text for code in _LINE_BREAKS) else text
