"""Supertags after Ouchi et al. (2014), predicted for each word and handed on to the parser."""

import torch
from torch import Tensor, nn

from .loss import as_targets, cross_entropy

_SHAPES = 8  # the side of the head, and whether there are dependents on the left and on the right


def find_supertags(heads: Tensor, labels: Tensor) -> Tensor:
    """
    heads, labels: (sentences, length). A root is its own head, with label -1; a missing head is -1.
    Returns (sentences, length) classes, -1 where the head is missing.
    """
    steps, known = torch.arange(heads.shape[1], device=heads.device), heads >= 0
    left, right = (
        torch.zeros_like(heads).scatter_add_(1, heads.clamp(min=0), (side & known).long()) > 0
        for side in (steps < heads, steps > heads)
    )
    return torch.where(known, (labels + 1) * _SHAPES + 4 * (heads > steps) + 2 * left + right, -1)


class Supertagger(nn.Module):
    """The parser gets each supertag's vector by its probability, so a doubtful one counts less."""

    def __init__(self, *, width: int, labels: int) -> None:
        super().__init__()
        self.classes = nn.Linear(width, (labels + 1) * _SHAPES)
        self.vectors = nn.Parameter(0.3 * torch.randn(self.classes.out_features, width))

    def forward(self, words: Tensor) -> Tensor:
        """words: (..., width). Returns them with their supertags added."""
        return words + self.classes(words).softmax(-1) @ self.vectors

    def loss(self, words: Tensor, heads: Tensor, labels: Tensor) -> Tensor:
        """words: (sentences, length, width). heads, labels: (sentences, length)."""
        return cross_entropy(self.classes(words), as_targets(find_supertags(heads, labels)))
