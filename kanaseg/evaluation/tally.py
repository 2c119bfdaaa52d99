"""Counts that become percentages."""

from collections import Counter
from collections.abc import Set

Figures = dict[str, float]


class Tally:
    """Shares (right out of all) and matches (gold against found), each under its name, in the order first seen."""

    def __init__(self) -> None:
        self._shares: dict[str, Counter[bool]] = {}
        self._matches: dict[str, Counter[str]] = {}

    def share(self, name: str, right: bool) -> None:
        self._shares.setdefault(name, Counter())[right] += 1

    def match(self, name: str, gold: Set[object], found: Set[object]) -> None:
        self._matches.setdefault(name, Counter()).update(gold=len(gold), found=len(found), right=len(gold & found))

    def f1(self) -> Figures:
        """Only the F1 of each match."""
        return {name: percent(2 * c["right"], c["gold"] + c["found"]) for name, c in self._matches.items()}

    def shares(self) -> Figures:
        return {name: percent(counts[True], counts.total()) for name, counts in self._shares.items()}

    def figures(self) -> Figures:
        found = {}
        for name, f1 in self.f1().items():
            counts = self._matches[name]
            found[f"{name} precision"] = percent(counts["right"], counts["found"])
            found[f"{name} recall"] = percent(counts["right"], counts["gold"])
            found[f"{name} F1"] = f1
        return found | self.shares()


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
