"""How often to expect each form: its count in the text, and a guess for the many that the text lacks."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kanaseg.dict_build.corpus.labeller import split_compound
from kanaseg.dict_build.corpus.unidic import Form, parse_form, rows_by_spelling, unknown_form
from kanaseg.errors import KanasegError
from kanaseg.grammar import tags
from kanaseg.model.lexicon import NAT
from kanaseg.text.files import read_lines
from kanaseg.text.normalise import normalise
from kanaseg.text.script import has_kanji, has_katakana, is_katakana

_LISTED = 0.02  # what one occurrence in a frequency list counts for, beside one in the text
_UNSEEN = 0.03  # what a dictionary word counts for that is in neither
_OTHER_FORM = 0.1  # what an occurrence of a verb or adjective counts for among its other forms
_RAREST = 0.006  # below this a form is left out, once the text is large enough to tell rare from unseen
_RAREST_NAME = 0.5  # the same, for a name that only a frequency list has


class Listed(NamedTuple):
    counts: Counter[str]  # by spelling
    sources: list[str]


def read_frequencies(paths: Sequence[Path], encoding: str = "utf-8") -> Listed:
    """Lines of a spelling, a tab and its count. Lines without a count, such as a header, are passed over."""
    listed = Counter[str]()
    for path in paths:
        rows = (line.split("\t") for line in read_lines(path, encoding))
        counted = [(row[0], int(row[1])) for row in rows if len(row) > 1 and row[1].strip().isdecimal()]
        if not counted:
            raise KanasegError(f"{path} has no counts; each line needs a word, a tab and a whole number")
        for word, count in counted:
            listed[normalise(word)[0]] += count
    return Listed(listed, [path.name for path in paths])


def expected(seen: dict[Form, float], listed: Counter[str]) -> dict[Form, float]:
    """The forms of the text, of UniDic and of the frequency lists."""
    # A word that UniDic lacks and the text has once is as likely a miscut as a name.
    weights = defaultdict(float, {form: count for form, count in seen.items() if form.lexeme or count > 1})
    by_lemma, by_inflection, by_type = (defaultdict[object, float](float) for _ in range(3))
    seen_by_spelling = defaultdict(list)
    for form, count in seen.items():
        seen_by_spelling[form.written].append(form)
        by_lemma[form.lemma, form.lemma_reading, _type(form)] += count
        by_inflection[form.inflection] += count
        by_type[_type(form)] += count

    for written, rows in rows_by_spelling().items():
        odds = {form: seen[form] for form in seen_by_spelling.get(written, ())}
        for row in rows:
            form = parse_form(row.surface, row.feature)
            guess = _UNSEEN * math.exp((rows[0].cost - row.cost) / NAT / 4)
            odds[form] = odds.get(form, 0.0) + guess
            if form.inflection:
                guess += _OTHER_FORM * by_lemma[form.lemma, form.lemma_reading, _type(form)]
                guess *= (by_inflection[form.inflection] + 10) / (by_type[_type(form)] + 100)
                guess *= 0.02 if seen and _is_stylised(form) else 1
            weights[form] += min(guess, 1.0)
        if has_kanji(written) or has_katakana(written):  # short runs of hiragana in the lists are mostly miscuts
            scale = _LISTED * listed[written] / sum(odds.values())
            for form, share in odds.items():
                weights[form] += scale * share

    for written, count in listed.items():
        is_name = _LISTED * count >= _RAREST_NAME and is_katakana(written) and written not in rows_by_spelling()
        if is_name and len(written) > 2 and len(split_compound(written)) == 1:
            weights[next(iter(seen_by_spelling.get(written, ())), unknown_form(written, tags.NAME))] += _LISTED * count
    rarest = rarest_form(sum(seen.values()))
    return {form: weight for form, weight in weights.items() if weight >= rarest}


def rarest_form(words: float) -> float:
    return min(_RAREST, words / 1e10)


def _type(form: Form) -> str:
    return form.inflection.partition(";")[0]


def _is_stylised(form: Form) -> bool:
    """UniDic lists spellings such as すごーい and 行こっ under the same inflection as the ordinary one."""
    return form.written[-1] in "ぁぃぅぇぉ" or any(c in form.written and c not in form.lemma for c in "ー〜~")
