"""Torch's fused AdamW for `spacy train`, with one rate for the encoder and one for the heads."""

from typing import Any

import torch
from thinc.api import Optimizer
from torch.optim.adamw import adamw

# Thinc tells an optimizer only a parameter's name. These begin those of our heads' networks.
_HEADS = ("arcs.", "labels.", "classes.", "supertags.", "weights.")


class AdamW(Optimizer):
    """Both rates rise for the first `warmup` share of `steps`, then fall to zero.

    head_rate: None for the encoder's rate.
    steps: 0 for constant rates.
    grad_clip: the largest norm of each parameter's gradient, as in Thinc's own optimizers.
    """

    def __init__(
        self,
        learn_rate: float,
        head_rate: float | None = None,
        steps: int = 0,
        warmup: float = 0.1,
        weight_decay: float = 0.01,
        grad_clip: float = 1.0,
    ) -> None:
        super().__init__(learn_rate, L2=weight_decay, grad_clip=grad_clip, use_averages=False)
        self.head_rate = learn_rate if head_rate is None else head_rate
        self.steps, self.warmup = steps, warmup
        self.step = 0
        self._states: dict[tuple[int, str], list[torch.Tensor]] = {}

    def step_schedules(self) -> None:
        self.step += 1

    def rate(self, name: str) -> float:
        peak = self.head_rate if name.startswith(_HEADS) else self.learn_rate
        if not self.steps:
            return peak
        rising = (self.step + 1) / max(self.warmup * self.steps, 1)
        falling = (self.steps - self.step) / max((1 - self.warmup) * self.steps, 1)
        return peak * max(min(rising, falling, 1), 0)

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        # The tensors share the arrays' memory, on either device.
        parameter, grad = torch.from_dlpack(weights), torch.from_dlpack(gradient)
        if key not in self._states:
            moments = torch.zeros_like(parameter), torch.zeros_like(parameter)
            self._states[key] = [*moments, parameter.new_zeros(())]
        mean, square, count = self._states[key]
        excess = (grad.norm() / self.grad_clip).clamp(min=1) if self.grad_clip else None
        adamw(
            [parameter],
            [grad],
            [mean],
            [square],
            [],
            [count],
            fused=True,
            grad_scale=excess,
            amsgrad=False,
            beta1=self.b1,
            beta2=self.b2,
            lr=lr_scale * self.rate(key[1]),
            weight_decay=self.L2,
            eps=self.eps,
            maximize=False,
        )
        grad.zero_()
        return weights, gradient
