"""UniDic tags as Universal Dependencies parts of speech."""

from functools import cache

UNIVERSAL = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())

# The longest prefix of a tag decides.
_TABLE = {
    "名詞": "NOUN",
    "名詞-固有名詞": "PROPN",
    "名詞-数詞": "NUM",
    "名詞-助動詞語幹": "AUX",
    "代名詞": "PRON",
    "形状詞": "ADJ",
    "形状詞-助動詞語幹": "AUX",
    "連体詞": "DET",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "助動詞": "AUX",
    "助詞": "ADP",
    "助詞-接続助詞": "SCONJ",
    "助詞-準体助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "接頭辞": "NOUN",
    "接尾辞": "NOUN",
    "接尾辞-形状詞的": "PART",
    "接尾辞-形容詞的": "AUX",
    "接尾辞-動詞的": "PART",
    "記号": "SYM",
    "補助記号": "PUNCT",
    "補助記号-一般": "SYM",
    "補助記号-ＡＡ": "SYM",
}


@cache
def provisional_pos(tag: str) -> str:
    """The usual part of speech of a tag, whatever the context."""
    return _TABLE.get(tag) or (provisional_pos(tag.rpartition("-")[0]) if tag else "X")
