"""Brings a dictionary up to date: the words that UniDic lacks or underrates, and the corpus's present readings."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from kanaseg.dict_build.corpus.alignment import align
from kanaseg.dict_build.corpus.corpus import Corpus
from kanaseg.dict_build.corpus.corrections import Corrections
from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.unidic import Form, forms_written, inflected_forms, reread, unknown_form
from kanaseg.dict_build.dictionary import dictionary
from kanaseg.dict_build.dictionary.entries import usual_lemmas
from kanaseg.dict_build.dictionary.extension import Reading, extend
from kanaseg.dict_build.sysdic import read_rows
from kanaseg.grammar import tags
from kanaseg.grammar.conjugation import PARADIGMS
from kanaseg.model.lexicon import KNOWN, Entry
from kanaseg.segmenter import Segmenter
from kanaseg.text.files import read_lines
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, hiragana, is_hiragana, is_katakana, kanji_in

_MOZC_NAT = 500  # its cost for one nat
_LEAST_SEEN, _LEAST_CLASS = 3, 1000  # a class of Mozc's is scaled to the corpus by this many words, each seen so often
_LEAST, _MOST = 2.0, 200.0  # the weight of a word that only Mozc attests
_MARKED = 5.0  # how much more a word weighs if JMdict marks it as common
_COMMON_HOMOPHONE = 300.0  # a word that only Mozc attests is no rival to one of this weight
_SPOKEN, _LEAST_ACRONYM = 0.3, 15  # the share of an acronym's count that is taken to be in kana, and its least count
_SLANG = 5.0  # the weight of each form of a verb such as バズる
# What no input counts: new nouns that UniDic takes for a verb's stem, and the forms in 気に入る that it misreads.
_NOUNS, _MISREAD = {"推し": "おし", "映え": "ばえ", "匂わせ": "におわせ"}, {"入っ": "いっ", "入ら": "いら"}
_UNCOUNTED_WEIGHT = 600.0
_LETTERS = """えー びー しー でぃー いー えふ じー えいち あい じぇー けー える えむ
    えぬ おー ぴー きゅー あーる えす てぃー ゆー ぶい だぶりゅー えっくす わい ぜっと""".split()
_LATIN = str.maketrans(dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", _LETTERS, strict=True)))

Key = TypeVar("Key")
Expected = Iterator[tuple[Form, float]]  # forms, and the weight that each should have at least


class _Listed(NamedTuple):
    """A row of JMdict."""

    number: str
    written: str
    reading: str
    written_marks: str
    reading_marks: str
    usually_kana: str
    kinds: str


def make(inputs: Path, work: Path, model: Path) -> None:
    entries, counts = dictionary.read(model), Corpus(work / "labels").by_form()
    known = [entry for entry in entries if entry.kind == KNOWN]
    seen = _totals(((form.written, form.reading), count) for form, count in counts.items())
    held = _totals(((written, entry.reading), weight) for entry in known for written, weight in entry.spellings.items())
    rows = (line.split("\t") for line in read_lines(inputs / "lexicon" / "jmdict-readings.tsv.xz"))
    listed = [_Listed(number, word, hiragana(kana), *rest) for number, word, kana, *rest in rows][1:]

    added: dict[Form, float] = {}
    nouns = _mozc_nouns(inputs / "lexicon" / "mozc.dic", counts, seen)
    for form, weight in (*_short_units(nouns, listed, known, model), *_acronyms(seen), *_slang_verbs(listed)):
        if weight > 2 * (old := held[form.written, form.reading]):
            added[form] = max(weight - old, added.get(form, 0.0))
    added |= dict.fromkeys(_uncounted(), _UNCOUNTED_WEIGHT)
    usual = usual_lemmas(counts)
    for form, count in counts.items():  # where the labeller reads a word better than it did
        key = form.written, form.reading
        if len(form.written) > 1 and has_kanji(form.written) and seen[key] > 2 * held[key] + 2:
            added[form._replace(lemma=usual[form], lexeme=usual[form])] = count * (1 - held[key] / seen[key])
    attested = {*filter(seen.get, seen), *((row.written, row.reading) for row in listed)}
    extend(model, entries, added, _misreadings(known, attested))


def _totals(pairs: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Zero for any other key."""
    totals: dict[Key, float] = defaultdict(float)
    for key, weight in pairs:
        totals[key] += weight
    return totals


