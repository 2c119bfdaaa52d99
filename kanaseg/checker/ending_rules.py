"""Which form of a word each ending attaches to, and the forms that learners put there instead.

A capital letter stands for one of the word's own endings, from the table of conjugation. For かく and たかい:

    B  bare stem     か, たか     D  dictionary form   かく, たかい     N  before ない   かか, たかく
    M  before ます    かき         S  before て and た   かい, たかかっ   T  て-form      かいて, たかくて
    P  past          かいた       C  before ば          かけ, たかけれ   V  volitional   かこう
    R  passive       かかれ       E  potential          かけ
"""

from typing import NamedTuple

from kanaseg.grammar import tags

VERB, ICHIDAN, SURU, KURU, ARU = "verb", "ichidan", "する", "くる", "ある"
ADJECTIVE, NA_ADJECTIVE, NOUN, VERBAL_NOUN, POLITE = "adjective", "na-adjective", "noun", "verbal noun", "polite"


class Rule(NamedTuple):
    """Each of `wrong` should be one of `right`, where one of `before` follows. Spaces part the items."""

    classes: tuple[str, ...]
    message: str
    wrong: str
    right: str
    before: str = ""
    unless: str = ""  # a pattern that clears the text, if it matches where the stem ends
    next_tag: str | tuple[str, ...] = ""  # what the next word must be
    after: str = ""  # a pattern that must come not long before the word
    if_surprising: bool = False  # a catch-all, for where the LSTMs stumble
    for_auxiliaries: bool = True  # たべないで is right, though たかいで is not


_MASU = "ます ません ました ましょう"
_NAI = "ない なかっ なく なけれ"
_NOT = "ない なかっ なく ありません"
_TOO = "すぎ 過ぎ"
_THINK = "と思 とおも と言 といっ といい"
_AFTER_STEM = f"たい たく たかっ たがっ たがり ながら なさい やすい にくい はじめ 始め {_TOO}"
_GOING = "にいき にいく にいっ に行 にきま に来"
_AFTER_PLAIN = (
    "つもり こと 事 かもしれ らしい ようだ ようで だろう と思 とおも とき 時 まえ 前 ため のが のは のを んです 人 ひと"
)
_ASKING = "ください 下さい ほしい"
_AFTER_TE = f"{_ASKING} います いる いました いません もいい はいけ はだめ しまい しまっ みま くれ もらい"
_AFTER_DA = "から けど し よ ね が 。 と思 とおも と言 といっ といい"
_OF_DOING = "が上手 がじょうず が下手 がへた が好き がすき が嫌い がきらい がとくい が得意 をやめ をわすれ を忘れ"
_BECOMING = "なり なる なっ なら"
_MAKING = "します しました して する"
_TAG_QUESTION = ".{0,3}じゃ(ない|ありません)(か|の|ですか|[?!ー])"  # たかいじゃない? is good casual speech
_ABSTRACT_TOPIC = "(しゅみ|趣味|ゆめ|夢|しごと|仕事|もくひょう|目標|こと|の)は"
_FEELING = (
    ".?いと(いい|よ[いかく]|良|うれし|嬉し|たいへん|大変|だめ|いや|べんり|便利|つら|らく|あぶな|危|こわ|怖)"  # "if"
)
_ADJECTIVES = tags.ADJECTIVE, tags.MAIN_NA_ADJECTIVE
_V, _A, _NA, _N = (VERB,), (ADJECTIVE,), (NA_ADJECTIVE,), (NA_ADJECTIVE, NOUN)

