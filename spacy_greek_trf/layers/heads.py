"""Thinc models that put one of our networks on top of any `tok2vec` layer."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.util import registry
from thinc.api import Model

from ..errors import InputError
from ..greek.view import View
from .batches import batch_similar
from .runtime import Floats, RuntimeName, network_layer, runtime_of

Targets = NDArray[np.integer]


@registry.architectures("spacy-greek-trf.Classifier.v1")
def build_classifier(tok2vec: Model, dropout: float = 0.1, runtime: RuntimeName = "torch") -> Model:
    return _head(tok2vec, runtime, "classifier", {"dropout": dropout})


@registry.architectures("spacy-greek-trf.BiaffineParser.v1")
def build_parser(
    tok2vec: Model,
    arc_width: int = 256,
    label_width: int = 96,
    plain: bool = False,
    dropout: float = 0.1,
    runtime: RuntimeName = "torch",
    supertags: bool = False,
) -> Model:
    """
    plain: linear projections and no distance bias, as in the thesis.
    supertags: predict each word's supertag first, and parse with it.
    """
    settings = {"arc_width": arc_width, "label_width": label_width, "dropout": dropout}
    return _head(tok2vec, runtime, "parser", {**settings, "plain": plain, "supertags": supertags})


@registry.architectures("spacy-greek-trf.EasyFirstParser.v1")
def build_easy_first(
    tok2vec: Model, arc_width: int = 256, label_width: int = 96, dropout: float = 0.1
) -> Model:
    settings = {"arc_width": arc_width, "label_width": label_width, "dropout": dropout}
    return _head(tok2vec, "torch", "easy_first", settings)


@registry.architectures("spacy-greek-trf.TransitionParser.v1")
def build_transitions(tok2vec: Model, hidden: int = 128, dropout: float = 0.1) -> Model:
    """For the factory `greek_trf_transition_parser`."""
    return _head(tok2vec, "torch", "transitions", {"hidden": hidden, "dropout": dropout})


def _head(tok2vec: Model, runtime: RuntimeName, kind: str, settings: dict[str, Any]) -> Model:
    network = network_layer(runtime)
    return Model(
        kind,
        _loss,
        layers=[tok2vec, network],
        refs={"tok2vec": tok2vec, "network": network},
        attrs={"settings": settings},
    )


def word_vectors(model: Model, view: View) -> Floats:
    """Returns (words, width)."""
    words = _select_words(model, view, model.get_ref("tok2vec").predict(view.docs))
    # A listener answers with zeros when its encoder has not run.
    if words is None or not words[view.starts].any(axis=1).all():
        raise InputError(
            "this component reads the encoder's vectors, and the Doc has none:"
            " keep 'tok2vec' enabled, and before it in the pipeline (for entities alone,"
            " load with enable=['ner'], not exclude=)"
        )
    return words


def _select_words(model: Model, view: View, vectors: list[Floats]) -> Floats | None:
    arrays = [model.ops.to_numpy(each) for each in vectors if len(each)]
    if sum(map(len, arrays)) != len(view.orths):
        return None
    tokens = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
    return tokens[view.positions] if len(view.spaces) else tokens


def hard_targets(classes: Targets) -> Targets:
    """From (..., category) classes to (..., category, 3) targets with no rivals."""
    return np.stack((classes, np.zeros_like(classes), np.zeros_like(classes)), axis=-1)


def pad_targets(targets: Targets, words: NDArray[np.intp], mask: NDArray[np.bool_]) -> Targets:
    padded = targets[words].astype(np.int64)
    padded[~mask] = (-1, 0, 0)
    return padded


def _loss(
    model: Model, inputs: tuple[View, Targets], is_train: bool
) -> tuple[float, Callable[[float], Any]]:
    """From a view and its (words, category, 3) targets to the loss for each word."""
    view, targets = inputs
    vectors, backprop_vectors = model.get_ref("tok2vec")(view.docs, is_train)
    words = _select_words(model, view, vectors)
    assert words is not None
    total, callbacks = 0.0, []
    for batch in batch_similar(view.starts, view.lengths, runtime_of(model).batch_words):
        arrays = (words[batch.words], batch.mask, pad_targets(targets, batch.words, batch.mask))
        loss, callback = model.get_ref("network")(arrays, is_train)
        total += float(loss)
        callbacks.append((batch, callback))

    def backprop(weight: float) -> Any:
        gradient = np.zeros((len(view.orths), words.shape[1]), np.float32)
        for batch, callback in callbacks:
            padded = callback(np.array(weight / len(view), np.float32))
            gradient[view.positions[batch.words[batch.mask]]] = padded[batch.mask]
        bounds = pairwise(view.bounds.tolist())
        return backprop_vectors([model.ops.asarray(gradient[start:end]) for start, end in bounds])  # type: ignore[arg-type]

    return total / len(view), backprop
