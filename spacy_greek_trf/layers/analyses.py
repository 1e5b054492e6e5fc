"""What an analyser or a dictionary says that each word can be, as input for the encoder."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ..greek.dictionary import read_rows
from ..greek.spelling import clean

_UNKNOWN = 1  # row 0 fills the unused slots


def read_analyses(path: Path) -> dict[str, str]:
    """Reads rows of form, lemma and analysis, whose parts have `|` between them.

    Returns each form's parts, from all of its analyses, joined in the same way.
    """
    parts: dict[str, set[str]] = defaultdict(set)
    for form, _, analysis in read_rows(path):
        parts[clean(form).lower()].update(analysis.split("|"))
    return {form: "|".join(sorted(each)) for form, each in parts.items()}


class Analyses:
    """Gives each part of an analysis, such as `noun` or `Case=Dat`, a row of a table."""

    def __init__(self, lexicon: Mapping[str, str]) -> None:
        self.lexicon = lexicon
        parts = sorted({part for each in set(lexicon.values()) for part in each.split("|")})
        self._rows = {part: row for row, part in enumerate(parts, _UNKNOWN + 1)}
        self.size = _UNKNOWN + 1 + len(parts)
        self.width = 1 + max(each.count("|") for each in lexicon.values())

    def slots(self, word: str) -> list[int]:
        found = self.lexicon.get(word.lower())
        rows = [self._rows[part] for part in found.split("|")] if found else [_UNKNOWN]
        return rows + [0] * (self.width - len(rows))