RULES = [
    Rule(_V, "masu", "D N S B P Dし Mし Mい Mっ", "M", _MASU),
    Rule(_V, "stem", "D B N Mます Mま Mし", "M", _AFTER_STEM),
    Rule(_V, "stem", "T P", "M", "ながら にくい やすい"),
    Rule(_V, "stem", "D", "M", "そうな そうに かた 方"),
    Rule(_V, "purpose", "D T", "M", _GOING),
    Rule(_V, "te", "Mて Dて Bて Bって Bんで Bいて Bいで Bんて Mって Mで Sて Sで Sって Mますて", "T"),
    Rule(_V, "te", "Dって Dで", "T", _AFTER_TE),
    Rule(
        _V, "past", "Mた Dた Bた Bった Bんだ Bいた Bいだ Bんた Mった Dった Sた Sだ Sった Dだった Dかった Mかった", "P"
    ),
    Rule(_V, "nai", "D M S B Dじゃ Dでは Dく Mじゃ Mく Mます Dし Nない", "N", _NAI, _TAG_QUESTION),
    Rule(_V, "dictionary", "Mる Dる Mする Dする", "D"),
    Rule((ICHIDAN,), "masu", "り", "M", f"{_MASU} たい"),
    Rule((ICHIDAN,), "causative", "らせ", "Nさせ"),
    Rule((ICHIDAN, "来る"), "nai", "ら", "N", _NAI),
    Rule((ICHIDAN,), "te", "りて", "T"),
    Rule((SURU,), "masu", "す すり", "M", _MASU),
    Rule((SURU,), "nai", "す すら", "N", _NAI),
    Rule((KURU,), "masu", "く くり", "M", _MASU),
    Rule((KURU,), "te", "くて くって", "T"),
    Rule(_V, "masu", "T", "M", "ましょう"),
    Rule((ARU,), "aru", "あらな ありな あるな", "な", "い かっ く"),
    Rule(_V, "polite verb", "Dです Mです", "Mます"),
    Rule(_V, "verb as noun", "Dです", "Dことです", after=_ABSTRACT_TOPIC),
    Rule(_V, "verb as noun", "Dだ", "Dことだ", "。", after=_ABSTRACT_TOPIC),
    Rule((VERB, ADJECTIVE), "because", "Dで", "Dので", "", ".{1,3}で[すしもはき]", for_auxiliaries=False),
    Rule((VERB, ADJECTIVE), "because", "Pで", "Pので", "", ".{1,4}で[すしもはき]"),
    Rule(_V, "polite verb", "Dでした Mでした Pです Pでした Mした", "Mました"),
    Rule(
        _V,
        "polite verb",
        "Dじゃないです Dじゃありません Dではありません Mじゃありません Dないです",
        "Mません",
        "",
        _TAG_QUESTION,
    ),
    Rule(_V, "polite verb", "Nないでした Nなかったでした Dじゃなかったです Dじゃありませんでした", "Mませんでした"),
    Rule(_V, "polite verb", "Tです", "Tいます"),
    Rule(_V, "plain", "M Mます", "D", _AFTER_PLAIN),
    Rule(_V, "plain", "M B", "D", "でしょう ように まで なら"),
    Rule(_V, "plain", "Mました", "P", f"{_AFTER_PLAIN} あと 後 ほうが 方が"),
    Rule(_V, "plain", "Mません", "Nない", f"{_AFTER_PLAIN} ほうが 方が"),
    Rule(_V, "plain", "T V", "D P", "だろう でしょう つもり かもしれ"),
    Rule(_V, "plain", "Nなくて", "Nない", "から"),
    Rule(_V, "plain", "Tだ", "P", "から"),
    Rule(_V, "gerund", "T Mます", "Dの", _OF_DOING),
    Rule(_V, "tari", "Pり", "Pりする", "こと つもり のが のは"),
    Rule(_V, "tari", "Pり", "Pりし", f"{_MASU} たい"),
    Rule((VERB, ADJECTIVE), "join", "Dだ Pだ", "Dんだ Pんだ", "もん もの。 って"),
    Rule(_V, "before", "P T", "D", "まえに 前に"),
    Rule(_V, "after", "D T", "P", "あとで 後で"),
    Rule(_V, "experience", "T", "P", "ことがあ"),
    Rule(_V, "needs te", "D M Mます P B", "T", _AFTER_TE),
    Rule(_V, "do not", "Nない Nなくて Nなって Mません", "Nないで", _ASKING),
    Rule(_V, "conditional", "D M N Dれ Mれ", "C", "ば"),
    Rule(_V, "volitional", "Dよう Mよう Nよう", "V", "と思 とおも か 。"),
    Rule(_V, "potential", "Cられ Dられ Mられ Dでき Dれ", "E R", f"{_MASU} る ない た て"),
    Rule(_V, "passive", "Nられ Nされ Mれ", "R", "ます ました る た て"),
    Rule(_V, "causative", "Nさせ Dさせ Mさせ", "Nせ Nさせ"),
    Rule((VERB, ADJECTIVE), "no da", "Dだ", "D", _AFTER_DA),
    Rule((VERB, ADJECTIVE), "no da", "Pだ", "P", _AFTER_DA),
    Rule((VERB, ADJECTIVE), "no na", "Dな", "D", "ので のに のです んです の。 の?"),
    Rule(_V, "no no", "Dの", "D", next_tag=tags.NOUN),
    Rule(_V, "before a noun", "M Mます", "D", next_tag=tags.COMMON_NOUN),
    Rule((VERB, ADJECTIVE), "no no", "Dの Dな", "D", "よう ほう 方 ため とき"),
    Rule(_V, "no no", "Pの", "P", next_tag=tags.NOUN),
    Rule(_A, "adjective past", "Dかった Dだった Bだった Bかた Dかた Bった Nかった Nだった Pだった", "P"),
    Rule(_A, "adjective past", "Dでした Bでした Nでした Pでした Dました Nました Dかったでした", "Pです P"),
    Rule(_A, "adjective negative", "D Dく Dじゃ Dでは Bじゃ B Nじゃ Nでは Dに", "N", _NOT, _TAG_QUESTION),
    Rule(_A, "adjective negative", "Dません Nません Bません Dくません Dじゃません Nないありません", "Nありません"),
    Rule(_A, "adjective te", "Dくて Dで Bで Dて Bて Nで", "T", "", ".?.?で[すし]", for_auxiliaries=False),
    Rule(_A, "adjective te", "Dと D", "T", "", _FEELING, next_tag=_ADJECTIVES),
    Rule(_NA, "copula te", "と B", "で", next_tag=_ADJECTIVES),
    Rule(_A, "plain", "Dです", "D", _THINK),
    Rule(_A, "adverb", "D Dに Dく Bに Nに Dと Dように B", "N", _BECOMING),
    Rule(_A, "adverb", "Dに Dく Nに Bに", "N", _MAKING),
    Rule(_A, "adverb", "D Dに Dく", "N", next_tag=tags.VERB),
    Rule(_A, "adjective stem", "D N", "B", f"{_TOO} そうな そうに"),
    Rule(_A, "adjective stem", "N", "B", "そう"),
    Rule(_A, "adjective as noun", "D", "Bさ", "を"),
    Rule(_A, "adjective plain", "B N Dな Dだ", "D", "です でしょう"),
    Rule(_A, "no da", "Nだ Bだ", "D", "から けど"),
    Rule(_A, "adjective plain", "Dます Nます", "Dです"),
    Rule(_A, "adjective conditional", "Dければ Dば Nば", "Cば"),
    Rule(_A, "adjective noun", "Dの Dな Nの Bの B", "D", next_tag=tags.NOUN),
    Rule(_N, "copula", "かった いかった かた", "でした だった"),
    Rule(_N, "copula", "かったです かったでした ました だでした んでした", "でした"),
    Rule(_N, "copula", "ます だです なです んです", "です"),
    Rule(_NA, "copula", "います あります", "です"),
    Rule(_N, "copula negative", "じゃです ではです", "じゃないです"),
    Rule(_NA, "copula negative", "に", "では", "ありません"),
    Rule(_N, "copula negative", "く いく", "じゃ では", _NOT),
    Rule(_NA, "copula negative", "B な に だ", "じゃ では", _NOT),
    Rule(_NA, "copula negative", "ません", "じゃありません"),
    Rule(_N, "copula te", "くて", "で"),
    Rule(_N, "copula adverb", "く", "に", f"{_BECOMING} {_MAKING}"),
    Rule(_NA, "copula adverb", "B な", "に", _BECOMING),
    Rule(_NA, "copula adverb", "く", "に"),
    Rule(_NA, "bare", "な だ い に", "B", f"です でした でしょう じゃ {_TOO} そう"),
    Rule(_N, "bare", "だ", "B", "かもしれ かな か? かどうか でしょう じゃな じゃあ らしい"),
    Rule(_N, "na", "だ B", "な", "ので のに んです"),
    Rule(_NA, "na", "の だ B に い いな だの なの だな", "な", next_tag=tags.NOUN),
    Rule(_NA, "na", "の だ B", "な", "のは のが よう"),
    Rule(_NA, "da", "B な", "だ", f"から けど {_THINK}"),
    Rule((VERBAL_NOUN,), "suru", "B", "し", f"{_MASU} たい たく たかっ ながら {_TOO}"),
    Rule((VERBAL_NOUN,), "suru", "B", "する", "つもり ように ことが"),
    *(
        Rule((VERB, ADJECTIVE), "form", "D N M S B T P Dだ Dな Dの Dに Mに Mし", form, if_surprising=True)
        for form in "DNMTP"
    ),
    Rule((VERB, ADJECTIVE), "join", "D", "Dん Dの", if_surprising=True),
    Rule(_N, "join", "だ な い く", "B", if_surprising=True),
    Rule(_NA, "join", "B だ の い く", "な に で", if_surprising=True),
    Rule(_NA, "join", "B な い", "だ", if_surprising=True),
    Rule((VERBAL_NOUN,), "suru", "B", "し する して", if_surprising=True),
    Rule((POLITE,), "plain", "ではありません じゃありません", "ではない", "と思 とおも"),
    Rule((POLITE,), "plain", "でしょう", "だろう", "と思 とおも"),
    Rule((POLITE,), "must", "なければなります なければなりない", "なければなりません"),
    Rule((POLITE,), "must", "なければいきません なければ行きません なければいけます", "なければいけません"),
    Rule((POLITE,), "must not", "てはいきません てはいけます", "てはいけません", "。"),
    Rule((POLITE,), "know", "知っていません", "知りません"),
    Rule((POLITE,), "know", "しっていません", "しりません"),
    Rule((POLITE,), "polite", "ますです ますだ", "ます"),
    Rule((POLITE,), "polite", "ましたです ましたでした ますでした ますした ますた ましただ", "ました"),
    Rule((POLITE,), "polite", "ませんです ますせん ますん ますない ませんだ", "ません", "", ".{3}だ[っろ]"),
    Rule(
        (POLITE,), "polite", "ませんだった ませんました ませんかった ませんじゃなかったです ませんした", "ませんでした"
    ),
    Rule((POLITE,), "polite", "ですた でしたです だったでした ですでした ですした", "でした"),
]
