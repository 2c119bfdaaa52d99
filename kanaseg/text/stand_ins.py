"""Characters that always stand for others: iteration marks, old kana, and radicals and variants for kanji."""

import re

from kanaseg.text.script import HIRAGANA, KANJI, KATAKANA, hiragana, katakana, unvoiced, voiced
from kanaseg.text.spelling import Spelling

# NFKC makes kanji of the Kangxi radicals, but not of these, which fonts and PDFs confuse in the same way.
_RADICALS = (
    "⺅亻⺉刂⺌小⺍小⺏尢⺐尢⺒巳⺓幺⺔彑⺕彐⺙攵⺛旡⺝月⺞歹⺠民⺩王⺫目⺬示⺮竹⺯糸"
    "⺶羊⺷羊⺹耂⺼肉⺽臼⻁虎⻂衣⻃西⻄西⻆角⻇角⻊足⻑長⻒長⻘青⻝食⻞食⻟食⻡首⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻱亀⻲亀"
)
_VARIANTS = (
    "𠮟叱塡填剝剥頰頬髙高﨑崎𠮷吉德徳濵浜桒桑栁柳凞煕鷗鴎摑掴噓嘘嚙噛"  # the dictionary has the second of each pair
)
_PAIRS = "ゐいゑえヰイヱエ" + _RADICALS + _VARIANTS
_PLAIN = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True))
VARIANTS = {variant: _PLAIN[variant] for variant in _VARIANTS[::2]}
CHARACTERS = "ゝゞヽヾ々" + "".join(_PLAIN)  # a text without one of these has no stand-in
_STAND_IN = re.compile(
    rf"[{''.join(_PLAIN)}]|(?<=[{HIRAGANA}{KATAKANA}])[ゝゞヽヾ]{{1,2}}|(?<=[{KANJI}]{{2}})(?<!々)々々(?!々)"
)


def with_plain_characters(spelling: Spelling) -> Spelling:
    return spelling.substituted(_STAND_IN, _meant)


def _meant(match: re.Match[str]) -> str:
    marks, at = match[0], match.start()
    if marks in _PLAIN:
        return _PLAIN[marks]
    # One mark repeats a character, and two repeat two: こゝろ, いろゝゝ, 一歩々々.
    before = match.string[max(at - len(marks), 0) : at].rjust(len(marks), match.string[at - 1])
    return "".join(map(_repeated, before, marks))


def _repeated(character: str, mark: str) -> str:
    kana = hiragana(character)
    again = voiced(kana) if mark in "ゞヾ" else unvoiced(kana)
    return again if kana == character else katakana(again)
