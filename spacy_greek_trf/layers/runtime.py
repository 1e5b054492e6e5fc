"""What a component needs of a network, whether torch or ONNX Runtime runs it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, Shim

from ..errors import InputError
from ..extras import needs_extra
from .batches import Batch, Numbers

RuntimeName = Literal["torch", "onnx"]
Floats = NDArray[np.float32]


class Runtime(Shim):
    """Holds one network.

    cfg["kind"] and cfg["settings"] say how to build it. cfg["ranges"] has the input range of each
    linear layer, from when it is calibrated for int8 until it is trained again.
    """

    batch_words: int
    trainable: bool

    def build(self, kind: str, settings: dict[str, Any]) -> None:
        """Makes the network. One that is already there passes its weights on."""
        raise NotImplementedError

    def run(self, part: str, *inputs: NDArray[Any]) -> Floats:
        """Calls a submodule or method of the network, or for "" the whole of it."""
        raise NotImplementedError

    def batches(
        self, starts: Numbers, lengths: Numbers, pieces: Numbers | None = None
    ) -> Iterator[Batch]:
        """pieces: how many each sentence has or is padded to, for a network that reads them."""
        raise NotImplementedError

    def map[T, R](self, work: Callable[[T], R], items: Iterable[T], words: int) -> list[R]:
        """Does `work` on each item, side by side where `words`, their total size, repays it."""
        return [work(item) for item in items]

    def map_rows(self, work: Callable[[slice], NDArray[Any]], words: int) -> NDArray[Any]:
        """Does `work` on one slice of the words after another, and joins the results."""
        rows = [slice(i, i + self.batch_words) for i in range(0, words, self.batch_words)]
        return np.concatenate(self.map(work, rows, words))


def refuse_training(component: str = "this component") -> NoReturn:
    raise InputError(
        f"{component} is int8 and cannot be trained: freeze or disable it, or get a trainable"
        " pipeline with `el-greek-trf restore`"
    )


def require_torch() -> None:
    with needs_extra("train"):
        import torch  # noqa: F401


def network_layer(runtime: RuntimeName) -> Model:
    """A Thinc layer from a tuple of arrays to the network's output."""
    if runtime == "onnx":
        from .onnx_runtime import OnnxRuntime

        return Model("network", _forward, shims=[OnnxRuntime()])
    require_torch()
    from .torch_runtime import TorchRuntime

    return Model("network", _forward, shims=[TorchRuntime()])


def runtime_of(model: Model) -> Runtime:
    # Not by its ref, which the copy that `replace_listeners` makes has lost.
    runtime = model.layers[-1].shims[0]
    assert isinstance(runtime, Runtime)
    return runtime


def _forward(model: Model, inputs: tuple[Any, ...], is_train: bool) -> tuple[Any, Callable]:
    return model.shims[0](inputs, is_train)
