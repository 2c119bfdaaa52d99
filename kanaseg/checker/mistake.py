"""What `check` returns, and the kinds of mistake."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kanaseg.errors import KanasegError

Language = Literal["en", "ja"]


class Mistake(NamedTuple):
    """What a teacher would underline. `text[start:end] == surface`."""

    start: int
    end: int
    surface: str
    replacements: tuple[str, ...]  # best first
    kind: str  # a key of KINDS
    confidence: float  # the probability that it is a mistake, and that one of the replacements is right
    message: str  # explains the rule


class Kind(NamedTuple):
    """A kind's short names, which hint at a mistake without giving the answer."""

    en: str
    ja: str
    group: str = "spelling"  # choosing a group chooses all its kinds

    def name(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


KINDS = {
    "long-vowel-dropped": Kind("missing long vowel", "のばす おとが ない"),
    "long-vowel-added": Kind("extra long vowel", "のばす おとが いらない"),
    "long-vowel-by-sound": Kind("spelling of a long vowel", "のばす おとの かきかた"),
    "small-tsu-dropped": Kind("missing small っ", "ちいさい「っ」が ない"),
    "small-tsu-added": Kind("extra small っ", "ちいさい「っ」が いらない"),
    "small-kana-large": Kind("size of a kana", "じの おおきさ"),
    "voicing-mark-dropped": Kind("missing ゛ or ゜", "てんてん・まるが ない"),
    "voicing-mark-added": Kind("extra ゛ or ゜", "てんてん・まるが いらない"),
    "voicing-mark-swapped": Kind("゛ and ゜ mixed up", "てんてんと まるの まちがい"),
    "ji-zu": Kind("じ or ぢ, ず or づ", "「じ・ぢ」「ず・づ」"),
    "n-dropped": Kind("missing ん", "「ん」が ない"),
    "look-alike": Kind("look-alike character", "かたちが にている じ"),
    "okurigana": Kind("kana after a kanji", "おくりがな"),
    "space": Kind("space inside a word", "ことばの なかの スペース"),
    "misspelling": Kind("spelling", "じの まちがい"),
    "loanword-in-hiragana": Kind("loanword in hiragana", "カタカナで かく ことば", "script"),
    "conjugation": Kind("conjugation", "ことばの かたち", "grammar"),
    "counter": Kind("number and counter", "かぞえかた", "grammar"),
    "particle": Kind("particle", "じょし（は・を・に など）", "grammar"),
}


def chosen(kinds: Iterable[str] | None) -> set[str]:
    """The kinds that some names of kinds or groups stand for; all of them for None."""
    if kinds is None:
        return set(KINDS)
    names = [kinds] if isinstance(kinds, str) else list(kinds)
    known = [*dict.fromkeys(kind.group for kind in KINDS.values()), *KINDS]
    if unknown := [name for name in names if name not in known]:
        raise KanasegError(f"there is no kind of mistake {unknown[0]!r}; choose among {', '.join(known)}")
    return {name for name, kind in KINDS.items() if name in names or kind.group in names}


def applied(text: str, mistakes: Iterable[Mistake]) -> str:
    """The text with each mistake's first replacement in its place."""
    parts: list[str] = []
    done = 0
    for mistake in mistakes:
        parts += text[done : mistake.start], mistake.replacements[0]
        done = mistake.end
    return "".join(parts) + text[done:]
