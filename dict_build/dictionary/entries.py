"""Merges forms into words, and words into entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.grammar import tags
from kanaseg.model.lexicon import FIRST, KNOWN, NEXT, STAND_IN, UNKNOWN, Entry, Homophone, tags_of
from kanaseg.search.lattice import BREAKS
from kanaseg.text.script import has_kanji, is_hiragana, kanji_in, katakana

KANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ") + 1))) + "ー"
NO_WORD_STARTS_WITH = "ぁぃぅぇぉっゃゅょゎゕゖー"
# MeCab's character classes, and the tag of a word in each that the dictionary lacks.
UNKNOWN_TAGS = {"NUMERIC": tags.NUMERAL, "ALPHA": tags.PLAIN_NOUN, "KANJI": tags.NAME, "DEFAULT": tags.SIGN}
_MINOR = 0.002  # a part of speech this rare for its reading gets no entry of its own


def group(tag: str, inflection: str) -> str:
    """Homophones share an entry unless the next and last word easily tell them apart.

    With finer entries, the N best paths are mostly one cut under different tags.
    """
    return "function" if tag.startswith(tags.FUNCTION_WORD) else "inflecting" if inflection else "other"


def character_class(form: Form) -> str | None:
    """The class of a form that gets no entry of its own."""
    if is_hiragana(form.reading) and (form.reading == "を" or "を" not in form.reading):
        return None
    if form.lexeme and (len(form.written) == 1 or not any(c in BREAKS or c == " " for c in form.written)):
        return None
    first = form.written[0]
    return "KANJI" if has_kanji(first) else "NUMERIC" if first.isdigit() else "ALPHA" if first.isalpha() else "DEFAULT"


def special_entries(words: list[Entry], spelling_model: bool) -> list[Entry]:
    def entry(reading: str, tag: str, kind: int) -> Entry:
        return Entry([Homophone(tag, "", reading, katakana(reading), reading, reading, reading, 0.0)], kind)

    special = [entry(name, tag, UNKNOWN) for name, tag in UNKNOWN_TAGS.items()]
    if spelling_model:
        for script in KANA, katakana(KANA):
            special += [
                entry(new, tags.NAME, FIRST)
                for old, new in zip(KANA, script, strict=True)
                if old not in NO_WORD_STARTS_WITH
            ]
            special += [entry(kana, tags.NAME, NEXT) for kana in script]
    return special + [entry(tag, tag, STAND_IN) for tag in tags_of(words + special)]


def merge(weights: dict[Form, float], base: Iterable[Entry] = ()) -> list[Entry]:
    """The entries for these forms, added to those of a base model, in the order of their readings."""
    weights = {form: weight for form, weight in weights.items() if form.written.strip() and not character_class(form)}
    usual = usual_lemmas(weights)
    by_reading = defaultdict(list)
    for old in base:
        by_reading[old.reading].append(old)
    totals = defaultdict(
        float, {reading: sum(entry.weight for entry in found) for reading, found in by_reading.items()}
    )
    groups: dict[tuple[str, str], list[Form]] = defaultdict(list)
    for form in sorted(weights, key=lambda form: (form.lemma != usual[form], -weights[form])):
        groups[form.reading, group(form.tag, form.inflection)].append(form)
        totals[form.reading] += weights[form]

    sizes = {key: sum(weights[form] for form in forms) for key, forms in groups.items()}
    for reading, name in sorted(groups, key=sizes.__getitem__, reverse=True):
        found = by_reading[reading]
        entry = next((e for e in found if group(e.words[0].tag, e.words[0].inflection) == name), None)
        if entry is None and found and sizes[reading, name] < min(_MINOR * totals[reading], 300):
            entry = found[0]
        elif entry is None:
            found.append(entry := Entry([], KNOWN))
        _add(entry, [(form, usual[form], weights[form]) for form in groups[reading, name]])
    return [entry for reading in sorted(by_reading) for entry in by_reading[reading]]


def _add(entry: Entry, forms: list[tuple[Form, str, float]]) -> None:
    words = {(word.tag, word.inflection, word.lemma): word for word in entry.words}
    for form, lemma, weight in forms:
        new = Homophone(
            form.tag, form.inflection, form.reading, form.pronunciation, form.written, lemma, form.lemma_reading, 0
        )
        word = words.get(key := (form.tag, form.inflection, lemma), new)
        words[key] = word._replace(weight=word.weight + weight)
        entry.spellings[form.written] = entry.spellings.get(form.written, 0.0) + weight
    entry.words = sorted(words.values(), key=lambda word: -word.weight)


def usual_lemmas(weights: dict[Form, float]) -> dict[Form, str]:
    """子ども and こども are the word 子供. A spelling with other kanji stays a word of its own: 返る is not 帰る."""
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for form, weight in weights.items():
        spellings[form.lexeme or form.lemma, form.lemma_reading][form.lemma] += weight  # type: ignore[assignment]
    ranked = {
        key: [(lemma, set(kanji_in(lemma))) for lemma, _ in found.most_common()] for key, found in spellings.items()
    }
    return {
        form: next(
            lemma
            for lemma, kanji in ranked[form.lexeme or form.lemma, form.lemma_reading]
            if kanji.issuperset(kanji_in(form.lemma))
        )
        for form in weights
    }
