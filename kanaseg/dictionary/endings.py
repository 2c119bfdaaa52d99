"""Which tokens only inflect the word before them, and so are not looked up for themselves."""

from kanaseg.grammar import tags
from kanaseg.tokens import Token

_LINKS = frozenset(["て", "で", "ば", "ちゃ", "じゃ", "たり", "だり", "ながら"])  # particles taught as inflections
_HELPERS = frozenset(["いる", "おる", "ある", "しまう", "おく", "みる", "くださる"])  # after て; `forms` names each
_WORDS = frozenset(["らしい", "べし", "や", "じゃ"])  # auxiliaries with a meaning to look up


def is_ending(before: Token, token: Token) -> bool:
    tag, word = token.tag, token.lemma_reading
    if before.tag == tags.LINKING_PARTICLE:
        return tag == tags.HELPER_VERB and word in _HELPERS and before.reading in ("て", "で")
    if not before.inflection:
        return (before.tag == tags.MAIN_NA_ADJECTIVE or _seems(before)) and (
            word in ("だ", "です", "すぎる") or _seems(token)
        )
    if tag == tags.AUXILIARY:
        return word not in _WORDS
    if tag.startswith(tags.PARTICLE):
        return token.reading in _LINKS and tag in (tags.LINKING_PARTICLE, tags.ADVERBIAL_PARTICLE)
    if word == "ない":
        return before.reading.endswith(("く", "じゃ")) and "連用形" in before.inflection
    return (word == "すぎる" or _seems(token)) and before.inflection.endswith(("連用形-一般", "語幹-一般", "語幹-サ"))


def _seems(token: Token) -> bool:
    return token.reading == "そう" and token.tag == tags.AUXILIARY_NA_ADJECTIVE
