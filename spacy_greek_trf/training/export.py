"""Turns a trained pipeline into its int8 form for ONNX Runtime, and back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from spacy.vocab import Vocab
from thinc.api import Config, Model
from torch import Tensor, nn

from ..combination.factories import is_combination
from ..corpus.models import DEFAULT_MODEL
from ..errors import InputError
from ..greek.view import View
from ..layers.heads import word_vectors
from ..layers.onnx_runtime import OnnxRuntime
from ..layers.runtime import Runtime, RuntimeName
from ..layers.torch_runtime import TorchRuntime
from ..networks.int8 import Ranges
from ..pipeline.lemmatizer import Lemmatizer
from .docbins import bare_words, read_docs
from .graphs import can_export, export_graphs, restore_weights

_CALIBRATION_WORDS = 8000
_ARCHITECTURES = {
    f"spacy-greek-trf.{name}.v1" for name in ("Encoder", "Classifier", "BiaffineParser")
}


def calibration_docs(corpora: Iterable[Path], vocab: Vocab) -> Iterator[Doc]:
    """About as many words from each corpus, drawn from all through it."""
    for path in corpora:
        docs = read_docs(path, vocab)
        yield from map(bare_words, docs[:: max(1, sum(map(len, docs)) // _CALIBRATION_WORDS)])


def export(nlp: Language, calibration: Iterable[Doc], name: str | None = None) -> Language:
    """
    calibration: unlabelled Docs, for the networks that were trained since their last export.
    name: of the result, if not that of `nlp`.
    """
    name = nlp.meta["name"] if name is None else name
    _check_name(name, str(nlp.lang))
    trained = [(layer, runtime) for layer, runtime in _networks(nlp) if runtime.trainable]
    if not trained:
        raise InputError("the pipeline has no torch network of ours: it may be exported already")
    if is_combination(nlp) or not all(can_export(runtime.cfg) for _, runtime in trained):
        raise InputError(
            "a combination has no int8 form, and nor have analyser features, supertags, easy-first"
            " or transition-based parsers: use this pipeline as it is, or as a teacher"
        )
    _calibrate(nlp, [runtime for _, runtime in trained if not runtime.cfg["ranges"]], calibration)
    runtimes: list[tuple[Model, Runtime]] = []
    for layer, runtime in trained:
        exported = OnnxRuntime()
        exported.load(runtime.cfg, export_graphs(runtime.module, runtime.cfg))
        runtimes.append((layer, exported))
    return _copy_with(nlp, runtimes, "onnx", name)


def restore(nlp: Language) -> Language:
    networks = list(_networks(nlp))
    if not networks:
        raise InputError("the pipeline has no network of ours: give one such as el_greek_trf")
    runtimes: list[tuple[Model, Runtime]] = []
    for layer, runtime in networks:
        if not runtime.trainable:
            restored = TorchRuntime()
            restored.load(runtime.cfg, restore_weights(runtime.graphs, runtime.cfg))
            runtimes.append((layer, restored))
    # Under its old name, a package of it would replace the original.
    return _copy_with(nlp, runtimes, "torch", "restored")


def _check_name(name: str, lang: str) -> None:
    """`spacy package` makes a distribution of this name, after the language's code."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name):
        raise InputError(
            f"{name!r} cannot name a package: give --name Latin letters, digits and underscores"
        )
    if DEFAULT_MODEL in (name.lower(), f"{lang}_{name.lower()}"):
        raise InputError(
            f"a package of a pipeline named {name} would overwrite el-greek-trf itself:"
            " give it a name of your own with --name"
        )


def _networks(nlp: Language) -> Iterator[tuple[Model, Any]]:
    for _, component in nlp.components:
        model = getattr(component, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            if layer.shims and isinstance(layer.shims[0], Runtime):
                yield layer, layer.shims[0]


def _calibrate(nlp: Language, runtimes: list[TorchRuntime], docs: Iterable[Doc]) -> None:
    def widen(ranges: Ranges, name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        low, high = ranges.get(name, (0.0, 0.0))
        ranges[name] = [min(low, inputs[0].min().item()), max(high, inputs[0].max().item())]

    if not runtimes:
        return
    with ExitStack() as hooks:
        for runtime in runtimes:
            for name, module in runtime.module.named_modules():
                if isinstance(module, nn.Linear):
                    hook = partial(widen, runtime.cfg["ranges"], name)
                    hooks.enter_context(module.register_forward_pre_hook(hook))
        for doc in docs:
            for _, component in nlp.pipeline:
                doc = component(doc)
                # It asks its network only about words that its lexicon leaves open.
                if isinstance(component, Lemmatizer) and len(view := View([doc])):
                    component.classify(word_vectors(component.model, view))
    if not all(runtime.cfg["ranges"] for runtime in runtimes):
        raise InputError(
            "a trained network needs text to calibrate on: give a corpus with --calibrate"
        )


def _copy_with(
    nlp: Language, runtimes: list[tuple[Model, Runtime]], kind: RuntimeName, name: str
) -> Language:
    """A copy of the pipeline in which those layers have those runtimes."""

    def rewrite(section: Any) -> Any:
        if not isinstance(section, dict):
            return section
        section = {key: rewrite(value) for key, value in section.items()}
        if section.get("@architectures") in _ARCHITECTURES:
            section["runtime"] = kind
        return section

    with ExitStack() as undo:
        for layer, runtime in runtimes:
            undo.callback(layer.shims.__setitem__, 0, layer.shims[0])
            layer.shims[0] = runtime
        data = nlp.to_bytes()
    copy = load_model_from_config(Config(rewrite(nlp.config))).from_bytes(data)
    copy.meta["name"] = name
    return copy
