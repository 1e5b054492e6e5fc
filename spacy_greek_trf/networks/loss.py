"""Cross-entropy against hard or soft targets, some of them missing."""

import torch
from torch import Tensor

from ..decoding.rivals import SHARE_STEPS

# Low enough to have no probability, and finite, so that a loss weight of zero cancels it.
IMPOSSIBLE = -1e4
UNLIKELY = -4.0  # where the score of a label that is added to a trained network starts


def cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    """
    scores: (..., classes).
    targets: (..., 3): the class or -1, a rival class, and the rival's share in SHARE_STEPS.
    Returns the sum.
    """
    chosen = scores.float().log_softmax(-1).gather(-1, targets[..., :2].clamp(min=0))
    losses = -torch.lerp(chosen[..., 0], chosen[..., 1], targets[..., 2] / SHARE_STEPS)
    return (losses * (targets[..., 0] >= 0)).sum()


def as_targets(classes: Tensor) -> Tensor:
    """From (...) classes to (..., 3) targets with no rivals."""
    return torch.nn.functional.pad(classes[..., None], (0, 2))
