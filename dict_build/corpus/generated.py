"""Writes generated, model-labelled CoNLL-U with what beginners write most and corpora have least.

That is numbers with counters, dates, times, greetings, kinship words, and the names of pupils and places.
"""

import random
import re
from collections.abc import Callable
from pathlib import Path

from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.unidic import Form, unknown_form
from kanaseg.formats import conllu
from kanaseg.grammar import tags
from kanaseg.grammar.numbers import in_kanji

SENTENCES = 50_000
_STAND_IN = "太郎"  # UniDic cuts the sentence with a name that it knows
COUNTED = {
    "本": "鉛筆 傘 バナナ 木 ジュース",
    "匹": "猫 犬 魚 虫",
    "杯": "水 お茶 コーヒー ご飯",
    "枚": "紙 切手 シャツ 写真 皿",
    "冊": "本 ノート 雑誌 辞書",
    "個": "卵 りんご 消しゴム 飴",
    "台": "車 自転車 パソコン",
    "頭": "牛 馬 象",
    "羽": "鳥 うさぎ 鶏",
    "足": "靴 靴下",
    "軒": "家 店",
    "通": "手紙 メール",
    "着": "服 コート",
    "人": "学生 友達 子供 客",
}
MEASURES = (
    "円 歳 回 階 番 点 年 年間 週間 か月 時間 分間 秒 度 泊 キロ メートル センチ ページ 年生 組 番目 日間 丁目".split()
)
_WORDS = {
    "kin": """
        お父さん お母さん お兄さん お姉さん おじいさん おばあさん お兄ちゃん お姉ちゃん おじいちゃん おばあちゃん
        おじさん おばさん 父 母 兄 姉 弟 妹 祖父 祖母 夫 妻 息子 娘 孫 いとこ 両親 兄弟 家族 ご主人 奥さん パパ ママ
        赤ちゃん 先生
    """,
    "surname": """
        佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 佐々木 山口 松本 井上 木村 林 斎藤 清水 森 池田
        橋本 阿部 石川 前田 藤田 小川 岡田 後藤 長谷川 村上 近藤 石井 遠藤 青木 西村 福田 三浦 原田 中野 小野 和田
        スミス キム リン グエン マリア
    """,
    "place": """
        北海道 青森 岩手 宮城 秋田 山形 福島 茨城 栃木 群馬 埼玉 千葉 東京 神奈川 新潟 富山 石川 福井 山梨 長野 岐阜
        静岡 愛知 三重 滋賀 京都 大阪 兵庫 奈良 和歌山 鳥取 島根 岡山 広島 山口 徳島 香川 愛媛 高知 福岡 佐賀 長崎
        熊本 大分 宮崎 鹿児島 沖縄 札幌 仙台 横浜 名古屋 神戸 新宿 渋谷 浅草 中国 韓国 台湾 タイ ベトナム ネパール
        ブラジル アメリカ インド フィリピン
    """,
    "greeting": """
        おはよう おはようございます こんにちは こんばんは さようなら おやすみなさい はじめまして ありがとう
        すみません ありがとうございます ごめんなさい いただきます ごちそうさまでした 行ってきます 行ってらっしゃい
        ただいま お帰りなさい よろしくお願いします どういたしまして 失礼します お誕生日おめでとう
        お誕生日おめでとうございます お元気ですか 明けましておめでとうございます お疲れさまでした お大事に またね
    """,
    "weekday": "月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日",
    "day": "今日 昨日 明日 あさって おととい 毎朝 毎日 今朝 今晩 先週 来週 夏休みに",
    "title": "くん ちゃん さん",
    "does": "起きます 寝ました 帰ります 来ました 出かける 始まります 終わった 会いましょう 着きました 行く",
    "did": "遊びました 話した 帰りました けんかをした 勉強します 走った 出かけました 絵を描きました 学校へ行く",
    "is": "です でした ですか だ だった ですね だよ になります ぐらいです",
    "end": "。 。 。 。 ！ 、",
}
# Today's given names are mostly a stem and an ending, and UniDic has few of them.
_STEMS = """
    はる ゆう そう りく かい あお ひな ゆい あき なつ ひろ こう しょう りょう けん だい たく かず とも まさ あや
    さや ほの ちひ もも ここ なな みず すず ゆず あか りお まな のぞ かな みな あさ ゆき ゆ み り さ ま あ え
"""
_ENDINGS = "と た き ま や な か ね り み ほ は の こ すけ へい せい"
_NAMES = """
    れん りく そら あおい ひなた いつき かける つばさ はやて さくら ゆい めい りん みお つむぎ ひまり かえで いちか
    ひかり のあ
"""
_FRAMES = """
    {subject}あります{end} {object}ください{end} {object}見ました{end} {subject}です{end}
    {object}、{object}お願いします{end} {measure}{is}{end} {person}は{measure}{is}{end}
    全部で{measure}かかりました{end} {measure}から{measure}まで{is}{end} もう{measure}も待った{end}
    {age}の{kin}がいます{end} {kin}は{age}{is}{end} 私は{age}{is}{end} {time}に{does}{end}
    {day}{time}ごろ{does}{end} 今{time}{is}{end} 授業は{time}から{time}まで{is}{end} {date}に{does}{end}
    {person}の誕生日は{date}{is}{end} {date}は{weekday}{is}{end} {date}から{date}まで休み{is}{end} {greeting}{end}
    {greeting}、{person}{end} {person}、{greeting}{end} 「{greeting}」と{person}が言いました{end}
    {day}{person}と{did}{end} {person}が{does}{end} {person}も{person}も{did}{end} これは{person}の本{is}{end}
    {person}に手紙を書いた{end} 私は{person}が好き{is}{end} {pupil}は{day}{did}{end} {pupil}と{pupil}が{did}{end}
    {name}は{did}{end} 名前は{name}{is}{end} 友達の{pupil}を呼んだ{end} {weekday}に{pupil}の家で{did}{end}
    {place}から来ました{end} {kin}は{place}に住んでいます{end} {day}{place}へ行きました{end}
    {place}と{place}で{did}{end}
""".split()


