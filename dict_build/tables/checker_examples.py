"""What the checker's judge learns from: real mistakes, correct text, and made-up cases of what those lack."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from pathlib import Path
from typing import NamedTuple

from kanaseg.checker.counts import FIRST_COUNTERS
from kanaseg.checker.proposal import shared_ends
from kanaseg.evaluation import mistakes
from kanaseg.formats import conllu
from kanaseg.grammar import tags
from kanaseg.grammar.counters import NUMERALS, readings
from kanaseg.grammar.misspellings import BY_VOWEL
from kanaseg.segmenter import Segmenter
from kanaseg.text.script import has_kanji, hiragana, is_hiragana

# How much a sentence counts. Real learners' mistakes are the aim, and generated ones flatter.
_BY_SOURCE = {"learners": 2.0, "teachers": 1.0}
_BY_KIND = {"spelling": 2.3, "loanword": 2.3}  # the table has fewer of these than learners make
_DEV_SETS = {"everyday": 0.7, "children": 0.25, "blogs": 0.25, "typed": 0.25, "gsd": 0.25, "misspelt": 0.2}
_MADE_UP, _PLANTED = 0.3, 0.08
_AROUND_COUNTS = "{}", "{}です。", "ぜんぶで{}あります。"
_AROUND_NAMES = (
    "わたしは{}です。",
    "なまえは{}です。",
    "{}さんは学生です。",
    "{}といいます。",
    "ともだちの{}とあそびました。",
)


class Example(NamedTuple):
    text: str
    right: Sequence[str]
    weight: float


def examples(
    folder: Path, segmenter: Segmenter, words: list[tuple[str, str]], names: Iterable[str]
) -> Iterator[Example]:
    """From whichever dev sets the folder has. `words` (spelling, reading) are right alone; `names` are unknown."""
    rows, chance = [row for path in folder.glob("mistakes-dev.tsv") for row in mistakes.read(path)], random.Random(0)
    yield from (
        Example(row.text, row.corrections, _BY_SOURCE.get(row.source, 1) * _BY_KIND.get(row.kind, 1)) for row in rows
    )
    swaps = [_difference(row) for row in rows if row.kind == "particle"]
    for name, weight in _DEV_SETS.items():
        for sentence in (sentence for path in folder.glob(f"{name}-dev.conllu") for sentence in conllu.read(path)):
            kana, usual = ([word.misc.get(key, word.form) for word in sentence.words] for key in ("Correct", "Orig"))
            forms = kana if name == "misspelt" or len(sentence.text) % 2 else usual
            yield Example(sentence.text if name == "misspelt" else "".join(forms), ["".join(forms)], weight)
            if name == "everyday":  # mistakes in harder sentences than a beginner's
                for wrong in (
                    _particles(sentence, forms, swaps),
                    _slips(forms, chance),
                    _okurigana(zip(forms, kana, strict=True)),
                ):
                    for at, word in chance.sample(wrong, min(len(wrong), 1)):
                        yield Example("".join([*forms[:at], word, *forms[at + 1 :]]), ["".join(forms)], _PLANTED)
    pairs = [*_lone_phrases(rows, segmenter), *_counts(), *((word, [word]) for word, _ in words)]
    adjectives = [(word, kana) for word, kana in words if segmenter.analyze(word)[0].tag == tags.MAIN_ADJECTIVE]
    pairs += [(f"{word}じゃない", [f"{word[:-1]}くない"]) for word, _ in adjectives[::4] if not word.endswith("いい")]
    pairs += [(f"{wrong}です。", [f"{adjectives[at][0]}です。"]) for at, wrong in _okurigana(adjectives)]
    pairs += [(text := chance.choice(_AROUND_NAMES).format(name), [text]) for name in names]
    yield from (Example(text, right, _MADE_UP) for text, right in pairs)


def _difference(row: mistakes.Row) -> tuple[str, str]:
    head, tail = shared_ends(row.text, right := row.corrections[0])
    return row.text[head : len(row.text) - tail], right[head : len(right) - tail]


def _lone_phrases(rows: Iterable[mistakes.Row], segmenter: Segmenter) -> Iterator[tuple[str, list[str]]]:
    """Learners also try a word by itself."""
    for row in rows:
        if row.kind not in (mistakes.CLEAN, "particle") and " " not in (right := row.corrections[0]):
            head, tail = shared_ends(row.text, right)
            for start, end in pairwise(accumulate(map(len, segmenter.phrases(right)), initial=0)):
                if start <= head and len(right) - tail < end:
                    phrases = row.text[start : end + len(row.text) - len(right)], right[start:end]
                    yield from ((phrase.rstrip("。、"), [phrases[1].rstrip("。、")]) for phrase in phrases)


def _counts() -> Iterator[tuple[str, list[str]]]:
    for number, counter, frame in product([*"一二三四六七八九十", "二十"], FIRST_COUNTERS, _AROUND_COUNTS):
        unchanged = "".join(map(NUMERALS.__getitem__, number)) + counter.reading
        yield frame.format(unchanged), [frame.format("".join(way)) for way in readings(number, counter)]


def _particles(sentence: conllu.GoldSentence, forms: list[str], swaps: list[tuple[str, str]]) -> list[tuple[int, str]]:
    """Each place where a real mistake's wrong particle could stand."""
    places = [at for at, word in enumerate(sentence.words) if word.tag == tags.CASE_PARTICLE]
    return [(at, wrong) for at in places for wrong, right in swaps if wrong and forms[at] == right]


def _okurigana(words: Iterable[tuple[str, str]]) -> list[tuple[int, str]]:
    """The words whose kana could start one later or one sooner: 少い, 難かしい."""
    found = []
    for place, (word, reading) in enumerate(words):
        if has_kanji(word[0]) and is_hiragana(ending := word[1:]) and len(reading) > len(word):
            found += [(place, word[0] + other) for other in (ending[1:], reading[-len(word) :]) if other]
    return found


def _slips(forms: list[str], chance: random.Random) -> list[tuple[int, str]]:
    """The longer words, each with one kana lost, doubled, swapped, or changed to one with the same vowel."""
    found = []
    for place, word in enumerate(forms):
        if len(word) > 2 and is_hiragana(hiragana(word[at := chance.randrange(1, len(word))])):
            other = chance.choice(next((row for row in BY_VOWEL if word[at] in row), "ー"))
            middle = chance.choice(
                [word[at - 1], word[at - 1 : at + 1] + word[at], word[at] + word[at - 1], word[at - 1] + other]
            )
            found.append((place, word[: at - 1] + middle + word[at + 1 :]))
    return found
