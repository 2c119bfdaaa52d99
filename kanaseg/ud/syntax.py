"""What spaCy's own Japanese gets wrong or lacks: noun chunks and `like_num`."""

import re
from collections.abc import Iterator
from typing import Any

from spacy.attrs import LIKE_NUM
from spacy.lang import lex_attrs
from spacy.tokens import Doc, Span

_NOUNS = "NOUN", "NUM", "PRON", "PROPN"
_INSIDE = "compound", "nummod"
_MODIFIERS = *_INSIDE, "acl", "amod", "det"
# In kana a lone digit or power is as often another word (さん, せん), so it takes one of each.
_numeral = re.compile(
    r"[\d〇零一二三四五六七八九十百千万億兆]+"
    r"|(?:いち|いっ|に|さん|よん|ご|ろく|ろっ|なな|はち|はっ|きゅう)(?:じゅ[うっ]|[ひびぴ]ゃ[くっ]|せん|(?<=さん)ぜん|まん)"
).fullmatch


def install(vocab: Any) -> None:
    vocab.get_noun_chunks = noun_chunks
    vocab.lex_attr_getters = {**vocab.lex_attr_getters, LIKE_NUM: like_num}


def like_num(text: str) -> bool:
    return lex_attrs.like_num(text) or bool(_numeral(text))


def noun_chunks(words: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Each noun with the modifiers just before it, as far as they hold no other chunk."""
    label = words.doc.vocab.strings.add("NP")
    free = words.start if isinstance(words, Span) else 0
    for word in words:
        if word.pos_ in _NOUNS and word.dep_ not in (*_INSIDE, "case", "fixed"):
            start = word.i
            for child in reversed(list(word.lefts)):
                if child.dep_ not in _MODIFIERS or child.left_edge.i < free:
                    break
                start = child.left_edge.i
            yield start, (free := word.i + 1), label
