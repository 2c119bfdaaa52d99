"""The one table of conjugation: it inflects words, and names an inflected word's forms."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kanaseg.grammar import tags
from kanaseg.tokens import Token


class Paradigm(NamedTuple):
    """The endings of one class of words. Each follows the stem, which is the dictionary form without `plain`."""

    type: str  # UniDic's
    plain: str
    negative: str  # before ない
    continuative: str  # before ます
    sound: str  # before て and た
    conditional: str  # before ば
    imperative: str
    volitional: str

    @property
    def te(self) -> str:
        return "くて" if self.type == ADJECTIVE else self.sound + ("で" if self.type in _VOICING else "て")

    @property
    def past(self) -> str:
        return self.sound + ("だ" if self.type in _VOICING else "た")

    @property
    def passive(self) -> str:
        """Without its own ending."""
        return "され" if self.plain == "する" else self.negative + ("れ" if self.is_godan else "られ")

    @property
    def potential(self) -> str:
        """Without its own ending."""
        return "でき" if self.plain == "する" else self.conditional if self.is_godan else self.passive

    @property
    def is_godan(self) -> bool:
        return self.type.startswith("五段")


ADJECTIVE = "形容詞"
_VOICING = "五段-ガ行", "五段-ナ行", "五段-バ行", "五段-マ行"
PARADIGMS = {
    "う": Paradigm("五段-ワア行", "う", "わ", "い", "っ", "え", "え", "おう"),
    "く": Paradigm("五段-カ行", "く", "か", "き", "い", "け", "け", "こう"),
    "ぐ": Paradigm("五段-ガ行", "ぐ", "が", "ぎ", "い", "げ", "げ", "ごう"),
    "す": Paradigm("五段-サ行", "す", "さ", "し", "し", "せ", "せ", "そう"),
    "つ": Paradigm("五段-タ行", "つ", "た", "ち", "っ", "て", "て", "とう"),
    "ぬ": Paradigm("五段-ナ行", "ぬ", "な", "に", "ん", "ね", "ね", "のう"),
    "ぶ": Paradigm("五段-バ行", "ぶ", "ば", "び", "ん", "べ", "べ", "ぼう"),
    "む": Paradigm("五段-マ行", "む", "ま", "み", "ん", "め", "め", "もう"),
    "る": Paradigm("五段-ラ行", "る", "ら", "り", "っ", "れ", "れ", "ろう"),
    "いく": Paradigm("五段-カ行", "く", "か", "き", "っ", "け", "け", "こう"),
    "とう": Paradigm("五段-ワア行", "う", "わ", "い", "う", "え", "え", "おう"),
    "なさる": Paradigm("五段-ラ行", "る", "ら", "い", "っ", "れ", "い", "ろう"),
    "ichidan": Paradigm("一段", "る", "", "", "", "れ", "ろ", "よう"),
    "する": Paradigm("サ行変格", "する", "し", "し", "し", "すれ", "しろ", "しよう"),
    "くる": Paradigm("カ行変格", "くる", "こ", "き", "き", "くれ", "こい", "こよう"),
    "来る": Paradigm("カ行変格", "る", "", "", "", "れ", "い", "よう"),
    "adjective": Paradigm(ADJECTIVE, "い", "く", "く", "かっ", "けれ", "かれ", "かろう"),
    "いい": Paradigm(ADJECTIVE, "いい", "よく", "よく", "よかっ", "よけれ", "よかれ", "よかろう"),
}
_HONORIFIC = "なさる", "くださる", "いらっしゃる", "おっしゃる", "ござる"
_ROWS = dict(
    zip("いきぎしじちにひびみりえけげせぜてでねへべめれ", "アカガサザタナハバマラアカガサザタダナハバマラ", strict=True)
)
_UPPER = "いきぎしじちにひびみり"
_SOUNDS = {"っ": "促音便", "ん": "撥音便", "い": "イ音便", "う": "ウ音便"}
# Verbs that end in -iru or -eru, and yet keep their r.
_GODAN_IN_RU = tuple(
    "入る 走る 帰る 返る 切る 知る 要る 減る 蹴る 滑る 喋る 握る 限る 散る 参る 焦る 茂る 照る".split()
)


class Inflected(NamedTuple):
    """A word in one of UniDic's forms."""

    written: str
    reading: str
    inflection: str  # "type;form"


def paradigm_name(dictionary_form: str, reading: str, type: str) -> str | None:
    """A word's key in PARADIGMS, by UniDic's type; None for a word that the table lacks, such as a classical one."""
    if type in (ADJECTIVE, "助動詞-ナイ", "助動詞-タイ"):
        name = "いい" if dictionary_form.endswith("いい") and not reading.endswith("わいい") else "adjective"
    elif type.startswith(("上一段", "下一段", "助動詞-レル")):
        name = "ichidan"
    elif type == "サ行変格":
        name = "する"
    elif type == "カ行変格":
        name = "くる" if dictionary_form.endswith("くる") else "来る"
    elif not type.startswith("五段"):
        return None
    elif reading in ("いく", "ゆく") or dictionary_form.endswith("行く"):
        name = "いく"
    else:
        name = "なさる" if reading in _HONORIFIC else "とう" if reading in ("とう", "こう") else reading[-1]
    return name if name in PARADIGMS and dictionary_form.endswith(PARADIGMS[name].plain) else None


