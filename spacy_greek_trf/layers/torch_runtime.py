"""Runs and trains a network with torch, on a GPU where there is one."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, Self

import numpy as np
import safetensors.torch
import srsly
import torch
from numpy.typing import NDArray
from thinc.api import PyTorchShim
from torch import Tensor, nn

from ..networks.biaffine import biaffine_parser
from ..networks.classifier import Classifier
from ..networks.easy_first import easy_first_parser
from ..networks.encoder import Encoder
from .batches import Batch, Numbers, batch_similar
from .runtime import Floats, Runtime
from .transitions import TransitionParser

NETWORKS: dict[str, Callable[..., nn.Module]] = {
    "encoder": Encoder,
    "classifier": Classifier,
    "parser": biaffine_parser,
    "easy_first": easy_first_parser,
    "transitions": TransitionParser,
}
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_PIECES_PER_WORD = 3  # over the average, since each batch casts every weight to bf16
_HAS_BF16 = (
    torch.cuda.is_bf16_supported()
    if DEVICE.type == "cuda"
    else torch.cpu._is_avx512_bf16_supported()
)
# cuDNN's attention builds a plan for every new shape, which costs more than it saves.
torch.backends.cuda.enable_cudnn_sdp(False)


def mixed_precision() -> torch.autocast:
    """Enter once for each forward pass: it caches copies of the weights."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=_HAS_BF16)


class TorchRuntime(Runtime, PyTorchShim):
    batch_words = 8192 if DEVICE.type == "cuda" else 512
    trainable = True

    def __init__(self) -> None:
        PyTorchShim.__init__(self, None, device=DEVICE)

    @property
    def module(self) -> nn.Module:
        module: nn.Module = self._model
        return module

    def build(self, kind: str, settings: dict[str, Any]) -> None:
        with DEVICE:
            module: Any = NETWORKS[kind](**settings)
        if self._model is not None:
            module.inherit(self._model)
        self._model = module.eval()
        self.cfg = {"kind": kind, "settings": settings, "ranges": {}}

    def load(self, cfg: dict[str, Any], weights: dict[str, Tensor]) -> None:
        self._model = None
        self.build(cfg["kind"], cfg["settings"])
        self.module.load_state_dict(weights)
        self.cfg = cfg

    def start_training(self) -> nn.Module:
        self.cfg["ranges"] = {}
        return self.module.train()

    def run(self, part: str, *inputs: NDArray[Any]) -> Floats:
        if self.module.training:
            self.module.eval()
        # The heads are cheap, and their close decisions deserve full precision.
        precision = mixed_precision() if part == "" else torch.autocast(DEVICE.type, enabled=False)
        with torch.no_grad(), precision:
            function = attrgetter(part)(self.module) if part else self.module
            output = function(*map(to_tensor, inputs))
        return _to_array(output)

    def batches(
        self, starts: Numbers, lengths: Numbers, pieces: Numbers | None = None
    ) -> Iterator[Batch]:
        budget = self.batch_words * (1 if pieces is None else _PIECES_PER_WORD)
        return batch_similar(starts, lengths, budget, pieces)

    def __call__(self, inputs: Any, is_train: bool) -> tuple[Floats, Callable[[Floats], Any]]:
        """The callback returns the gradient of the first input, if that is real-valued."""
        tensors = list(map(to_tensor, inputs))
        first = tensors[0].requires_grad_(tensors[0].is_floating_point())
        module = self.start_training() if is_train else self.module.eval()
        with mixed_precision():
            output = module(*tensors).float()

        def backprop(gradient: Floats) -> Floats | None:
            output.backward(to_tensor(gradient))
            return None if first.grad is None else _to_array(first.grad)

        return _to_array(output), backprop

    def to_bytes(self) -> bytes:
        if self._model is None:
            return b""
        weights = safetensors.torch.save(self.module.state_dict())
        return srsly.msgpack_dumps({"cfg": self.cfg, "weights": weights})

    def from_bytes(self, data: bytes) -> Self:
        if data:
            state = srsly.msgpack_loads(data)
            self.load(state["cfg"], safetensors.torch.load(state["weights"]))
        return self


def to_tensor(array: NDArray[Any] | Tensor) -> Tensor:
    return torch.as_tensor(array).to(DEVICE, non_blocking=True)


def _to_array(tensor: Tensor) -> Floats:
    return np.asarray(tensor.detach().float().cpu())
