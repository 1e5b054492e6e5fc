"""CSV as spreadsheets save it: any separator, a title above the header, untitled columns."""

import csv
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ..greek.spelling import fold

# The first never occurs in text, so that a table of one column keeps its commas and its
# semicolons, which are Greek question marks.
_SEPARATORS = "\x1f,;\t|"

Layout = tuple[list[str], dict[str, Any]]


def find_field(field: str, names: Collection[str]) -> str | None:
    """The name that stands for `field`, whatever its case and accents."""
    if field in names:
        return field
    return next((name for name in names if fold(name.strip()) == fold(field)), None)


def csv_layout(line: str, field: str) -> Layout | None:
    """If `line` is a header that has `field`, its cells and the options of `csv.reader`."""
    for separator in _SEPARATORS:
        dialect: dict[str, Any] = {
            "delimiter": separator,
            "skipinitialspace": f"{separator} " in line,
        }
        header = next(csv.reader([line], **dialect))
        if find_field(field, header) is not None:
            return header, dialect
    return None


def find_header(lines: Sequence[tuple[int, str]], field: str) -> tuple[int, Layout]:
    """The header's place among `lines`, of which the first has the field.

    So may a title above the header, or a row below it. The header's table has the most cells.
    """

    def cells(candidate: tuple[int, Layout]) -> int:
        start, (header, dialect) = candidate
        rows = csv_rows(iter(lines[start:]), dialect, len(header))
        width = _titled_width(header)
        table = [row[:width] for _, row in rows if isinstance(row, list) and fits(row, header)]
        return sum(bool(cell) for row in table for cell in row) if len(table) > 1 else 0

    candidates, is_in_quotes = [], False
    for start, (_, text) in enumerate(lines):
        if not is_in_quotes and (layout := csv_layout(text, field)):
            candidates.append((start, layout))
        is_in_quotes ^= text.count('"') % 2 == 1
    return max(candidates, key=cells)


def _titled_width(header: list[str]) -> int:
    """Spreadsheets pad a short line with empty cells."""
    return next((n for n in range(len(header), 0, -1) if header[n - 1]), 0)


def fits(row: list[str], header: list[str]) -> bool:
    return len(row) >= _titled_width(header) and not any(row[len(header) :])


def column_names(header: list[str]) -> list[str]:
    """A name of its own for every column."""
    names: dict[str, None] = {}
    for number, title in enumerate(header, 1):
        name = title.strip() or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def csv_rows(
    lines: Iterator[tuple[int, str]], dialect: dict[str, Any], columns: int
) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Rows with their first lines. The lines that an unclosed quote swallows are read again."""
    again: deque[tuple[int, str]] = deque()
    used: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, None)):
            used.append(line)
            yield line[1]

    def is_plain_row(text: str) -> bool:
        """Most programs that write tabs quote nothing, so a quotation mark there may be text."""
        return dialect["delimiter"] == "\t" and text.count("\t") == columns - 1 and text[0] != "\t"

    while True:
        try:
            for row in csv.reader(feed(), strict=True, **dialect):
                if len(used) > 1 and is_plain_row(used[0][1]) and is_plain_row(used[-1][1]):
                    yield used[0][0], csv.Error("a quoted cell runs into what looks like a row")
                    break
                yield used[0][0], row
                used.clear()
            else:
                return
        except csv.Error as error:
            number, text = used[0]
            yield number, text.rstrip("\n").split("\t") if is_plain_row(text) else error
        again.extendleft(reversed(used[1:]))
        used.clear()
