"""Make a model's table of JLPT levels from a word list: python -m kanaseg.dict_build.levels LIST MODEL

The list has the columns word, reading and level (N5 to N1), with tabs between, under a header. The table keeps only
the easiest level of each spelling and of each reading.
"""

import argparse
import json
import re
from pathlib import Path

from kanaseg.dictionary.word import LEVELS
from kanaseg.errors import KanasegError, reported
from kanaseg.model import files, staging
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_kanji, hiragana

# Words of every first course that the public lists lack or misplace, as spelling:reading.
_FIRST_WORDS = """
こんにちは こんばんは おはよう おはようございます おやすみ おやすみなさい さようなら さよなら ありがとう
ありがとうございます ありがとうございました どうもありがとう どういたしまして すみません ごめん ごめんなさい
いただきます ごちそうさま ごちそうさまでした はじめまして よろしく お願い:おねがい お願いします:おねがいします
よろしくおねがいします どうぞよろしく いってきます いってらっしゃい ただいま おかえり おかえりなさい いらっしゃいませ
もしもし おめでとう おめでとうございます そう うん 父:ちち 母:はは 私:わたし 僕:ぼく おじいさん おじいちゃん
おばあちゃん おじさん さん ちゃん たち 私たち:わたしたち 日本:にほん 日本語:にほんご 日本人:にほんじん 語:ご 人:じん
人:にん 中国:ちゅうごく アメリカ 高校:こうこう 大学生:だいがくせい 会社員:かいしゃいん 顔:かお 箸:はし 履く:はく
寿司:すし りんご みかん ジュース ケーキ ビール パソコン 曜日:ようび 週末:しゅうまつ 時:じ 時:とき 分:ふん 年:ねん
月:がつ 月:つき 日:にち 日:ひ 週間:しゅうかん 歳:さい 円:えん 枚:まい 個:こ 匹:ひき 冊:さつ 回:かい 一月:いちがつ
二月:にがつ 三月:さんがつ 四月:しがつ 五月:ごがつ 六月:ろくがつ 七月:しちがつ 八月:はちがつ 九月:くがつ
十月:じゅうがつ 十一月:じゅういちがつ 十二月:じゅうにがつ 一日:ついたち 何時:なんじ 何か:なにか 一緒に:いっしょに
本当に:ほんとうに は が を に で と も の へ や か ね よ から まで より だけ ごろ ぐらい くらい だ です ない じゃない
ではない だから どんな すぐ
"""


def make(inputs: Path, work: Path, model: Path) -> None:
    _write(listed(inputs), model)


def listed(inputs: Path) -> list[tuple[str, str, str]]:
    """Each word, its reading and its level, the easiest first."""
    first = (word.partition(":") for word in _FIRST_WORDS.split())
    rows = [*_rows(inputs / "lexicon/jlpt.tsv.xz"), *((word, reading, LEVELS[0]) for word, _, reading in first)]
    return sorted(rows, key=lambda row: LEVELS.index(row[2]))


def _rows(path: Path) -> list[tuple[str, str, str]]:
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        match line.split("\t"):
            case [word, reading, level] if level in LEVELS:
                rows.append((word, reading, level))
            case _ if number > 1 and line.strip():
                raise KanasegError(f"{path}, line {number}: give a word, its reading and N5 to N1, with tabs between")
    if not rows:
        raise KanasegError(f"{path} has no words; name a list of JLPT vocabulary")
    return rows


def _write(rows: list[tuple[str, str, str]], model: Path) -> None:
    found: dict[str, dict[str, str]] = {"spellings": {}, "readings": {}}
    for word, reading, level in sorted(rows, key=lambda row: LEVELS.index(row[2])):
        spellings = _variants(word)
        readings = [hiragana(form) for form in spellings + _variants(reading) if not has_kanji(form)]
        for part, forms in ("spellings", spellings), ("readings", readings):
            for form in forms:
                found[part].setdefault(form, level)
    table = {
        part: {level: " ".join(sorted(form for form in forms if forms[form] == level)) for level in LEVELS}
        for part, forms in found.items()
    }
    (model / files.LEVELS).write_text(json.dumps(table, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def _variants(cell: str) -> list[str]:
    """A cell may offer several forms (川/河), a note in brackets, and a noun with its する."""
    forms = re.findall(r"[^\s/、~～〜]+", re.sub(r"[(（].*?[)）]", "", cell))
    return forms + [noun for form in forms if len(noun := re.sub("・?する$", "", form)) > 1]


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("list", type=Path)
    parser.add_argument("model", type=Path)
    args = parser.parse_args(argv)
    with reported("kanaseg.dict_build.levels"):
        rows = _rows(args.list)
        with staging.staged(args.model, force=True) as (draft, _):
            _write(rows, draft)


if __name__ == "__main__":
    main()
