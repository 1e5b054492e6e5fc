"""The component that has other pipelines parse too, and writes the tree that they agree on."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import numpy as np
import spacy
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from spacy.vocab import Vocab
from thinc.api import Config

from ..errors import InputError
from ..greek.view import View
from ..pipeline.head import label_hashes
from ..pipeline.parser import sentence_starts, write_trees
from ..pipeline.streaming import stream
from ..storage import pack, unpack
from .candidates import blend_opinions
from .opinions import ask, parser_of, read_opinions
from .ranker import Ranker, make_contest
from .votes import Parse

_STATE = "state"
_in_zone = threading.Lock()  # leaving a zone frees the words of every thread


def write_parses(view: View, trees: Sequence[Parse], vocab: Vocab) -> None:
    heads = np.concatenate([tree.heads for tree in trees]) + sentence_starts(view)
    relations = label_hashes(vocab, (relation for tree in trees for relation in tree.relations))
    write_trees(view, (heads, relations), vocab)


class Combiner(Pipe):
    """It follows the pipeline's own parser, whose tree has the first vote.

    members: the other voters, by name.
    ranker: chooses among the candidates. Without one, the blend stands.
    """

    def __init__(self, nlp: Language, name: str) -> None:
        self.name = name
        self.members: dict[str, Language] = {}
        self.ranker: Ranker | None = None
        self._nlp = nlp

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return stream(self, docs, batch_size)

    def predict(self, docs: Iterable[Doc]) -> tuple[View, Any]:
        parser = parser_of(self._nlp)
        view = View([doc for doc in docs if len(doc) and doc.has_annotation("DEP")])
        if parser is None or not len(view):
            return view, None
        opinions = [read_opinions(view, parser if self.ranker else None)]
        for member in self.members.values():
            # A member's vocabulary would otherwise grow, beyond the reach of the user's own zone.
            with _in_zone, member.memory_zone():
                opinions.append(ask(member, view, tags=False, doubts=bool(self.ranker)))
        sentences = zip(*opinions, strict=True)
        if self.ranker is None:
            return view, list(map(blend_opinions, sentences))
        contests = [make_contest(voices, self.ranker.counts) for voices in sentences]
        return view, self.ranker.choose(contests)

    def set_annotations(self, docs: Iterable[Doc], prediction: tuple[View, Any]) -> None:
        view, trees = prediction
        if trees is not None:
            write_parses(view, trees, self._nlp.vocab)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        for number, member in enumerate(self.members.values(), 1):
            member.to_disk(Path(path, str(number)))
        Path(path, _STATE).write_bytes(self._pack(dict.fromkeys(self.members)))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, _STATE)
        if not file.is_file():
            raise InputError(f"{file} is missing: build or save the pipeline again")
        names = enumerate(self._unpack(file.read_bytes(), str(file)), 1)
        self.members = {name: spacy.load(Path(path, str(number))) for number, name in names}
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        members = self.members.items()
        return self._pack({name: (nlp.config.to_str(), nlp.to_bytes()) for name, nlp in members})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.members = {
            name: load_model_from_config(Config().from_str(config)).from_bytes(weights)
            for name, (config, weights) in self._unpack(data, "the saved combiner").items()
        }
        return self

    def _pack(self, members: dict[str, Any]) -> bytes:
        return pack({"members": members, "ranker": self.ranker and asdict(self.ranker)})

    def _unpack(self, data: bytes, source: str) -> dict[str, Any]:
        """Sets the ranker, and returns what is stored of the members."""
        state = unpack(data, source)
        self.ranker = state["ranker"] and Ranker(**state["ranker"])
        members: dict[str, Any] = state["members"]
        return members
