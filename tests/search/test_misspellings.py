import pytest

import kanaseg
from kanaseg import Segmenter

MISSPELT = [
    ("わたし[わ]がくせいです", "は", "particle"),
    ("ごはん[お]たべます", "を", "particle"),
    ("がっこう[え]いきます", "へ", "particle"),
    ("[こんにちわ]", "こんにちは", "particle"),
    ("まいにち[べんきょ]します", "べんきょう", "long-vowel-dropped"),
    ("わたしの[おとおと]です", "おとうと", "long-vowel-by-sound"),
    ("[せんせえ]にききました", "せんせい", "long-vowel-by-sound"),
    ("[せんせー]にききました", "せんせい", "long-vowel-by-sound"),
    ("[こおひい]をのみます", "こーひー", "long-vowel-by-sound"),
    ("[コオヒイ]をのみます", "コーヒー", "long-vowel-by-sound"),
    ("[おうきい]いぬがいます", "おおきい", "long-vowel-by-sound"),
    ("[しゅうくだい]をわすれました", "しゅくだい", "long-vowel-added"),
    ("[がこう]へいきます", "がっこう", "small-tsu-dropped"),
    ("[わたっし]はがくせいです", "わたし", "small-tsu-added"),
    ("[きよう]はあめです", "きょう", "small-kana-large"),
    ("[ともたち]とあそびます", "ともだち", "voicing-mark-dropped"),
    ("[わだし]はがくせいです", "わたし", "voicing-mark-added"),
    ("こうえんを[さんぼ]します", "さんぽ", "voicing-mark-swapped"),
    ("あめが[つずい]ています", "つづい", "ji-zu"),
    ("[ぢかん]がありません", "じかん", "ji-zu"),
    ("[でしゃ]にのります", "でんしゃ", "n-dropped"),
]
CORRECT = [
    "かれはてさきがきようだ",
    "おかねがないわ",
    "えをかく",
    "ほんとにありがと",
    "すごーい、やったね",
    "それ、めっちゃおもしろいじゃん",
    "なにしてんの？",
    "びょういんのとなりにびよういんがある",
    "びよういんへいきました",
    "いしやのおじさん",
    "ゆいちゃんとれんくんがきた",
]


@pytest.mark.parametrize(("marked", "right", "kind"), MISSPELT)
def test_a_misspelt_word_is_read_as_the_word_that_was_meant(marked, right, kind):
    before, wrong, after = marked.replace("]", "[").split("[")
    tokens, meant = kanaseg.analyze(before + wrong + after), kanaseg.analyze(before + right + after)
    assert [(t.surface, t.suggestion, t.mistake) for t in tokens if t.suggestion] == [(wrong, right, kind)]
    assert [(t.tag, t.lemma) for t in tokens] == [(t.tag, t.lemma) for t in meant]


def test_every_kind_is_tried():
    assert {kind for *_, kind in MISSPELT} == set(Segmenter().analyser.model.settings.penalties)


def test_a_sentence_may_have_several():
    tokens = kanaseg.analyze("わたしわともたちとがこうえいきます")
    assert "".join(token.suggestion or token.surface for token in tokens) == "わたしはともだちとがっこうへいきます"


@pytest.mark.parametrize("text", CORRECT)
def test_correct_and_casual_text_is_left_alone(text):
    assert [token.suggestion for token in kanaseg.analyze(text) if token.suggestion] == []


def test_it_can_be_turned_off():
    tokens = Segmenter(spelling=False).analyze("わたしわべんきょします")
    assert {(token.suggestion, token.mistake) for token in tokens} == {(None, None)}
