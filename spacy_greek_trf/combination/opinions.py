"""What a pipeline makes of a sentence: its tree, its doubts about that, and its tags."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import srsly
from spacy.attrs import DEP, HEAD, MORPH, POS, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from ..decoding.rivals import SHARE_STEPS
from ..greek.view import View
from ..pipeline.encoder import EncoderPipe
from ..pipeline.morphologizer import Morphologizer
from ..pipeline.parser import Parser, sentence_starts
from .votes import Parse


class Doubt(NamedTuple):
    """A word's second-best head, or its second-best relation to the head that it has."""

    word: int
    head: int
    relation: str
    share: float  # against the first choice, so at most a half


class Opinion(NamedTuple):
    parse: Parse
    doubts: Sequence[Doubt]
    tags: Sequence[tuple[str, str]]  # UPOS and features


def parser_of(nlp: Language) -> Parser | None:
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, Parser)), None)


def read_opinions(view: View, parser: Parser | None = None) -> list[Opinion]:
    """One for each sentence of parsed Docs.

    parser: the one that has just parsed them, to ask for its doubts.
    """
    strings = view.docs[0].vocab.strings
    table = view.read([HEAD, DEP, POS, MORPH])
    starts = sentence_starts(view)
    places = view.positions.searchsorted(view.positions + table[:, 0].view(np.int64)) - starts
    heads = places.tolist()
    deps, upos, features = ([strings[key] for key in column] for column in table.T[1:].tolist())
    relations = ["root" if dep == "ROOT" else dep for dep in deps]
    tags = list(zip(upos, features, strict=True))
    opinions = [
        Opinion(Parse(heads[start:end], relations[start:end]), [], tags[start:end])
        for start, end in pairwise([*view.starts.tolist(), len(view)])
    ]
    if parser is not None:
        rivals, labels = parser.rivals(view), parser.get_labels()
        sentences = np.arange(len(opinions)).repeat(view.lengths)
        for word, is_label in np.argwhere(rivals[..., 1]).tolist():
            rival, steps = rivals[word, is_label].tolist()
            arc = (heads[word], labels[rival]) if is_label else (rival, relations[word])
            doubt = Doubt(word - int(starts[word]), *arc, steps / SHARE_STEPS)
            opinions[sentences[word]].doubts.append(doubt)  # type: ignore[attr-defined]
    return opinions


def ask(nlp: Language, view: View, *, tags: bool = True, doubts: bool = True) -> list[Opinion]:
    """Has a pipeline parse a copy of the view's words and sentences."""
    opens: Any = np.full(len(view), -1)
    opens[view.starts] = 1
    docs = [
        Doc(nlp.vocab, words=view.words[a:b]).from_array([SENT_START], opens[a:b].view(np.uint64))
        for a, b in pairwise(view.word_bounds)
        if a < b
    ]
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, EncoderPipe | Parser) or (tags and isinstance(pipe, Morphologizer)):
            docs = list(pipe.pipe(docs))
    return read_opinions(View(docs), parser_of(nlp) if doubts else None)


def pack_opinions(opinions: Iterable[Opinion]) -> bytes:
    return srsly.msgpack_dumps(
        [(tuple(parse), list(map(tuple, doubts)), tags) for parse, doubts, tags in opinions]
    )


def unpack_opinions(data: bytes) -> list[Opinion]:
    return [
        Opinion(Parse(*parse), [Doubt(*doubt) for doubt in doubts], list(map(tuple, tags)))
        for parse, doubts, tags in srsly.msgpack_loads(data)
    ]
