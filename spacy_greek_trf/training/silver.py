"""A teacher labels raw text, in shards that a student trains on."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..corpus.models import fingerprint_model, load_pipeline
from ..corpus.shards import fingerprint_files, run_shards
from ..errors import InputError
from ..pipeline.lemmatizer import SILVER
from .docbins import read_docs
from .everyday.silver import mend, variants
from .sentences import heads_of, record_rivals
from .texts import read_text_lines

SHARD_CHARACTERS = 150_000
_SHARD_DOCS = 100  # of ten sentences each, as `convert` makes them
_KEPT_ATTRS = ["ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE"]
_ATTRS = ["ORTH", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]


def label(
    teacher: str, files: Sequence[Path], folder: Path, *, jobs: int, words: int = 0
) -> Iterator[Path]:
    """Yields each shard when it is done.

    files: text with a paragraph on each line, or DocBins, which keep their tokens, sentences and
        entities. A file's shards are linked from `folder/NAME/`, so that a recipe can give each
        genre its own weight.
    words: if not 0, about how many words to take of each text, from all through it.
    """
    shards = [
        (file.name.partition(".")[0], shard) for file in files for shard in _shards(file, words)
    ]
    if not shards:
        raise InputError("found no text to label: give .txt files with a paragraph on each line")
    done = run_shards(
        (shard for _, shard in shards),
        partial(_label_shard, teacher),
        folder / "shards",
        fingerprint={
            "teacher": fingerprint_model(teacher),
            "texts": fingerprint_files(files),
            "--words": words,
        },
        jobs=jobs,
    )
    for number, (path, (name, _)) in enumerate(zip(done, shards, strict=True)):
        if not number:
            # Links outlive a deleted folder of shards, and would bring its labels into training.
            for stale in folder.glob(f"*/{'[0-9]' * len(path.stem)}.spacy"):
                stale.unlink()
        link = folder / name / f"{path.stem}.spacy"
        link.parent.mkdir(exist_ok=True)
        link.hardlink_to(path)
        yield link


def _shards(file: Path, words: int) -> Iterator[str | bytes]:
    if file.suffix != ".spacy":
        return _gather(_sample(read_text_lines(file), words))
    groups = minibatch(read_docs(file, Vocab()), _SHARD_DOCS)
    return (DocBin(_KEPT_ATTRS, docs=docs).to_bytes() for docs in groups)


def _sample(lines: list[str], words: int) -> list[str]:
    total = sum(line.count(" ") + 1 for line in lines)
    if not 0 < words < total:
        return lines
    return [line for i, line in enumerate(lines) if i * words % total < words]


def _gather(lines: Iterable[str]) -> Iterator[str]:
    paragraphs: list[str] = []
    size = 0
    for line in lines:
        paragraphs.append(line)
        size += len(line)
        if size >= SHARD_CHARACTERS:
            yield "\n\n".join(paragraphs)
            paragraphs, size = [], 0
    if paragraphs:
        yield "\n\n".join(paragraphs)


def _label_shard(teacher: str, shard: str | bytes) -> bytes:
    nlp = load_pipeline(teacher)
    if isinstance(shard, str):
        doc = nlp.make_doc(shard)
    else:
        doc = Doc.from_docs(list(DocBin().from_bytes(shard).get_docs(nlp.vocab)))
    settled = ["ner"] if doc.has_annotation("ENT_IOB") else []
    doc = nlp(doc, disable=settled)
    docs = [doc]
    if nlp.lang == "el":
        mend(doc)
        docs += variants(doc, random.Random(doc.text))
    record_rivals(doc, {name: head for name, head in heads_of(nlp).items() if name not in settled})
    for each in docs:
        each.user_data[SILVER] = True
    return DocBin(_ATTRS, store_user_data=True, docs=docs).to_bytes()
