"""The compressed formats that are read and written, by extension."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from compression import zstd
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple


class Compression(NamedTuple):
    open: Callable[[IO[bytes]], Any]
    compress: Callable[[bytes], bytes]  # results can be joined end to end


# The levels are low because the defaults of gzip and xz take longer than parsing does.
COMPRESSIONS = {
    ".gz": Compression(gzip.open, partial(gzip.compress, compresslevel=3, mtime=0)),
    ".bz2": Compression(bz2.open, bz2.compress),
    ".xz": Compression(lzma.open, partial(lzma.compress, preset=0)),
    ".zst": Compression(zstd.open, zstd.compress),
}
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError)


def decompress(path: Path, data: bytes) -> bytes:
    """A file's bytes, unpacked if its name says that it is compressed. Raises READ_ERRORS."""
    compression = COMPRESSIONS.get(path.suffix.lower())
    return compression.open(io.BytesIO(data)).read() if compression else data
