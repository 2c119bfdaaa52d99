"""Names the slips that turn the word that was meant into what was written."""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from kanaseg.checker.mistake import KINDS
from kanaseg.checker.proposal import shared_ends
from kanaseg.grammar.misspellings import BY_VOWEL, LARGE, PARTICLES_BY_SOUND, SMALL, kind_of
from kanaseg.text.script import hiragana

# What each character is taken for. A kanji or a dash can stand for a katakana, but never the other way round.
LOOK_ALIKES = {
    **dict(zip("一力口工二卜夕八才千-―‐−–—", "ーカロエニトタハオチーーーーーー", strict=True)),
    **dict(
        pair.split(":")
        for pair in "ソ:ンリ ン:ソシ シ:ツン ツ:シ ク:ケタワ ケ:ク ワ:ウクフ ウ:ワ ス:ヌ ヌ:ス コ:ユ ユ:コ ア:マ マ:ア".split()
    ),
    **dict(
        pair.split(":")
        for pair in "チ:テ テ:チ ル:レ レ:ル ジ:ヅ ゾ:ン ぬ:め め:ぬ ね:れわ れ:ねわ わ:ねれ る:ろ ろ:る".split()
    ),
    **dict(pair.split(":") for pair in "は:ほ ほ:は さ:ちき ち:さら き:さ ら:ち い:り り:い あ:お お:あ".split()),
}
_BY_CONSONANT = "あいうえお かきくけこ がぎぐげご さしすせそ ざじずぜぞ たちつてと だぢづでど なにぬねの はひふへほ ばびぶべぼ ぱぴぷぺぽ まみむめも やゆよ ゃゅょ らりるれろ ぁぃぅぇぉ".split()
_NEAR_SOUNDS = "すつ しち ずつ らだ れで ろど じち".split()
# Roughly how unlikely each slip is, in nats. This only screens proposals: the judge has fitted weights of its own.
_PENALTIES = {
    name: penalty
    for penalty, names in {
        4.0: "particle long-vowel-dropped long-vowel-by-sound",
        5.0: "small-tsu-dropped small-kana-large voicing-mark-dropped voicing-mark-swapped ji-zu n-dropped",
        6.0: "look-alike large-kana-small voicing-mark-added long-vowel-added bar-added",
        7.0: "small-tsu-added vowel near-sound swapped doubled vowel-missing vowel-extra",
        8.5: "consonant missing extra",
        10.0: "other",
    }.items()
    for name in names.split()
}
_KINDS = {"large-kana-small": "small-kana-large", "bar-added": "long-vowel-added"} | {kind: kind for kind in KINDS}


class Slip(NamedTuple):
    name: str
    kind: str
    penalty: float
    written: str
    meant: str
    before: str  # the kana before it, in the word that was meant


def slips(written: str, meant: str) -> list[Slip]:
    head, tail = shared_ends(written, meant)
    old, new = written[head : len(written) - tail], meant[head : len(meant) - tail]
    if len(old) <= 1 >= len(new) or (len(old) == 2 and old == new[::-1]):
        return [_slip(meant[head - 1 : head], new, old, meant[len(meant) - tail :][:1])] if old or new else []
    found = []
    for _, a, b, c, d in SequenceMatcher(None, written, meant, False).get_opcodes():
        for at, (old, new) in enumerate(zip_longest(written[a:b], meant[c:d], fillvalue=""), c):
            if old != new:
                at = min(at, d)
                found.append(_slip(meant[at - 1 : at], new, old, meant[at + len(new) :][:1]))
    return found


@lru_cache(1 << 15)
def _slip(before: str, meant: str, written: str, after: str) -> Slip:
    old, new = hiragana(written), hiragana(meant)
    kind = kind_of(hiragana(before), new, old, hiragana(after))
    if kind := "particle" if PARTICLES_BY_SOUND.get(meant) == written and not after else kind:
        return Slip(kind, kind, _PENALTIES[kind], written, meant, before)
    if not old:
        name = "vowel-missing" if new in "あいうえおゃゅょぃぇ" else "missing"
    elif not new:
        name = "doubled" if written in (before, after) else "vowel-extra" if old in "あいうえおん" else "extra"
        name = {"ー": "bar-added", "っ": "small-tsu-added"}.get(old, name)
    elif len(old) == 2:
        name = "swapped"
    elif meant in LOOK_ALIKES.get(written, "") or old == new:
        name = "look-alike"
    elif (old, new) in zip(SMALL, LARGE, strict=True):
        name = "large-kana-small"
    else:
        groups = ("vowel", _BY_CONSONANT), ("near-sound", _NEAR_SOUNDS), ("consonant", BY_VOWEL)
        name = next((name for name, rows in groups if any(old in row and new in row for row in rows)), "other")
    return Slip(name, _KINDS.get(name, "misspelling"), _PENALTIES[name], written, meant, before)
