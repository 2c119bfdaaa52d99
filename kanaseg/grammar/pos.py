"""UniDic tags as Universal Dependencies parts of speech."""

from functools import cache

from kanaseg.grammar import tags
from kanaseg.tokens import Token

UNIVERSAL = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())

# The longest prefix of a tag decides.
_TABLE = {
    tags.NOUN: "NOUN",
    tags.PROPER_NOUN: "PROPN",
    tags.NUMERAL: "NUM",
    tags.AUXILIARY_NOUN: "AUX",
    tags.PRONOUN: "PRON",
    tags.NA_ADJECTIVE: "ADJ",
    tags.AUXILIARY_NA_ADJECTIVE: "AUX",
    tags.DETERMINER: "DET",
    tags.ADVERB: "ADV",
    tags.CONJUNCTION: "CCONJ",
    tags.INTERJECTION: "INTJ",
    tags.VERB: "VERB",
    tags.ADJECTIVE: "ADJ",
    tags.AUXILIARY: "AUX",
    tags.PARTICLE: "ADP",
    tags.LINKING_PARTICLE: "SCONJ",
    tags.NOMINALISER: "SCONJ",
    tags.FINAL_PARTICLE: "PART",
    tags.PREFIX: "NOUN",
    tags.SUFFIX: "NOUN",
    tags.NA_ADJECTIVE_SUFFIX: "PART",
    tags.ADJECTIVE_SUFFIX: "AUX",
    tags.VERB_SUFFIX: "PART",
    tags.SYMBOL: "SYM",
    tags.PUNCTUATION: "PUNCT",
    tags.SIGN: "SYM",
    tags.EMOTICON: "SYM",
}
_VERB, _ADJECTIVE = dict.fromkeys(tags.LIGHT_VERBS, "VERB"), dict.fromkeys(["だ", "です"], "ADJ")
_TURNS = {
    tags.VERBAL_NOUN: _VERB,
    tags.VERBAL_NOUN_SUFFIX: _VERB,
    tags.ADJECTIVAL_NOUN: _ADJECTIVE,
    tags.VERBAL_ADJECTIVAL_NOUN: _VERB | _ADJECTIVE,
}


@cache
def provisional_pos(tag: str) -> str:
    """The usual part of speech of a tag, whatever the context."""
    return _TABLE.get(tag) or (provisional_pos(tag.rpartition("-")[0]) if tag else "X")


def resolve_pos(tokens: list[Token]) -> None:
    """In one sentence, a noun that can be a verb or an adjective is one before these: べんきょう|する, げんき|な."""
    for at, token in enumerate(tokens[:-1]):
        if turns := _TURNS.get(token.tag):
            following = tokens[at + 1]
            if following.inflection and (pos := turns.get(following.lemma_reading)):
                tokens[at : at + 2] = token._replace(pos=pos), following._replace(pos="AUX")
