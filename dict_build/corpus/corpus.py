"""A labelled corpus on disk, so that labelling is done once and no step needs it all in memory."""

import csv
import json
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from pathlib import Path

import numpy as np

from kanaseg.dict_build.corpus.labeller import Labeller
from kanaseg.dict_build.corpus.unidic import BOUNDARY, Form
from kanaseg.dict_build.progress import progress
from kanaseg.errors import KanasegError
from kanaseg.formats import conllu
from kanaseg.model import staging
from kanaseg.text.files import read_lines
from kanaseg.text.script import has_hiragana, has_kanji, has_katakana
from kanaseg.text.splitting import sentence_spans

_NAMES = _IDS, _SOURCES, _FORMS = "words.u32", "sources.json", "forms.csv"
_BLOCK = 1 << 21
_is_japanese = re.compile("[ぁ-ヶ一-鿿]").search


class Corpus:
    def __init__(self, folder: Path) -> None:
        with (folder / _FORMS).open(encoding="utf-8", newline="") as file:
            self.forms = [Form(*row) for row in csv.reader(file)]
        self.ids = np.memmap(folder / _IDS, "<u4", "r")
        self.sources: list[str] = json.loads((folder / _SOURCES).read_bytes())  # names alone: a model may be shared

    def __len__(self) -> int:
        return int(self.counts()[0])

    def sentences(self) -> Iterator[np.ndarray]:
        """Each sentence's ids, without the boundaries."""
        ids, start = np.asarray(self.ids), 1
        for number, block in enumerate(self.blocks()):
            for end in (np.flatnonzero(block[1:] == 0) + number * _BLOCK + 1).tolist():
                yield ids[start:end]
                start = end + 1

    def split(self, share: int, most: int, path: Path) -> tuple["Corpus", list[list[Form]]]:
        """Hold out one sentence in `share`, with its repeats. The rest is a corpus, whose ids go to `path`."""
        chosen = set(sorted({zlib.crc32(ids.data) for ids in self.sentences()})[share - 1 :: share][:most])
        held_out = {}
        with path.open("wb") as file:
            file.write(boundary := bytes(self.ids.itemsize))
            for ids in self.sentences():
                if (key := zlib.crc32(ids.data)) in chosen:
                    held_out[key] = [self.forms[number] for number in ids]
                else:
                    file.write(ids.tobytes() + boundary)
        rest = copy(self)
        rest.ids = np.memmap(path, "<u4", "r")
        return rest, [*held_out.values()]

    def blocks(self) -> Iterator[np.ndarray]:
        """The ids, a part at a time. Each part starts with the last id of the one before, so no pair is lost."""
        return (np.asarray(self.ids[start : start + _BLOCK + 1]) for start in range(0, len(self.ids) - 1, _BLOCK))

    def counts(self) -> np.ndarray:
        return count_ids((block[1:] for block in self.blocks()), len(self.forms))

    def by_form(self, scale: float = 1.0) -> dict[Form, float]:
        """The count of each form that it has."""
        return {
            form: scale * count
            for form, count in zip(self.forms, self.counts().tolist(), strict=True)
            if count and form != BOUNDARY
        }


def count_ids(runs: Iterable[np.ndarray], size: int) -> np.ndarray:
    return sum((np.bincount(run, minlength=size) for run in runs), np.zeros(size, np.int64))


def open_corpus(
    inputs: Sequence[Path], folder: Path, encoding: str = "utf-8", seed: int = 0, labeller: Labeller | None = None
) -> Corpus:
    """Label text and CoNLL-U files, and folders of them, into `folder`. A labelled corpus alone is used as it is."""
    if len(inputs) == 1 and (inputs[0] / _FORMS).exists():
        return Corpus(inputs[0])
    files = list(_files(inputs))
    found = [folder / name for name in _NAMES if (folder / name).exists()]
    if 0 < len(found) < len(_NAMES):
        raise KanasegError(f"{found[0]} is no part of a labelled text, and would be overwritten; name another folder")
    with staging.made(folder), staging.scratch(folder) as draft:
        if not _write(draft, _sentences(files, labeller or Labeller(seed), encoding)):
            raise KanasegError(f"no Japanese sentence in {', '.join(map(str, inputs))}; give ordinary kanji-kana text")
        (draft / _SOURCES).write_text(json.dumps(list(dict.fromkeys(path.name for path in files))), encoding="utf-8")
        for name in _NAMES:
            (draft / name).replace(folder / name)
    return Corpus(folder)


def _write(folder: Path, sentences: Iterable[list[Form]]) -> bool:
    """Returns whether there were any."""
    numbers = {BOUNDARY: 0}  # it starts the corpus and ends each sentence
    with (folder / _IDS).open("wb") as ids:
        array("I", [0]).tofile(ids)
        for forms in progress(sentences, "labelling", unit=" sentences"):
            array("I", [numbers.setdefault(form, len(numbers)) for form in (*forms, BOUNDARY)]).tofile(ids)
    with (folder / _FORMS).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(numbers)
    return len(numbers) > 1


def _files(inputs: Iterable[Path]) -> Iterator[Path]:
    for path in inputs:
        if path.is_dir():
            yield from _files(sorted(child for child in path.iterdir() if not child.name.startswith(".")))
        elif path.exists():
            yield path
        else:
            raise KanasegError(f"{path} does not exist; name a text file or a folder of them")


def _sentences(files: list[Path], labeller: Labeller, encoding: str) -> Iterator[list[Form]]:
    for path in files:
        if ".conllu" in map(str.lower, path.suffixes):
            yield from map(labeller.label_gold, conllu.read(path, encoding))
            continue
        for line in read_lines(path, encoding):
            for start, end in sentence_spans(line):
                if _is_japanese(line, start, end) and not _is_garbled(forms := labeller.label(line[start:end])):
                    yield forms


def _is_garbled(forms: list[Form]) -> bool:
    """UniDic's cuts are no guide where it meets hiragana that it does not know, or a whole sentence in katakana."""
    unknown = "".join(form.written for form in forms if not form.lexeme)
    if unknown and not any(has_hiragana(form.written) for form in forms):
        return bool(has_katakana(unknown))
    return any(not form.lexeme and has_hiragana(form.written) and not has_kanji(form.written) for form in forms)