def guess_type(dictionary_form: str, reading: str, tag: str) -> str:
    """UniDic's type for a verb or an adjective, by its ending; "" for any other word."""
    if tag.startswith(tags.ADJECTIVE):
        return ADJECTIVE
    if not tag.startswith(tags.VERB) or reading[-1:] not in PARADIGMS:
        return ""
    if dictionary_form.endswith("する"):
        return "サ行変格"
    if dictionary_form.endswith(("来る", "てくる")) and reading.endswith("くる"):
        return "カ行変格"
    if reading[-1] == "る" and (before := reading[-2:-1]) in _ROWS and not dictionary_form.endswith(_GODAN_IN_RU):
        return f"{'上' if before in _UPPER else '下'}一段-{_ROWS[before]}行"
    return PARADIGMS[reading[-1]].type


def inflections(dictionary_form: str, reading: str, tag: str, type: str = "") -> list[Inflected]:
    """Each of UniDic's forms of a verb or an adjective; none for any other word. `type` is guessed unless given."""
    type = type or guess_type(dictionary_form, reading, tag)
    written, read = paradigm_name(dictionary_form, reading, type), paradigm_name(reading, reading, type)
    if written is None or read is None:
        return []
    stems = dictionary_form.removesuffix(PARADIGMS[written].plain), reading.removesuffix(PARADIGMS[read].plain)
    read_endings = _endings(PARADIGMS[written if written == "いく" else read])
    return [
        Inflected(stems[0] + ending, stems[1] + read_endings[form], f"{type};{form}")
        for form, ending in _endings(PARADIGMS[written]).items()
        if form in read_endings and stems[0] + ending
    ]


def _endings(paradigm: Paradigm) -> dict[str, str]:
    """By UniDic's name of each form."""
    endings = {
        "終止形-一般": paradigm.plain,
        "連体形-一般": paradigm.plain,
        "連用形-一般": paradigm.continuative,
        "仮定形-一般": paradigm.conditional,
        "意志推量形": paradigm.volitional,
    }
    if paradigm.sound != paradigm.continuative:
        endings[f"連用形-{_SOUNDS[paradigm.sound[-1]]}"] = paradigm.sound
    if paradigm.type == ADJECTIVE:
        return endings | {"語幹-一般": paradigm.continuative[:-1]}
    if paradigm.plain == "する":
        endings |= {"未然形-サ": "さ", "未然形-セ": "せ"}
    return endings | {"未然形-一般": paradigm.negative, "命令形": paradigm.imperative}


# What an ending adds, by the reading of its dictionary form.
_ENDINGS = {
    name: words.split()
    for name, words in {
        "polite": "ます です",
        "negative": "ない ぬ ず へん まい",
        "past": "た",
        "te-form": "て で",
        "conditional": "ば",
        "tari-form": "たり だり",
        "while": "ながら",
        "want to": "たい たがる",
        "causative": "せる させる",
        "passive": "れる",
        "passive or potential": "られる",
        "progressive": "てる でる",
        "completed": "ちゃう じゃう ちまう",
        "in advance": "とく どく",
        "seems": "そう",
        "too much": "すぎる",
    }.items()
}
_NAMES = {word: name for name, words in _ENDINGS.items() for word in words}
_AFTER_TE = {
    "いる": "progressive",
    "おる": "progressive",
    "ある": "resulting state",
    "しまう": "completed",
    "おく": "in advance",
    "みる": "try",
    "くださる": "request",
}
_BY_FORM = {"意志推量形": "volitional", "命令形": "imperative", "仮定形": "conditional"}


def forms(tokens: Sequence[Token]) -> tuple[str, ...]:
    """The forms of a word and its endings, in learners' terms and in order: のみ|ませ|ん is polite and negative.

    UniDic lists a potential verb (のめる) as a word of its own, so only a dictionary can tell that form.
    """
    found = [*_by_own_form(tokens[0])] if tokens else []
    for before, token in pairwise(tokens):
        word = token.lemma_reading
        if found[-1:] == ["te-form"] and word in _AFTER_TE:
            found[-1] = _AFTER_TE[word]
            if word == "くださる":  # which is imperative only by origin
                continue
        elif token.inflection.startswith("助動詞-タ;"):  # た or だ
            found.append("past" if ";仮定形" not in token.inflection else "conditional")
        elif token.inflection.startswith("助動詞-ダ;"):
            found += ["te-form"] if token.reading == "で" and token is tokens[-1] else []
        elif word == "な" and before.inflection.endswith("終止形-一般") and before.tag.startswith(tags.VERB):
            found.append("prohibitive")
        elif word in _NAMES and not token.tag.startswith(tags.CASE_PARTICLE):
            found.append(_NAMES[word])
        found += _by_own_form(token)
    if tokens and tokens[-1].inflection.endswith("連用形-一般") and tokens[-1].tag.startswith(tags.PREDICATES):
        found.append("adverbial" if tokens[-1].tag.startswith(tags.ADJECTIVE) else "stem")
    return tuple(dict.fromkeys(found))


def _by_own_form(token: Token) -> list[str]:
    type, _, form = token.inflection.partition(";")
    name = _BY_FORM.get(form.partition("-")[0])
    if name == "volitional" and type.startswith(("助動詞-ダ", "助動詞-デス")):
        name = "presumptive"
    return [name] if name else []
