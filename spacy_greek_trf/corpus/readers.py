"""Reads plain text, JSONL, CSV and CoNLL-U as a stream of records and problems."""

import codecs
import csv
import io
import json
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..compressions import COMPRESSIONS, READ_ERRORS
from .files import INPUT_FORMATS, STANDARD_STREAM, extensions
from .records import PIECE, Problem, Record, cut
from .tables import column_names, csv_layout, csv_rows, find_field, find_header, fits

# A JSON line or CSV row has to be in memory whole.
LONGEST_RECORD = 50_000_000
_LONGEST_CONLLU_SENTENCE = 1_000_000
_LINES_BEFORE_HEADER = 20
_LONGEST_RUN = 5
_ONE_OBJECT = "each line must be one JSON object (jq -c '.[]' makes such lines from an array)"
_NAME_AN_ENCODING = (
    "name its encoding with --encoding (Greek saved on Windows is usually cp1253, sometimes utf-16)"
)
_NAME_ANOTHER_ENCODING = "name another with --encoding, or none for UTF-8"
_MARKED_AS_UTF8 = "starts with UTF-8's byte order mark: read it without --encoding"

_UNDECODED = re.compile("[\ud800-\udfff]")  # what `surrogateescape` makes of bad bytes

Items = Iterator[Record | Problem]


@dataclass(frozen=True)
class Reading:
    """How to read the inputs."""

    format: str | None = None  # None: by each file's extension
    field: str = "text"
    encoding: str = "utf-8"
    sentence_per_line: bool = False

    def format_of(self, path: Path) -> str:
        return self.format or INPUT_FORMATS.get(extensions(path)[0], "text")


class _Line(NamedTuple):
    number: int
    text: str


def display_name(path: Path) -> str:
    if path == STANDARD_STREAM:
        return "standard input"
    return str(path).encode(errors="backslashreplace").decode()


def read(path: Path, stream: IO[bytes], reading: Reading) -> Generator[Record | Problem]:
    """The records of `stream`, which holds the bytes of the file at `path`."""
    if compression := extensions(path)[1]:
        stream = COMPRESSIONS[compression].open(stream)
    text = io.TextIOWrapper(stream, reading.encoding, errors="surrogateescape")
    reader = _Reader(text, display_name(path), reading)
    try:
        plain = reader.sentences if reading.sentence_per_line else reader.text
        formats = {"text": plain, "jsonl": reader.jsonl, "csv": reader.csv, "conllu": reader.conllu}
        items = formats[reading.format_of(path)]()
        yield from _shorten_runs(items)
        yield from reader.damage
    finally:
        text.detach()  # the stream is the caller's to close


