"""The file format of everything that a pipeline saves: a version, a checksum and msgpack."""

import struct
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import srsly

from .errors import InputError

FORMAT_VERSION = 1
_META_KEY = "greek_trf_format"
_MAGIC = b"ELGT"
_HEADER = struct.Struct("<4sII")  # magic, format version, CRC-32 of the rest


def pack(state: dict[str, Any]) -> bytes:
    body: bytes = srsly.msgpack_dumps(state)
    return _HEADER.pack(_MAGIC, FORMAT_VERSION, zlib.crc32(body)) + body


def unpack(data: bytes, source: str) -> dict[str, Any]:
    """`source` names the file or component in errors."""
    damaged = InputError(f"{source} is damaged: install or save the pipeline again")
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise damaged
    _, version, checksum = _HEADER.unpack_from(data)
    _refuse_newer(version, source)
    body = memoryview(data)[_HEADER.size :]
    if zlib.crc32(body) != checksum:
        raise damaged
    state: dict[str, Any] = srsly.msgpack_loads(body)
    return state


def stamp_format(meta: dict[str, Any]) -> None:
    """Puts the format version in a pipeline's meta, and refuses a newer one.

    spaCy resolves a config before it reads any file, so a newer pipeline's unknown settings
    would fail first, with no word of the cause.
    """
    _refuse_newer(meta.get(_META_KEY, 0), f"the pipeline {meta['lang']}_{meta['name']}")
    meta[_META_KEY] = FORMAT_VERSION


def _refuse_newer(version: int, source: str) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{source} was saved by a newer el-greek-trf (format {version}; this one reads"
            f" up to {FORMAT_VERSION}): upgrade el-greek-trf"
        )


class Stored:
    """spaCy's four serialisation methods, for an object that can get and set its state."""

    def get_state(self) -> dict[str, Any]:
        raise NotImplementedError

    def set_state(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return pack(self.get_state())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self.load(data, f"the saved {type(self).__name__}")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if not Path(path).is_file():
            raise InputError(f"{path} is missing: install or save the pipeline again")
        return self.load(Path(path).read_bytes(), str(path))

    def load(self, data: bytes, source: str) -> Self:
        self.set_state(unpack(data, source))
        return self
