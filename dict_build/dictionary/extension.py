"""Changes some words of a compiled dictionary, and leaves the rest of it as it is.

Entries keep their numbers and symbols, so the language models still fit. New entries are appended, new rows go into a
user dictionary, and rows that are already compiled get their new costs in place.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from kanaseg.dict_build.corpus.unidic import Form
from kanaseg.dict_build.dictionary import costs, dictionary, symbols
from kanaseg.dict_build.dictionary.dictionary import PRICED_OUT, meaning
from kanaseg.dict_build.dictionary.entries import merge
from kanaseg.dict_build.dictionary.spellings import spellings
from kanaseg.dict_build.sysdic import SourceRow, read_rows, reprice
from kanaseg.grammar import tags
from kanaseg.model import files, lexicon, staging
from kanaseg.model.folder import Folder
from kanaseg.model.lexicon import KNOWN, Entry, Lexicon

Reading = tuple[str, str]  # a spelling, and one way to read it
_WITHDRAWN = 1e-9  # the weight of a word that stays only so that its entry keeps its number


def extend(folder: Path, entries: list[Entry], added: dict[Form, float], withdrawn: Collection[Reading] = ()) -> None:
    """Add to the weights of some forms, and take some readings away. `entries` are the folder's, and change with it."""
    inflections = Lexicon(Folder(folder)).inflections
    changed = _change(entries, added, withdrawn)
    staging.unmap()
    lexicon.write(folder, entries, inflections)

    gone = {number for number in changed if entries[number].weight == _WITHDRAWN}
    rows = {
        (found[0], found[1]): dictionary.row(entries, *found) for found in spellings(entries, sorted(changed - gone))
    }

    def new_cost(row: SourceRow) -> int:
        if (number := meaning(row)[0]) not in changed:
            return row.cost
        return rows.pop((row.surface, number), row._replace(cost=PRICED_OUT)).cost

    reprice(folder / files.SYSTEM, new_cost)
    if gone:
        reprice(folder / files.MISSPELLINGS, lambda row: PRICED_OUT if meaning(row)[0] in gone else row.cost)
    earlier = read_rows(folder / files.ADDED) if (folder / files.ADDED).exists() else ()
    if own := [*(row for row in earlier if meaning(row)[0] not in changed), *rows.values()]:
        dictionary.write_user(folder / files.ADDED, own)
    else:
        (folder / files.ADDED).unlink(missing_ok=True)  # MeCab compiles no empty dictionary


def _change(entries: list[Entry], added: dict[Form, float], withdrawn: Collection[Reading]) -> set[int]:
    """Returns the numbers of the entries that are new or have changed."""
    before = [replace(entry) for entry in entries]
    for entry in entries:
        _withdraw(entry, withdrawn)
    known = set(lexicon.tags_of(entries))  # a further tag would renumber the others
    added = {form if form.tag in known else form._replace(tag=tags.NAME): weight for form, weight in added.items()}
    entries += [entry for entry in merge(added, (e for e in entries if e.kind == KNOWN)) if not entry.symbols[0]]
    symbols.number_new(entries)
    changed = {n for n, entry in enumerate(entries) if n >= len(before) or entry.words != before[n].words}
    costs.set_own([entries[number] for number in changed], before)  # so that no other entry's cost need change
    for number in changed:
        dictionary.set_in_kana(entries[number])
    return changed


def _withdraw(entry: Entry, readings: Collection[Reading]) -> None:
    if any((word.kanji, word.reading) in readings for word in entry.words):
        entry.spellings = {s: weight for s, weight in entry.spellings.items() if (s, entry.reading) not in readings}
        kept = [word for word in entry.words if (word.kanji, word.reading) not in readings]
        entry.words = kept or [entry.words[0]._replace(weight=_WITHDRAWN)]
