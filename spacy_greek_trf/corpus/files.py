"""What a file's name says about it, and which files a folder holds."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..compressions import COMPRESSIONS

STANDARD_STREAM = Path("-")
UNFINISHED = ".partial"

INPUT_FORMATS = {
    "": "text",
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".conllu": "conllu",
    ".conll": "conllu",
}
NOT_TEXT = {
    ".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".zip", ".tar", ".tgz", ".parquet",
    ".spacy",
}  # fmt: skip
OUTPUT_FORMATS = {
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".spacy": "docbin",
    ".parquet": "parquet",
}


def extensions(path: Path) -> tuple[str, str]:
    """The extension that gives the format and the one that gives the compression, or ""."""
    last = path.suffix.lower()
    return (Path(path.stem).suffix.lower(), last) if last in COMPRESSIONS else (last, "")


def status(path: Path) -> os.stat_result:
    """Of an input, which may be standard input."""
    return os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else path.stat()


def walk(paths: Iterable[Path]) -> Iterator[tuple[Path, bool]]:
    """Every file, in a fixed order, and whether it was found in a folder."""

    def refuse(error: OSError) -> None:
        raise error

    for path in paths:
        if path == STANDARD_STREAM or not path.is_dir():
            yield path, False
            continue
        visited = set()  # a link may lead to a folder a second time, or round in a circle
        for parent, folders, names in os.walk(path, onerror=refuse, followlinks=True):
            if (place := os.path.realpath(parent)) in visited:
                folders.clear()
                continue
            visited.add(place)
            folders[:] = sorted(filter(_is_visible, folders))
            for name in sorted(filter(_is_visible, names)):
                yield Path(parent, name), True


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and not name.endswith(UNFINISHED)
