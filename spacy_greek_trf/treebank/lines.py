"""Treebank files as numbered blocks of lines, one block a sentence."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..compressions import COMPRESSIONS, READ_ERRORS, decompress
from ..errors import InputError


def line_error(source: object, line: int, problem: str) -> InputError:
    return InputError(f"{source}, line {line}: {problem}")


def read_lines(path: str | Path) -> Iterable[str]:
    try:
        return io.StringIO(_read_bytes(Path(path)).decode("utf-8-sig"), newline=None)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        advice = f"save the file as UTF-8, plain or as {', '.join(COMPRESSIONS)}"
        raise line_error(path, line, f"this is not UTF-8; {advice}") from None


def _read_bytes(path: Path) -> bytes:
    data = path.read_bytes()
    try:
        return decompress(path, data)
    except READ_ERRORS as error:
        raise InputError(f"{path} cannot be decompressed: {error}") from None


def split_blocks(lines: Iterable[str], start: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines between blank ones, without line ends, after its first line's number."""
    block: list[str] = []
    first = start
    for number, line in enumerate(lines, start):
        # Files that were joined with `cat` have byte order marks further down.
        if line := line.lstrip("\ufeff").strip():
            block.append(line)
            continue
        if block:
            yield first, block
            block = []
        first = number + 1
    if block:
        yield first, block
