"""Proposes the particles that the network of gaps expects, where it does not expect the writer's."""

from collections.abc import Iterator, Sequence

import numpy as np

from kanaseg.checker.gaps import OTHER, GapModel
from kanaseg.checker.passage import Passage
from kanaseg.checker.proposal import Proposal, Reason
from kanaseg.grammar import tags
from kanaseg.memo import Memo
from kanaseg.text.script import has_kanji
from kanaseg.tokens import Token

_LIKELY, _BETTER = -2.5, 1.5  # the least log probability of a proposal, and its least lead over what is written
_STYLE = {"", "は", "が"}  # the choice among these is the writer's
_CLASSES = {
    tags.VERB: "verb",
    tags.AUXILIARY: "verb",
    tags.ADJECTIVE: "adjective",
    tags.NA_ADJECTIVE: "na-adjective",
    tags.ADVERBIAL: "time",
    (tags.NOUN, tags.PRONOUN, tags.NOUN_SUFFIX): "noun",
}


class Particles:
    def __init__(self, model: GapModel) -> None:
        self._model = model
        self._row = Memo(lambda word: model.row(*word)).__getitem__

    def proposals(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, Proposal]]:
        """The passages go through the network together, since numpy pays for every call."""
        edge = self._row(("", "", "", ""))
        rows, owners = [edge], [(passages[0], -1)]
        for passage in passages:
            rows += [self._row((t.lemma, t.reading, t.tag, t.inflection)) for t in passage.tokens]
            rows.append(edge)
            owners += [(passage, at) for at in range(len(passage.tokens) + 1)]
        gaps = self._model.gaps(np.array(rows))
        chances = self._model.layers(gaps.inputs)[2]
        written = np.take_along_axis(chances, gaps.fillings[:, None], 1)
        better = (chances > _LIKELY) & (chances > written + _BETTER) & (gaps.fillings != OTHER)[:, None]
        better[:, OTHER] = False
        for gap, filling in zip(*better.nonzero(), strict=True):
            (passage, left), new = owners[gaps.left[gap]], self._model.fillings[filling]
            right, predicate = (left + at[gap] - gaps.left[gap] for at in (gaps.right, gaps.predicate))
            features = {
                "written": max(written[gap, 0], -12.0) / 5,
                "written, if rare": min(max(written[gap, 0], -12.0) + 5, 0.0) / 5,
                "expected": chances[gap, filling],
                "rare word": float(not gaps.inputs[gap, 0]),
                "rare predicate": float(not gaps.inputs[gap, 4]),
                "no predicate": float(predicate == len(passage.tokens)),
                "far": min(predicate - right, 6) / 3,
            }
            if proposal := _proposal(passage, left, right, predicate, new, features):
                yield passage, proposal


def _class(token: Token) -> str:
    return next((name for start, name in _CLASSES.items() if token.tag.startswith(start)), "other")


def _proposal(
    passage: Passage, left: int, right: int, predicate: int, new: str, features: dict[str, float]
) -> Proposal | None:
    text, tokens, spans = passage.text, passage.tokens, passage.spans
    start, end = (spans[left + 1][0], spans[right - 1][1]) if right > left + 1 else (spans[left][1],) * 2
    old, before, after = text[start:end], _class(tokens[left]), _class(tokens[right])
    if any(token.suggestion for token in tokens[left : right + 1]) or passage.by_sound:
        return None
    if {old, new} <= _STYLE or old.replace("は", "が") == new.replace("は", "が") or {old, new} == {"に", "へ"}:
        return None
    for name in f"{old}>{new}", f"from {old}", f"to {new}", f"{old}>{new} after {before}", f"from {old} before {after}":
        features[name] = 1.0
    features["before a comma"] = float(tokens[right].tag == tags.COMMA)
    governor = tokens[min(predicate, len(tokens) - 1)]
    blanks = {"word": text[slice(*spans[left])], "next": text[slice(*spans[right])], "old": old, "new": new}
    noun = tokens[predicate - 1] if governor.lemma_reading in tags.LIGHT_VERBS and predicate > right else None
    blanks["predicate"] = (noun.surface if noun and noun.tag in tags.TAKES_SURU else "") + _as_written(governor)
    name = _message(old, new, before, predicate < len(tokens))
    kind = "conjugation" if name in ("な", "だ", "direct") else "particle"
    proposal = Proposal.of(text, start, end, new, kind, "particle", [Reason(f"gap {name}", blanks)], features)
    if name == "direct":
        blanks["old"] = text[proposal.start : proposal.end]
    return proposal


def _as_written(token: Token) -> str:
    """Its dictionary form, in kanji only if the writer used them."""
    return token.lemma if has_kanji(token.surface) else token.lemma_reading


def _message(old: str, new: str, before: str, has_predicate: bool) -> str:
    inflects = before in ("verb", "adjective")
    if inflects and old[:1] in ("の", "な", "だ") and old[1:] == new:
        return "direct"
    if not new:
        return "time" if before == "time" and old in ("に", "で") else "extra"
    if inflects and new == f"の{old}":
        return "noun"
    if new[0] in "なだ":
        return new[0]
    return new if new in ("は", "と", "の") or (has_predicate and new in ("を", "に", "へ", "で", "が")) else "other"
