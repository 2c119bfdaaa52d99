"""The rules, on words built by hand so that no model is involved."""

import pytest

from kanaseg.grammar import phrases
from kanaseg.tokens import Token

# Each tag's words, as reading[:headword[:headword's reading]]. A digit tells homophones apart.
LEXICON = {
    "代名詞": "わたし:私",
    "名詞-普通名詞-一般": "ともだち:友達 えき:駅 としょ:図書 べんとう:弁当 こうえん:公園 はん:飯 こと ほん:本",
    "名詞-普通名詞-サ変可能": "べんきょう:勉強",
    "名詞-普通名詞-副詞可能": "まいあさ:毎朝 あさ:朝",
    "名詞-普通名詞-助数詞可能": "じ:時",
    "名詞-数詞": "ろく:六 1 5",
    "接頭辞": "お ご",
    "接尾辞-名詞的-一般": "かん:館",
    "形状詞-一般": "しずか:静か",
    "形容詞-一般": "たかく:高い:たかい",
    "形容詞-非自立可能": "なかっ2:ない:ない",
    "動詞-一般": "おき:起きる:おきる わすれ:忘れる:わすれる のま:飲む:のむ よん:読む:よむ はなす:話す "
    "たべ:食べる:たべる つい:つく:つく つい2:着く:つく いう いっ:言う:いう",
    "動詞-非自立可能": "しまい:しまう:しまう し:する:する みる できる はじめ:始める:はじめる",
    "助動詞": "ます まし:ます:ます た なかっ:ない:ない でし:です:です",
    "助詞-格助詞": "に を で が と",
    "助詞-係助詞": "は",
    "助詞-接続助詞": "て で2",
    "補助記号-句点": "。 .",
    "補助記号-括弧開": "「",
    "補助記号-括弧閉": "」",
}
WORDS = {entry.split(":")[0]: (tag, entry) for tag, entries in LEXICON.items() for entry in entries.split()}


def sentence(names):
    tokens, at = [], 0
    for name in names.split():
        if name == "_":
            at += 1
            continue
        tag, entry = WORDS[name]
        form = name.removesuffix("2")
        _, *known = entry.split(":")
        lemma, base = [*known, form, form][:2]
        inflection = f"型;連用形-{'撥音便' if form.endswith('ん') else '一般'}" if len(known) == 2 else ""
        tokens.append(Token(form, at, at + len(form), tag, inflection, form, "", lemma, lemma, base, "X"))
        at += len(form)
    return tokens


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("わたし は まいあさ ろく じ に おき ます 。", "わたしは まいあさ ろくじに おきます。"),
        ("ともだち に つい て はなす", "ともだちについて はなす"),
        ("えき に つい2 て はなす", "えきに ついて はなす"),
        ("ほん を よん で2 みる", "ほんを よんでみる"),
        ("こうえん で みる", "こうえんで みる"),
        ("あさ ご はん を たべ はじめ た", "あさごはんを たべはじめた"),
        ("としょ かん で べんきょう し ます", "としょかんで べんきょうします"),
        ("わたし お べんとう", "わたし おべんとう"),
        ("はなす こと が できる", "はなすことができる"),
        ("「 えき 」 と いう ほん", "「えき」という ほん"),
        ("ともだち が 「 えき 」 と いっ た 。", "ともだちが 「えき」と いった。"),
        ("1 . 5 じ", "1.5じ"),
        ("わたし _ は", "わたし は"),
        ("", ""),
    ],
)
def test_phrases(words, expected):
    assert phrases.phrase_texts([sentence(words)]) == expected.split()
