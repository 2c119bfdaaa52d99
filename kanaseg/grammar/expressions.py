"""Content words that are only grammar in a set expression, such as つい in について or いる in たべている."""

from collections.abc import Sequence

from kanaseg.grammar import tags
from kanaseg.tokens import Token

# The treebank's long units that act as one particle or auxiliary. The word in brackets is a dictionary form, its
# neighbours are as read, and a slash means "or".
_EXPRESSIONS = """
て [いる/おる/ある/いく/ゆく/いける/くる/おく/おける/みる/しまう/やる/あげる/くれる/くださる]
て [もらう/もらえる/いただく/いただける/まいる/いらっしゃる/ほしい/ごらん/ちょうだい]
て も [いい/よい]
て は [いける/なる] ない/なかっ/ませ
なく ちゃ [いける/なる] ない/なかっ/ませ
なけれ/ね ば [いける/なる]
ば/たら [いい/よい]
で [ある/ない/ござる]
じゃ [ない]
で は [ない]
に [すぎる] ない/なかっ/ず/ませ
た [もの] の
つつ [ある]
しか [ない]
か も [しれる]
ざる を [える]
[こと] が/も でき/できる/できれ/ある/あり/あっ
[こと] は/も ない/なく/なかっ
[こと] に/と なる/なり/なっ
[こと] に する/し
こと が/も [できる/ある]
こと は/も [ない]
こと に/と [なる/する]
た/する [うえ] で
た/する [さい/ため] に
に [つく/とる/おく/つれる/あたる/わたる/さいする] て
に [おく] る
に [よる/たいする/かんする]
に も [かかわる] ず
と [する] て
を [つうずる/つうじる] て
"""
# Homophones of the words above that keep their meaning: えきに ついて, うたを もって.
_LITERAL = frozenset(["着く", "寄る", "置く", "撮る", "取る", "渡る", "当たる", "連れる"])
_NOUN_STARTS = tags.NOUN, tags.PREFIX, tags.NA_ADJECTIVE, tags.OPENING_BRACKET

_Context = list[frozenset[str]]


def _parse(expressions: str) -> dict[str, list[tuple[_Context, _Context]]]:
    table: dict[str, list[tuple[_Context, _Context]]] = {}
    for line in expressions.strip().splitlines():
        before, words, after = line.replace("]", "[").split("[")
        left, right = ([frozenset(choices.split("/")) for choices in side.split()] for side in (before, after))
        for word in words.split("/"):
            table.setdefault(word, []).append((left, right))
    return table


_TABLE = _parse(_EXPRESSIONS)
GRAMMAR_WORDS = frozenset([*_TABLE, "いう"])  # all that `is_grammar` can be true of, by their dictionary form's reading


def is_grammar(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word at this index is part of a compound particle or auxiliary."""
    token = tokens[at]
    if token.lemma_reading not in _TABLE:
        return token.lemma_reading == "いう" and _is_quoting(tokens, at)
    return token.lemma not in _LITERAL and any(
        _reads(tokens, at - len(left), left) and _reads(tokens, at + 1, right)
        for left, right in _TABLE[token.lemma_reading]
    )


def is_helper(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word at this index only helps the verb before it, as みる does in たべてみる."""
    return (
        at > 0
        and tokens[at - 1].tag == tags.LINKING_PARTICLE
        and _key(tokens, at - 1) == "て"
        and is_grammar(tokens, at)
    )


def _is_quoting(tokens: Sequence[Token], at: int) -> bool:
    """という and といった before a noun link two phrases; elsewhere somebody is speaking."""
    after = at + 1 + _reads(tokens, at + 1, [frozenset(["た"])])
    return (
        _reads(tokens, at - 1, [frozenset(["と"]), frozenset(["いう", "いっ"])])
        and after < len(tokens)
        and (tokens[after].reading == "の" or tokens[after].tag.startswith(_NOUN_STARTS))
    )


def _reads(tokens: Sequence[Token], start: int, context: _Context) -> bool:
    return 0 <= start <= len(tokens) - len(context) and all(
        _key(tokens, at) in choices for at, choices in enumerate(context, start)
    )


def _key(tokens: Sequence[Token], at: int) -> str:
    """The で of よんで is て, unlike that of こうえんで."""
    reading = tokens[at].reading
    return "て" if reading == "で" and at and "音便" in tokens[at - 1].inflection else reading
