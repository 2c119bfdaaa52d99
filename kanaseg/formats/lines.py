"""The formats with one record for each line of input. Each yields its record in pieces, since a line may be a book."""

import json
from collections.abc import Iterable, Iterator, Sequence

from kanaseg.grammar.phrases import phrase_texts
from kanaseg.tokens import Cut, Token

Sentences = Iterable[Sequence[Token]]
# JSON allows these raw, but many readers would end the line there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def wakati(text: str, sentences: Sentences) -> Iterator[str]:
    """No word holds white space, so this needs no escapes."""
    yield " ".join(" ".join(token.surface for token in tokens) for tokens in sentences) + "\n"


def phrases(text: str, sentences: Sentences) -> Iterator[str]:
    yield " ".join(phrase_texts(sentences)) + "\n"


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
    return f"{token.surface}\t{','.join([*tag, *inflection, *map(_csv_field, spellings)])}\n"


def _csv_field(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else value


def _json(value: object) -> str:
    text = _encode(value)
    return text.translate(_LINE_BREAKS) if any(chr(code) in text for code in _LINE_BREAKS) else text
