"""Numbers the entries for the models: common ones stand for themselves, and rare ones for their class."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from kanaseg.model.lexicon import FIRST, KNOWN, NEXT, STAND_IN, UNKNOWN, Entry, Homophone
from kanaseg.text.script import hiragana

OWN_CONTEXTS = 2200  # entries with their own row and column of connection costs
_OWN_SYMBOLS = 56000  # entries that the word model knows by name
_OWN_READINGS = 8000
_OWN_HEADWORDS = 32000
_SMALLEST_CLASS = 1500  # an inflection rarer than this joins a broader class
_RAREST_SYMBOL = 3
USER_WORD = -7.5  # log P(a user word), or as near as its class allows


def number(entries: Sequence[Entry], counts: Sequence[float]) -> None:
    """Give a new lexicon its classes, symbols and context ids. Id 0 is the sentence boundary in each."""
    sizes = Counter[tuple[str, ...]]()
    for word in (word for entry in entries for word in entry.words):
        for name in _class_names(word):
            sizes[name] += word.weight  # type: ignore[assignment]
    classes: dict[tuple[str, ...], int] = {}

    def class_of(word: Homophone) -> int:
        *finer, broadest = _class_names(word)
        name = next((name for name in finer if sizes[name] >= _SMALLEST_CLASS), broadest)
        return classes.setdefault(name, len(classes) + 1)

    homophones = Counter[tuple[str, str]]()
    for word in (word for entry in entries if len(entry.words) > 1 for word in entry.words):
        homophones[word.lemma, word.tag] += word.weight  # type: ignore[assignment]
    headwords = _ranks(homophones, _OWN_HEADWORDS, 1)
    for entry in entries:
        if entry.kind != STAND_IN:
            entry.words = [
                w._replace(word_class=class_of(w), headword=headwords.get((w.lemma, w.tag), 0)) for w in entry.words
            ]

    special = dict.fromkeys(
        _identity(n, entry) for n, entry in enumerate(entries) if entry.kind in (UNKNOWN, FIRST, NEXT)
    )
    own = {key: at for at, key in enumerate(special, len(classes) + 1)}
    first_word = len(classes) + len(own) + 1
    own |= _ranks(Counter({n: counts[n] for n, e in enumerate(entries) if e.kind == KNOWN}), _OWN_SYMBOLS, first_word)
    by_reading = Counter[str]()
    for entry, count in zip(entries, counts, strict=True):
        by_reading[_reading(entry)] += count  # type: ignore[assignment]
    readings = _ranks(by_reading, _OWN_READINGS, 2)  # 1 is every rarer reading

    for n, entry in enumerate(entries):
        if entry.kind == STAND_IN:
            commonest = max((name for name in classes if name[0] == entry.words[0].tag), key=sizes.__getitem__)
            entry.words = [entry.words[0]._replace(word_class=classes[commonest])]
        word_class = entry.words[0].word_class
        symbol = own.get(_identity(n, entry), word_class)
        entry.symbols = symbol, readings.get(_reading(entry), 1), symbol if entry.kind == NEXT else word_class
        entry.left = entry.right = symbol if symbol < first_word + OWN_CONTEXTS else word_class

    # Katakana pieces get contexts of their own, so that an unknown word cannot run on into hiragana.
    context = max(entry.left for entry in entries)
    for entry in pieces_by_script(entries)[1]:
        entry.left = entry.right = (context := context + 1)
    _busiest_first(entries)


def _busiest_first(entries: Sequence[Entry]) -> None:
    """Renumber the contexts by how often a lattice has them, so that the costs in use fit the processor's cache."""
    kana: dict[str, float] = defaultdict(float)
    for entry in entries:
        for character in entry.reading:
            kana[character] += entry.weight
    total, busy = sum(kana.values()), dict.fromkeys(range(1, max(entry.left for entry in entries) + 1), 0.0)
    for entry in entries:
        busy[entry.left] += entry.weight / total + math.prod(kana[c] / total for c in entry.reading)
    numbers = {context: rank for rank, context in enumerate(sorted(busy, key=lambda context: -busy[context]), 1)}
    for entry in entries:
        entry.left = entry.right = numbers[entry.left]


def number_new(entries: Sequence[Entry]) -> None:
    """Put the words that were added to a numbered lexicon into its classes."""
    classes: dict[tuple[str, ...], int] = {}
    for word in sorted((w for entry in entries for w in entry.words if w.word_class), key=lambda word: word.weight):
        classes |= dict.fromkeys([*_class_names(word), ()], word.word_class)
    contexts: dict[tuple[str, ...], int] = {}  # a class's is that of its rarest entry, which has none of its own
    for entry in sorted((e for e in entries if e.kind == KNOWN and e.symbols[0]), key=lambda entry: -entry.weight):
        contexts |= dict.fromkeys([*_class_names(entry.words[0]), ()], entry.left)
    for entry in entries:
        entry.words = [
            w
            if w.word_class
            else w._replace(word_class=next(classes[n] for n in [*_class_names(w), ()] if n in classes))
            for w in entry.words
        ]
        if not entry.symbols[0]:
            word = entry.words[0]
            entry.left = entry.right = next(contexts[name] for name in [*_class_names(word), ()] if name in contexts)
            entry.symbols = word.word_class, 1, word.word_class


def share_out(entries: Sequence[Entry], whole: Sequence[Entry]) -> list[float]:
    """Set each entry's log probability within its symbols, in the lexicon `whole`. Returns that within its context."""

    def weight(entry: Entry) -> float:
        return entry.weight if entry.kind == KNOWN else 0.0

    weights = [*map(weight, whole)]
    columns, user_word = [], math.exp(USER_WORD) * sum(weights)
    for key in lambda e: e.symbols[0], lambda e: e.symbols[1], lambda e: e.left:
        totals: dict[int, float] = defaultdict(float)
        for entry, own in zip(whole, weights, strict=True):
            totals[key(entry)] += own
        pairs = ((min(user_word, totals[key(e)]) if e.kind == STAND_IN else weight(e), totals[key(e)]) for e in entries)
        columns.append([math.log(own / total) if own and total else 0.0 for own, total in pairs])
    for n, entry in enumerate(entries):
        entry.shares = round(columns[0][n] * 8) / 8, round(columns[1][n] * 8) / 8 * (entry.symbols[1] == 1), 0.0
    return columns[2]


def pieces_by_script(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The hiragana pieces and the katakana ones. Both sets have ー, so only their order tells them apart."""
    pieces = [entry for entry in entries if entry.kind in (FIRST, NEXT)]
    return pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]


def _class_names(word: Homophone) -> list[tuple[str, ...]]:
    return [(word.tag, word.inflection), (word.tag, "", word.inflection.partition(";")[2]), (word.tag,)]


def _identity(number: int, entry: Entry) -> object:
    return number if entry.kind == KNOWN else (entry.kind, hiragana(entry.reading))


def _reading(entry: Entry) -> str:
    return entry.reading if entry.kind == KNOWN else f"{entry.kind} {hiragana(entry.reading)}"


def _ranks(counts: Counter, most: int, first: int) -> dict:
    common = (key for key, count in counts.most_common(most) if count >= _RAREST_SYMBOL)
    return {key: rank for rank, key in enumerate(common, first)}
