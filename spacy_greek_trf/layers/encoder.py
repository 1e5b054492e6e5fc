"""Our `tok2vec` layer: a vector for each token, from the encoder run on each sentence."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, deserialize_attr, serialize_attr

from ..errors import InputError
from ..greek.noise import lower, unaccented, upper
from ..greek.view import View
from .analyses import read_analyses
from .batches import Batch, Numbers
from .runtime import Floats, RuntimeName, network_layer, runtime_of
from .vocabulary import SLOTS, Vocabulary, common_spellings

WINDOW = 256  # words; a longer sentence is read in overlapping windows
_MARGIN = 32  # words at a window's inner edges that are there as context alone
_PIECE_STEP = 16


class Windows(NamedTuple):
    starts: Numbers
    lengths: Numbers
    owners: Numbers  # for each word, the window that gives its vector


def find_windows(view: View) -> Windows:
    if view.lengths.max() <= WINDOW:
        owners = np.repeat(np.arange(len(view.lengths)), view.lengths)
        return Windows(view.starts, view.lengths, owners)
    spans = []
    for start, length in zip(view.starts.tolist(), view.lengths.tolist(), strict=True):
        end = start + length
        stride = length if length <= WINDOW else WINDOW - 2 * _MARGIN
        for own in range(start, end, stride):
            first, own_end = max(start, own - _MARGIN), min(end, own + stride)
            spans.append((first, min(end, own_end + _MARGIN) - first, own_end - own))
    starts, lengths, owned = np.array(spans).T
    return Windows(starts, lengths, np.repeat(np.arange(len(spans)), owned))


@registry.architectures("spacy-greek-trf.Encoder.v1")
def build_encoder(
    source: str,
    width: int,
    depth: int,
    pool_after: int,
    heads: int,
    hidden: int,
    activation: str = "gelu",
    spellings: int = 0,
    dropout: float = 0.1,
    runtime: RuntimeName = "torch",
    lexicon: str | None = None,
) -> Model[list[Doc], list[Floats]]:
    """
    source: the folder of a pretrained model, read only to initialise.
    spellings: how many spellings may get a vector of their own.
    lexicon: a file of forms with their possible analyses, read only to initialise.
    """
    if not 0 <= pool_after <= depth:
        raise InputError(f"pool_after is {pool_after}: it must be from 0 to the depth, {depth}")
    network = network_layer(runtime)
    shape = {"width": width, "depth": depth, "pool_after": pool_after, "heads": heads}
    settings = {**shape, "hidden": hidden, "activation": activation, "dropout": dropout}
    plan = {"source": source, "spellings": spellings, "lexicon": lexicon, "settings": settings}
    return Model(
        "encoder",
        _forward,
        init=_initialize,
        layers=[network],
        refs={"network": network},
        dims={"nO": width},
        attrs={"plan": plan, "vocabulary": VocabularySlot()},
    )


class VocabularySlot:
    """Gives Thinc a type to pick the serialiser by, before there is a vocabulary."""

    def __init__(self, value: Vocabulary | None = None) -> None:
        self.value = value


@serialize_attr.register(VocabularySlot)
def _save_vocabulary(_: Any, slot: VocabularySlot, name: str, model: Model) -> bytes:
    return srsly.msgpack_dumps(slot.value and slot.value.state)


@deserialize_attr.register(VocabularySlot)
def _load_vocabulary(_: Any, data: bytes, name: str, model: Model) -> VocabularySlot:
    state = srsly.msgpack_loads(data)
    return VocabularySlot(state and Vocabulary(*state))


def vocabulary_of(model: Model) -> Vocabulary:
    vocabulary: Vocabulary | None = model.attrs["vocabulary"].value
    if vocabulary is None:
        raise InputError("the encoder has no weights yet: initialise or load the pipeline first")
    return vocabulary


def _initialize(model: Model, X: Sequence[Doc] | None = None, Y: Any = None) -> None:
    """An encoder that has weights keeps them."""
    runtime: Any = runtime_of(model)
    if runtime.cfg:
        return
    from ..networks.pretrained import load_pretrained, read_config

    plan = model.attrs["plan"]
    source = Path(plan["source"])
    if not source.is_dir():
        raise InputError(f"there is no encoder in {source}: make it with `el-greek-trf prune`")
    spellings = []
    if plan["spellings"]:
        words = Counter(View(X or []).words)
        for word, count in words.most_common(len(words) // 10):
            words.update({noise(word): count // 20 for noise in (upper, lower, unaccented)})
        spellings = common_spellings(words, plan["spellings"])
    tokenizer = (source / "tokenizer.json").read_text(encoding="utf-8")
    lexicon = read_analyses(Path(plan["lexicon"])) if plan.get("lexicon") else None
    vocabulary = Vocabulary(tokenizer, spellings, lexicon)
    model.attrs["vocabulary"] = VocabularySlot(vocabulary)
    config = read_config(source)
    sizes = {"pieces": config["vocab_size"], "positions": config["positions"], "slots": SLOTS}
    if vocabulary.analyses:
        sizes["analyses"] = vocabulary.analyses.size
    rows = len(spellings) + 1 if spellings else 0
    runtime.build("encoder", {**plan["settings"], **sizes, "spellings": rows})
    load_pretrained(runtime.module, source)


def _forward(
    model: Model, docs: Sequence[Doc], is_train: bool
) -> tuple[list[Floats], Callable[[list[Floats]], list[Doc]]]:
    view = View(docs)
    vectors = np.zeros((len(view.orths), model.get_dim("nO")), np.float32)
    callbacks = _encode(model, view, vectors, is_train) if len(view) else []

    def backprop(gradients: list[Floats]) -> list[Doc]:
        gradient = np.concatenate([model.ops.to_numpy(each) for each in gradients])
        for callback in callbacks:
            callback(gradient)
        return []

    # Copies, so that keeping one Doc does not keep the vectors of its whole batch.
    parts = [vectors[start:end] for start, end in pairwise(view.bounds.tolist())]
    parts = [part.copy() for part in parts] if len(parts) > 1 else parts
    return [model.ops.asarray(part) for part in parts], backprop  # type: ignore[arg-type, misc]


def _encode(model: Model, view: View, vectors: Floats, is_train: bool) -> list[Any]:
    """Fills in the words' vectors. In training, returns a callback for each batch."""
    runtime, vocabulary = runtime_of(model), vocabulary_of(model)
    rows = vocabulary.encode(view.words)
    windows = find_windows(view)
    widths = None
    if runtime.cfg["settings"]["pool_after"]:
        before = np.concatenate(([0], rows[:, 0].cumsum()))
        widths = before[windows.starts + windows.lengths] - before[windows.starts] + 2
        if not runtime.trainable:
            # Attention over pieces needs padding that depends on the sentence alone. Most sentences
            # of one length get the same, so that they share a batch.
            usual = 2 * windows.lengths + 4
            widths = usual + -(-(widths - usual).clip(0) // _PIECE_STEP) * _PIECE_STEP

    def encode(batch: Batch) -> Callable[[Floats], None] | None:
        width = 0 if widths is None else widths[batch.sentences].max()
        inputs = vocabulary.arrange(rows, batch, width)
        own = batch.mask & (windows.owners[batch.words] == batch.sentences[:, None])
        tokens = view.positions[batch.words[own]]
        if not is_train:
            vectors[tokens] = runtime.run("", *inputs)[own]
            return None
        output, backprop_network = model.layers[-1].begin_update(inputs)
        vectors[tokens] = output[own]

        def backprop(gradient: Floats) -> None:
            padded = np.zeros_like(output)
            padded[own] = gradient[tokens]
            backprop_network(padded)

        return backprop

    return runtime.map(encode, runtime.batches(windows.starts, windows.lengths, widths), len(view))
