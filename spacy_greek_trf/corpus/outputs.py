"""Where a job's output goes, and how it is put together from finished shards."""

import io
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from ..atomic import atomic_file
from ..compressions import COMPRESSIONS
from ..errors import InputError
from ..extras import needs_extra
from .files import OUTPUT_FORMATS, STANDARD_STREAM, extensions, status
from .formats import BINARY, load_format
from .task import Result

_SHARDS_PER_DOCBIN = 50


class Output:
    """A file, a stream (standard output, a pipe or a device) or a folder of DocBins."""

    def __init__(self, name: str, format: str | None) -> None:
        self.path = Path(name)
        self.is_standard = self.path == STANDARD_STREAM
        self.is_folder = name.endswith(("/", os.sep)) or self.path.is_dir()
        self.is_stream = self.is_standard or (
            self.path.exists() and not (self.path.is_file() or self.path.is_dir())
        )
        extension, self.compression = extensions(self.path)
        self.format = format or OUTPUT_FORMATS.get(extension, "conllu")
        if not format and extension not in (*OUTPUT_FORMATS, "", ".txt"):
            raise InputError(
                f"cannot tell the format of {name}: end its name with one of"
                f" {', '.join(OUTPUT_FORMATS)}, or give --format"
            )
        if self.format in BINARY and self.compression:
            raise InputError(f"{self.format} is compressed already: drop {self.compression}")
        if self.format in BINARY and self.is_standard and sys.stdout.isatty():
            raise InputError(f"{self.format} is not text: name a file with -o")
        if self.format == "parquet" and not find_spec("pyarrow"):
            with needs_extra("parquet"):
                import pyarrow  # noqa: F401
        if self.is_folder and self.format != "docbin":
            raise InputError(f"{name} is a folder, and {self.format} needs a file: name one")
        if self.is_folder and self.path.exists() and any(self.path.iterdir()):
            raise InputError(f"{name} is not empty: name a new folder")
        if not self.is_stream:
            if not self.path.parent.is_dir():
                raise InputError(f"cannot write {name}: there is no folder {self.path.parent}")
            if self.path.is_symlink() or not self.path.name:
                self.path = self.path.resolve()

    def refuse_inputs(self, inputs: Iterable[Path]) -> None:
        """The output may not be one of them, under any name."""
        if not (self.is_standard or self.path.exists()):
            return
        try:
            own = os.fstat(sys.stdout.fileno()) if self.is_standard else self.path.stat()
        except io.UnsupportedOperation:  # a calling program has put a buffer in its place
            return
        if stat.S_ISREG(own.st_mode) and any(os.path.samestat(own, status(p)) for p in inputs):
            name = "standard output" if self.is_standard else self.path
            raise InputError(f"{name} is also an input: write the output somewhere else")

    def write_text(self, parts: Iterable[bytes]) -> None:
        with self._open() as file:
            is_empty = True
            for part in parts:
                file.write(part)
                file.flush()
                is_empty = False
            if is_empty and self.compression:
                file.write(COMPRESSIONS[self.compression].compress(b""))

    def assemble(self, shards: Sequence[Path], workspace: Path) -> None:
        if self.format not in BINARY:
            self.write_text(_Parts(shards))
        elif self.is_folder:
            draft = workspace / "docbins"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            for number, start in enumerate(range(0, len(shards), _SHARDS_PER_DOCBIN)):
                with atomic_file(draft / f"{number:06}.spacy") as file:
                    parts = _Parts(shards[start : start + _SHARDS_PER_DOCBIN])
                    load_format(self.format).join(parts, file)
            draft.replace(self.path)
        else:
            with self._open() as file:
                load_format(self.format).join(_Parts(shards), file)

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if self.is_standard:
            return nullcontext(sys.stdout.buffer)
        return self.path.open("wb") if self.is_stream else atomic_file(self.path)


class _Parts:
    """Reads the parts from disk each time that it is gone through."""

    def __init__(self, shards: Sequence[Path]) -> None:
        self.shards = shards

    def __iter__(self) -> Iterator[bytes]:
        return filter(None, (Result.from_bytes(path.read_bytes()).part for path in self.shards))
