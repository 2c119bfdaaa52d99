"""UniDic's part-of-speech tags, by name. A tag's levels are joined by hyphens, so test a family with `startswith`."""

NOUN = "名詞"
COMMON_NOUN = "名詞-普通名詞"
PLAIN_NOUN = "名詞-普通名詞-一般"
VERBAL_NOUN = "名詞-普通名詞-サ変可能"
VERBAL_ADJECTIVAL_NOUN = "名詞-普通名詞-サ変形状詞可能"
ADJECTIVAL_NOUN = "名詞-普通名詞-形状詞可能"
ADVERBIAL_NOUN = "名詞-普通名詞-副詞可能"
COUNTER_NOUN = "名詞-普通名詞-助数詞可能"
PROPER_NOUN = "名詞-固有名詞"
NAME = "名詞-固有名詞-一般"  # also the tag of a word that nothing more is known about
PERSON = "名詞-固有名詞-人名"
PERSON_NAME = "名詞-固有名詞-人名-一般"
SURNAME = "名詞-固有名詞-人名-姓"
GIVEN_NAME = "名詞-固有名詞-人名-名"
PLACE = "名詞-固有名詞-地名"
PLACE_NAME = "名詞-固有名詞-地名-一般"
COUNTRY = "名詞-固有名詞-地名-国"
NUMERAL = "名詞-数詞"
AUXILIARY_NOUN = "名詞-助動詞語幹"  # the そう of hearsay
PRONOUN = "代名詞"

VERB = "動詞"
MAIN_VERB = "動詞-一般"
HELPER_VERB = "動詞-非自立可能"  # one that can be a helper: いる, みる, する
ADJECTIVE = "形容詞"
MAIN_ADJECTIVE = "形容詞-一般"
HELPER_ADJECTIVE = "形容詞-非自立可能"
NA_ADJECTIVE = "形状詞"
MAIN_NA_ADJECTIVE = "形状詞-一般"
TARI_ADJECTIVE = "形状詞-タリ"
AUXILIARY_NA_ADJECTIVE = "形状詞-助動詞語幹"  # よう, みたい, and the そう of looks
ADVERB = "副詞"
DETERMINER = "連体詞"
CONJUNCTION = "接続詞"
INTERJECTION = "感動詞"
MAIN_INTERJECTION = "感動詞-一般"
FILLER = "感動詞-フィラー"

FUNCTION_WORD = "助"  # particles and auxiliaries
AUXILIARY = "助動詞"
PARTICLE = "助詞"
CASE_PARTICLE = "助詞-格助詞"
BINDING_PARTICLE = "助詞-係助詞"
ADVERBIAL_PARTICLE = "助詞-副助詞"
LINKING_PARTICLE = "助詞-接続助詞"
NOMINALISER = "助詞-準体助詞"
FINAL_PARTICLE = "助詞-終助詞"

PREFIX = "接頭辞"
SUFFIX = "接尾辞"
NOUN_SUFFIX = "接尾辞-名詞的"
PLAIN_SUFFIX = "接尾辞-名詞的-一般"
VERBAL_NOUN_SUFFIX = "接尾辞-名詞的-サ変可能"
ADVERBIAL_SUFFIX = "接尾辞-名詞的-副詞可能"
COUNTER_SUFFIX = "接尾辞-名詞的-助数詞"
VERB_SUFFIX = "接尾辞-動詞的"
ADJECTIVE_SUFFIX = "接尾辞-形容詞的"
NA_ADJECTIVE_SUFFIX = "接尾辞-形状詞的"

SYMBOL = "記号"
PLAIN_SYMBOL = "記号-一般"
LETTER = "記号-文字"
PUNCTUATION = "補助記号"
SIGN = "補助記号-一般"
FULL_STOP = "補助記号-句点"
COMMA = "補助記号-読点"
OPENING_BRACKET = "補助記号-括弧開"
CLOSING_BRACKET = "補助記号-括弧閉"
EMOTICON = "補助記号-ＡＡ"
SPACE = "空白"

# Families
TAKES_SURU = VERBAL_NOUN, VERBAL_ADJECTIVAL_NOUN, VERBAL_NOUN_SUFFIX
TAKES_NA = ADJECTIVAL_NOUN, VERBAL_ADJECTIVAL_NOUN
ADVERBIAL = ADVERBIAL_NOUN, ADVERBIAL_SUFFIX
COUNTERS = COUNTER_NOUN, COUNTER_SUFFIX
PREDICATES = VERB, ADJECTIVE
INFLECTING = *PREDICATES, AUXILIARY, VERB_SUFFIX, ADJECTIVE_SUFFIX
BOUND = PARTICLE, AUXILIARY, AUXILIARY_NOUN, AUXILIARY_NA_ADJECTIVE

# The verbs that make a verb of a noun, by their dictionary form's reading: べんきょう|する, べんきょう|なさる.
LIGHT_VERBS = frozenset(["する", "す", "できる", "いたす", "なさる", "くださる", "いただく", "いただける"])


def is_possibility_based(tag: str) -> bool:
    """Whether the tag says what a word can be, and leaves what it is to the context."""
    return tag.endswith("可能")
