"""The work on one shard, wherever it runs: records in, a part of the output out."""

from functools import cache
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..compressions import COMPRESSIONS
from ..errors import InputError
from ..pipeline.encoder import EncoderPipe
from ..treebank.conllu import write_back
from ..treebank.docs import to_doc
from ..treebank.sentences import Sentence, read_sentences
from .formats import load_format
from .formats.batch import Batch
from .heap import map_large_arrays
from .models import borrow_pipeline
from .records import Problem, Record, Shard
from .task import Result, Task

# What one record can cause: a sentence past the pipeline's limit, a number too large to store.
_RECORD_ERRORS = (ValueError, OverflowError)
_SENTENCES_PER_DOC = 50


def annotate_shard(task: Task, shard: Shard) -> Result:
    problems = [str(problem) for problem in shard.problems]
    with borrow_pipeline(task.model, task.disable) as nlp:
        _check(nlp)
        _prepare_heap(nlp)
        numbered = list(enumerate(shard.records, shard.first))
        try:
            words, part = _encode(nlp, task, numbered)
        except _RECORD_ERRORS:
            numbered = _without_culprits(nlp, task, numbered, problems)
            words, part = _encode(nlp, task, numbered)
    if task.compression and part:
        part = COMPRESSIONS[task.compression].compress(part)
    return Result(len(numbered), words, problems, part)


@cache
def _check(nlp: Language) -> None:
    """A pipeline that cannot run at all must end the job, and not fail each record in turn."""
    nlp("Καλημέρα σας.")


@cache
def _prepare_heap(nlp: Language) -> None:
    """Not for other networks: they make large arrays at every layer, and would be slowed."""
    if any(isinstance(pipe, EncoderPipe) and not pipe.is_trainable for _, pipe in nlp.pipeline):
        map_large_arrays()


def _without_culprits(
    nlp: Language, task: Task, numbered: list[tuple[int, Record]], problems: list[str]
) -> list[tuple[int, Record]]:
    try:
        _encode(nlp, task, numbered)
        return numbered
    except _RECORD_ERRORS as error:
        if middle := len(numbered) // 2:
            halves = numbered[:middle], numbered[middle:]
            return [
                each for half in halves for each in _without_culprits(nlp, task, half, problems)
            ]
        record = numbered[0][1]
        has_place = isinstance(error, InputError) and str(error).startswith(record.file)
        problems.append(str(error if has_place else Problem(record.file, record.line, str(error))))
        return []


def _encode(nlp: Language, task: Task, numbered: list[tuple[int, Record]]) -> tuple[int, bytes]:
    if not numbered:
        return 0, b""
    numbers, records = map(list, zip(*numbered, strict=True))
    sentences = list(map(_sentence, records))
    if task.format == "conllu" and all(sentences):
        return _annotate_treebank(nlp, list(filter(None, sentences)))
    inputs = (
        to_doc([sentence], nlp.vocab, annotated=False)
        if sentence
        else _lines_as_sentences(nlp.make_doc(record.text))
        if task.sentence_per_line
        else record.text
        for record, sentence in zip(records, sentences, strict=True)
    )
    docs = list(nlp.pipe(inputs))
    batch = Batch(docs, records, numbers, sentences, task.sentence_per_line, task.name_files)
    return sum(map(len, docs)), load_format(task.format).encode(batch)


def _annotate_treebank(nlp: Language, sentences: list[Sentence]) -> tuple[int, bytes]:
    """Here no record needs a Doc of its own, and a few large Docs are faster."""
    groups = list(minibatch(sentences, _SENTENCES_PER_DOC))
    docs = list(nlp.pipe(to_doc(group, nlp.vocab, annotated=False) for group in groups))
    return sum(map(len, docs)), "".join(map(write_back, groups, docs, strict=True)).encode()


def _sentence(record: Record) -> Sentence | None:
    if not record.is_conllu:
        return None
    return next(read_sentences(record.text.split("\n"), record.file, record.line))


def _lines_as_sentences(doc: Doc) -> Doc:
    is_space = doc.to_array("IS_SPACE")
    words = np.flatnonzero(is_space == 0)
    breaks = [i for i in np.flatnonzero(is_space).tolist() if "\n" in doc[i].text]
    lines = np.searchsorted(breaks, words)
    starts: Any = np.full(len(doc), -1)
    starts[words[1:][np.diff(lines) > 0]] = starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64)[:, None])