def sentence(chance: random.Random) -> str:
    def number(most: int = 10) -> str:
        return in_kanji(chance.randint(1, most))

    def amount() -> str:
        rounded = in_kanji(chance.randint(1, 99) * chance.choice([10, 100]))
        return chance.choices([number(), number(100), rounded, "何"], [12, 4, 2, 1])[0]

    def counted(particle: str) -> str:
        counter = chance.choice([*COUNTED, "つ"])
        things = COUNTED.get(counter, COUNTED["個"]).split()
        return chance.choice(things) + particle + (number(9) if counter == "つ" else amount()) + counter

    makers: dict[str, Callable[[], str]] = {
        "subject": lambda: counted("が"),
        "object": lambda: counted("を"),
        "measure": lambda: amount() + chance.choice(MEASURES),
        "age": lambda: number(chance.choice([12, 90])) + "歳",
        "date": lambda: f"{number(12)}月" + chance.choice(["", *[f"{number(31)}日"] * 4]),
        "time": lambda: (
            chance.choice(["", "", "午前", "午後"]) + f"{number(12)}時" + chance.choice(["", "半", f"{number(59)}分"])
        ),
        "name": lambda: _STAND_IN,
        "pupil": lambda: fill("{name}{title}"),
        "person": lambda: fill(chance.choice(["{pupil}", "{kin}", "{surname}さん", "{surname}先生"])),
    }

    def fill(frame: str) -> str:
        return re.sub(
            r"{(\w+)}", lambda m: makers[m[1]]() if m[1] in makers else chance.choice(_WORDS[m[1]].split()), frame
        )

    return fill(chance.choice(_FRAMES)).removesuffix("、")


def given_name(chance: random.Random) -> str:
    made = chance.choice(_STEMS.split()) + chance.choice(_ENDINGS.split())
    return chance.choice(_NAMES.split()) if chance.random() < 0.15 else made


def write(path: Path, labeller: Labeller, count: int) -> None:
    chance = random.Random(0)

    def labelled(form: Form) -> conllu.Columns:
        if form.written == _STAND_IN:
            form = unknown_form(given_name(chance), tags.GIVEN_NAME)
        return conllu.Columns(form.written, form.lemma, xpos=form.tag, misc={"SpaceAfter": "No"})

    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            file.write(conllu.block(map(labelled, labeller.cut(sentence(chance)))))
