"""Keeps large arrays off the C heap, where they would make a long job's memory creep up."""

import ctypes
import platform

# The parameters of glibc's `mallopt`.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# From this size NumPy asks for huge pages, which make a fresh mapping cheap.
_LARGE = 4 << 20


def map_large_arrays() -> None:
    """From now on, the process gives each large array's memory back as soon as it is freed.

    Left alone, glibc puts arrays of up to 32 MB on its heap, and a shard's vectors are just under
    that. A few small objects in the hole that one array leaves push the next onto new memory.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)
