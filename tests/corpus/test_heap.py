import platform
import subprocess
import sys

import pytest

# In a process of its own, since the setting lasts. An array that is freed raises glibc's threshold.
SCRIPT = """
import numpy as np
from spacy_greek_trf.corpus.annotation import annotate_shard
from spacy_greek_trf.corpus.records import Record, Shard
from spacy_greek_trf.corpus.task import Task

task = Task("el_greek_trf", (), "conllu", "", False, False)
annotate_shard(task, Shard(1, [Record("Ναι.", {}, "a.txt", 1)], []))
np.empty(30_000_000, np.uint8)
vectors = [np.empty(27_000_000, np.uint8) for _ in range(8)]
heap = [line.split()[0].split("-") for line in open("/proc/self/maps") if "[heap]" in line]
assert not any(int(a, 16) <= vectors[-1].ctypes.data < int(b, 16) for a, b in heap)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the setting is glibc's")
def test_a_job_keeps_its_vectors_off_the_heap():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
