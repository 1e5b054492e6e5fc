"""The biaffine parser: a labelled tree for each sentence."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.vocab import Vocab
from thinc.api import Model

from ..decoding.rivals import find_rivals
from ..decoding.trees import decode_trees
from ..greek.view import View
from ..layers.batches import Batch, Numbers
from ..layers.heads import Targets, word_vectors
from ..layers.runtime import Floats
from .head import Head, Scorer, label_hashes, label_numbers, new_labels
from .limits import refuse_long_sentences

_ROOT, _UNSPECIFIED = np.array([get_string_id("ROOT"), get_string_id("dep")], np.uint64)


class Parser(Head):
    """A word's classes are the place of its head in the sentence, and its label.

    The root is its own head. Its label follows from that, and is not one of the classes.
    """

    annotation = "DEP"

    def __init__(self, vocab: Vocab, model: Model, name: str, scorer: Scorer | None) -> None:
        super().__init__(vocab, model, name, scorer)
        self.set_labels([])

    @property
    def labels(self) -> tuple[str, ...]:
        return ("ROOT", *self._relations) if self._relations else ()

    def learn_labels(self, view: View) -> None:
        known = [*self._relations, "ROOT", "root"]
        self.set_labels(self._relations + new_labels(view, DEP, known))

    def get_labels(self) -> Any:
        return self._relations

    def set_labels(self, labels: Any) -> None:
        self._relations: list[str] = list(labels)
        self._hashes = label_hashes(self.vocab, labels)
        label_hashes(self.vocab, ["ROOT", "dep"])  # `write_trees` counts on their strings

    def output_settings(self) -> dict[str, Any]:
        return {"labels": len(self._relations)}

    def targets(self, view: View) -> Targets:
        offsets, relations = view.read([HEAD, DEP]).T
        word_of = np.full(len(view.orths), -1)
        word_of[view.positions] = np.arange(len(view))
        heads = word_of[view.positions + offsets.astype(np.int64)] - sentence_starts(view)
        known = (relations != 0) & (heads >= 0) & (heads < np.repeat(view.lengths, view.lengths))
        classes = np.column_stack((heads, label_numbers(relations, self._hashes)))
        return np.where(known[:, None], classes, -1).astype(np.int16)

    def decode(self, view: View, words: Floats) -> tuple[Numbers, Numbers]:
        """Returns each word's head, as a word of the view, and its label."""
        refuse_long_sentences(view)
        words = self._with_supertags(words)
        heads = sentence_starts(view) + self._reduce_arcs(
            view,
            words,
            lambda scores, batch: self.choose_heads(scores, view.lengths[batch.sentences]),
        )
        return heads, self._reduce_labels(words, heads, lambda scores, _: scores.argmax(axis=1))

    def choose_heads(self, scores: Floats, lengths: Numbers) -> Numbers:
        return decode_trees(scores, lengths)

    def rivals(self, view: View) -> Targets:
        words = self._with_supertags(word_vectors(self.model, view))
        heads, labels = self.targets(view).T
        arc_rivals = self._reduce_arcs(
            view, words, lambda scores, batch: find_rivals(scores, heads[batch.words])
        )
        label_rivals = self._reduce_labels(
            words,
            sentence_starts(view) + heads.clip(0),
            lambda scores, rows: find_rivals(scores, labels[rows]),
        )
        return np.stack((arc_rivals, label_rivals), axis=1)

    def _with_supertags(self, words: Floats) -> Floats:
        runtime = self.runtime
        if not runtime.cfg["settings"].get("supertags"):
            return words
        return runtime.map_rows(lambda rows: runtime.run("supertags", words[rows]), len(words))

    def _reduce_arcs(
        self, view: View, words: Floats, reduce: Callable[[Floats, Batch], NDArray[Any]]
    ) -> NDArray[Any]:
        """Scores the arcs batch by batch, and returns what `reduce` makes of each word's."""
        runtime = self.runtime

        def work(batch: Batch) -> tuple[Numbers, NDArray[Any]]:
            scores = runtime.run("arcs", words[batch.words], batch.mask)
            return batch.words[batch.mask], reduce(scores, batch)[batch.mask]

        done = runtime.map(work, runtime.batches(view.starts, view.lengths), len(view))
        numbers, values = map(np.concatenate, zip(*done, strict=True))
        in_order = np.empty_like(values)
        in_order[numbers] = values
        return in_order

    def _reduce_labels(
        self, words: Floats, heads: Numbers, reduce: Callable[[Floats, slice], NDArray[Any]]
    ) -> NDArray[Any]:
        runtime = self.runtime
        return runtime.map_rows(
            lambda rows: reduce(runtime.run("labels", words[rows], words[heads[rows]]), rows),
            len(words),
        )

    def write(self, view: View, decoded: tuple[Numbers, Numbers] | None) -> None:
        write_trees(view, decoded and (decoded[0], self._hashes[decoded[1]]), self.vocab)


def write_trees(view: View, arcs: tuple[Numbers, NDArray[np.uint64]] | None, vocab: Vocab) -> None:
    """arcs: each word's head, as a word of the view, and its label's hash. None for no words."""
    tokens = np.arange(len(view.orths))
    heads = tokens.copy()
    relations = np.full(len(tokens), _UNSPECIFIED)
    sentences = view.token_sentences.copy()
    if len(view.spaces):
        heads[view.spaces] = view.hosts()
        sentences[view.spaces] = sentences[heads[view.spaces]]
    if arcs is not None:
        heads[view.positions] = view.positions[arcs[0]]
        relations[view.positions] = arcs[1]
    relations[heads == tokens] = _ROOT
    table = np.array(((heads - tokens).view(np.uint64), relations)).T
    view.write_tokens([HEAD, DEP], table, vocab)
    # spaCy has just guessed the sentences from the trees, and errs on non-projective ones.
    opens = np.ones((len(tokens), 1), np.int64)
    opens[1:][sentences[1:] == sentences[:-1]] = -1
    view.write_tokens([SENT_START], opens.view(np.uint64))


def sentence_starts(view: View) -> Numbers:
    """For each word, the first word of its sentence."""
    return np.repeat(view.starts, view.lengths)


@Language.factory(
    "greek_trf_parser",
    assigns=["token.head", "token.dep", "token.is_sent_start", "doc.sents"],
    default_config={"scorer": {"@scorers": "spacy.parser_scorer.v1"}},
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.5, "dep_las_per_type": None},
)
def make_parser(nlp: Language, name: str, model: Model, scorer: Scorer | None) -> Parser:
    return Parser(nlp.vocab, model, name, scorer)