class _Reader:
    def __init__(self, stream: IO[str], name: str, reading: Reading) -> None:
        self.stream = stream
        self.name = name
        self.field = reading.field
        self.damage: list[Problem] = []
        self.encoding = reading.encoding
        is_utf8 = codecs.lookup(reading.encoding).name.startswith("utf-8")
        advice = _NAME_AN_ENCODING if is_utf8 else _NAME_ANOTHER_ENCODING
        self.undecodable = f"not {reading.encoding.upper()} text: {advice}"

    def text(self) -> Items:
        offset, goes_on = 0, False

        def texts(lines: Iterable[_Line]) -> Iterator[str]:
            nonlocal offset
            for line in lines:
                offset += len(line.text)
                yield line.text

        for fault, lines in groupby(self._chunks(PIECE), lambda line: self._fault(line.text)):
            if fault:
                for line in lines:
                    offset += len(line.text)
                    yield self._problem(line.number, fault)
            else:
                for piece in cut(Record("", {}, self.name, 1, offset), texts(lines)):
                    if piece.text.strip():
                        yield piece._replace(goes_on=goes_on)
                        goes_on = True

    def sentences(self) -> Items:
        for line in self._lines(PIECE):
            if isinstance(line, Problem):
                yield line
            elif text := line.text.strip():
                yield Record(text, {}, self.name, line.number)

    def jsonl(self) -> Items:
        for line in self._lines(LONGEST_RECORD):
            if isinstance(line, Problem):
                yield line
            elif not line.text.isspace():
                yield from self._json_record(line)

    def csv(self) -> Items:
        csv.field_size_limit(LONGEST_RECORD)
        lines = self._chunks(LONGEST_RECORD)
        first: _Line | None = None
        for line in islice((line for line in lines if line.text.strip()), _LINES_BEFORE_HEADER):
            first = first or line
            if csv_layout(line.text, self.field):
                break
        else:
            if first:
                reason = self._fault(first.text) or self._no_field(first.text)
                yield self._problem(first.number, reason)
            return
        opening = [line, *_next_few(lines)]
        start, (header, dialect) = find_header(opening, self.field)
        if fault := self._fault(opening[start].text):
            yield self._problem(opening[start].number, fault)
            return
        rows = csv_rows(chain(opening[start:], lines), dialect, len(header))
        # A title in quotes may run on over several lines.
        if isinstance(whole := next(rows)[1], list):
            header = whole
        names = column_names(header)
        for number, row in rows:
            if isinstance(row, csv.Error):
                yield self._problem(number, f"not valid CSV ({row}): check its quotation marks")
            elif fault := self._fault("".join(row)):
                yield self._problem(number, fault)
            elif not any(map(str.strip, row)) or row == header:
                continue
            elif not fits(row, header):
                reason = f"the header has {len(header)} columns and this row has {len(row)}"
                inside = "a line break" if len(row) < len(header) else "a separator"
                advice = f"give every column a cell, and quote one that holds {inside}"
                yield self._problem(number, f"{reason}: {advice}")
            else:
                cells = zip(header, names, row, strict=False)
                fields = {name: cell for title, name, cell in cells if title or cell}
                yield from self._record(fields, number)

    def conllu(self) -> Items:
        block: list[str] = []
        start = size = 0
        has_words = False  # comments that stand alone belong to the next sentence
        problem: Problem | None = None
        for line in chain(self._lines(PIECE), [_Line(0, "\n")]):
            if isinstance(line, Problem):
                problem = problem or line
            elif line.text.isspace():
                if problem or has_words:
                    yield problem or Record("".join(block), {}, self.name, start, is_conllu=True)
                    block, size, has_words, problem = [], 0, False, None
            elif (size := size + len(line.text)) > _LONGEST_CONLLU_SENTENCE:
                problem = problem or self._problem(start, "a blank line must end each sentence")
            else:
                start = line.number - len(block)
                block.append(line.text)
                has_words = has_words or not line.text.lstrip().startswith("#")

    def _json_record(self, line: _Line) -> Items:
        try:
            fields = json.loads(line.text)
            if "\\ud" in line.text or "\\uD" in line.text:
                json.dumps(fields, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            yield self._problem(line.number, "holds half of a surrogate pair, which is not text")
        except (ValueError, RecursionError) as error:
            reason = f"not valid JSON ({getattr(error, 'msg', error)})"
            yield self._problem(line.number, f"{reason}: {_ONE_OBJECT}")
        else:
            if isinstance(fields, dict):
                yield from self._record(fields, line.number)
            else:
                yield self._problem(line.number, _ONE_OBJECT)

    def _record(self, fields: dict[str, Any], number: int) -> Items:
        name = find_field(self.field, fields)
        if name is None:
            yield self._problem(number, self._no_field(", ".join(fields)))
        elif not isinstance(text := fields.pop(name), str):
            yield self._problem(number, f"the field {name!r} must be a string")
        else:
            yield from cut(Record("", fields, self.name, number), [text])

    def _chunks(self, limit: int) -> Iterator[_Line]:
        """Lines, in parts of at most `limit` characters."""
        number = 1
        try:
            # Three letters in an encoding that gives each byte its own.
            mark = codecs.BOM_UTF8.decode(self.encoding, "ignore")
            while text := self.stream.readline(limit):
                if number == 1 and text[:3] == mark and len(mark) == 3:
                    self.damage.append(self._problem(number, _MARKED_AS_UTF8))
                    return
                if text != "\ufeff":
                    yield _Line(number, text.removeprefix("\ufeff"))
                number += text.endswith("\n")
        except UnicodeError:
            self.damage.append(self._problem(number, self.undecodable))
        except READ_ERRORS as error:
            self.damage.append(self._problem(number, f"cannot be read from here on: {error}"))

    def _lines(self, limit: int) -> Iterator[_Line | Problem]:
        """Whole lines of good text."""
        refused = 0
        for line in self._chunks(limit):
            if line.number == refused:
                continue
            if fault := self._fault(line.text):
                yield self._problem(line.number, fault)
            elif len(line.text) >= limit - 1 and not line.text.endswith("\n"):
                yield self._problem(line.number, f"a line may have {limit:,} characters: split it")
            else:
                yield line
                continue
            refused = line.number

    def _fault(self, text: str) -> str | None:
        if "\0" in text:
            return "holds NUL characters: remove them or, for a UTF-16 file, give --encoding utf-16"
        return self.undecodable if _UNDECODED.search(text) else None

    def _no_field(self, found: str) -> str:
        return f"no field {self.field!r} among {found.strip()[:200]!r}: name one with --field"

    def _problem(self, line: int, reason: str) -> Problem:
        return Problem(self.name, line, reason)


def _next_few(lines: Iterator[_Line]) -> Iterator[_Line]:
    size = 0
    for line in islice(lines, _LINES_BEFORE_HEADER):
        yield line
        if (size := size + len(line.text)) > PIECE:
            break


def _shorten_runs(items: Items) -> Items:
    """A file in which every record has the same fault gets a few messages, not a million."""

    def fault(item: Record | Problem) -> str:
        """Without its details, which are in brackets."""
        return item.reason.partition(" (")[0] if isinstance(item, Problem) else ""

    for reason, group in groupby(items, fault):
        run = iter(group)
        yield from islice(run, _LONGEST_RUN if reason else None)
        if first := next(run, None):
            last = deque(chain([first], run), maxlen=1)[0]
            rest = f"the same, for every record up to line {last.line}"
            yield first if last is first else Problem(first.file, first.line, rest)