def _misreadings(entries: list[Entry], attested: set[Reading]) -> set[Reading]:
    """What only an earlier labeller ever read so: 見積もり as みつももり."""
    readings = {(word.kanji, word.reading) for entry in entries for word in entry.words if has_kanji(word.kanji)}
    return {(w, r) for w, r in readings - attested if all(form.reading != r for form in forms_written(w))}


def _mozc_nouns(path: Path, counts: dict[Form, float], seen: dict[Reading, float]) -> dict[Form, float]:
    """Mozc's costs are within its own classes. The words that the corpus has too give each a tag and a scale."""
    tag_of = {(form.written, form.reading): form.tag for form in sorted(counts, key=counts.__getitem__)}
    rows = [row for row in read_rows(path) if row.left == row.right and row.surface != row.feature]
    shared = defaultdict(list)
    for row in rows:
        if (count := seen.get(key := (row.feature, row.surface), 0)) >= _LEAST_SEEN:
            shared[row.left].append((math.log(count) + row.cost / _MOZC_NAT, tag_of[key]))
    classes = {}
    for number, words in shared.items():
        ((tag, _),) = Counter(tag for _, tag in words).most_common(1)
        if tag.startswith(tags.NOUN) and len(words) >= min(_LEAST_CLASS, len(rows) / _LEAST_CLASS):
            classes[number] = np.percentile([scale for scale, _ in words], 15), tag  # low: the shared are the commoner
    found: dict[Form, float] = {}
    for row in sorted((row for row in rows if row.left in classes), key=lambda row: -row.cost):
        scale, tag = classes[row.left]
        if (weight := math.exp(scale - row.cost / _MOZC_NAT)) >= _LEAST and is_hiragana(row.surface):
            found[unknown_form(normalise(row.feature)[0], tag, row.surface)] = min(weight, _MOST)
    return found


def _short_units(nouns: dict[Form, float], listed: list[_Listed], entries: list[Entry], model: Path) -> Expected:
    """As UniDic cuts them. But a common word of two kanji stays whole if a rarer word has taken its reading: 御社."""
    labeller, segmenter = Labeller(learned=Corrections.load(model)), Segmenter(model)
    heard = _totals((entry.reading, entry.weight) for entry in entries)
    spelt = _totals((word.kanji, word.weight) for entry in entries for word in entry.words)
    common = {(row.written, row.reading) for row in listed if row.written_marks and row.reading_marks}
    for noun, weight in nouns.items():
        written, reading = noun.written, noun.reading
        if len(forms := labeller.cut(written)) == 1:
            # Mozc gives a common spelling's rare readings much of its weight: 大臣 as おとど.
            units = [(forms[0] if forms[0].lexeme else noun, reading)] if spelt[written] < _MARKED * weight else []
        elif len(kanji_in(written)) == len(written) == 2 and (written, reading) in common:
            weight *= _MARKED
            is_taken = _LEAST < heard[reading] < weight and segmenter.segment(reading) == [reading]
            units = [(noun, reading)] if is_taken and all(form.tag != tags.NUMERAL for form in forms) else []
        else:
            units = [*zip(forms, align(forms, reading) or (), strict=False)]
        for form, share in units:
            is_noun = (has_kanji(form.written) or is_katakana(form.written)) and not form.inflection
            if is_noun and len(form.written) > 1 and len(share) > 2 and heard[share] < _COMMON_HOMOPHONE:
                yield reread(form, share) if form.lexeme else unknown_form(form.written, form.tag, share), weight


def _uncounted() -> Iterator[Form]:
    yield from (unknown_form(written, tags.PLAIN_NOUN, reading) for written, reading in _NOUNS.items())
    for written, reading in _MISREAD.items():
        yield from [form for form in forms_written(written) if form.reading == reading][:1]


def _acronyms(seen: dict[Reading, float]) -> Expected:
    for (written, _), count in seen.items():
        if count >= _LEAST_ACRONYM and re.fullmatch("[A-Z]{2,5}", written):
            reading = written.translate(_LATIN)
            for variant in dict.fromkeys([reading, re.sub("(?<=[えぇけ])ー", "い", reading)]):
                yield unknown_form(written, tags.PLAIN_NOUN, variant), _SPOKEN * count


def _slang_verbs(listed: list[_Listed]) -> Expected:
    for row in listed:
        is_slang = row.written.endswith("る") and is_katakana(row.written[:-1]) and row.kinds.startswith("Godan")
        if is_slang and len(row.written) > 2 and not forms_written(row.written):
            for form in inflected_forms(row.written, row.reading, tags.MAIN_VERB, PARADIGMS["る"].type):
                yield form, _SLANG
