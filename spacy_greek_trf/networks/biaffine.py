"""The biaffine parser: a score for every arc, then a score for every label of the chosen arcs."""

from typing import Any

import torch
from torch import Tensor, nn

from .distance import DistanceBias
from .dropout import Dropout
from .loss import IMPOSSIBLE, UNLIKELY, cross_entropy
from .supertags import Supertagger


class ArcScorer(nn.Module):
    """Scores every word of a sentence as the head of every other: hᵀ W d + hᵀ b."""

    def __init__(self, *, width: int, arc_width: int, plain: bool) -> None:
        super().__init__()
        self.dependent = nn.Linear(width, arc_width)
        self.head = nn.Linear(width, arc_width)
        self.activation = nn.Identity() if plain else nn.ReLU()
        self.bilinear = nn.Linear(arc_width, arc_width)  # W, with b as its bias
        self.root = nn.Parameter(torch.randn(arc_width))
        self.distance = None if plain else DistanceBias(1)
        self.scale = arc_width**-0.5

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """
        words: (sentences, length, width).
        mask: (sentences, length), true for real words.
        Returns (sentences, dependent, head) scores, with those for the root on the diagonal.
        """
        dependents = self.bilinear(self.activation(self.dependent(words)))
        heads = self.activation(self.head(words))
        steps = torch.arange(mask.shape[1], device=mask.device)
        scores = self.scale * torch.where(
            steps[:, None] == steps[None, :],
            (dependents * self.root).sum(-1, keepdim=True),
            dependents @ heads.transpose(1, 2),
        )
        if self.distance is not None:
            scores = scores + self.distance(mask.shape[1])
        return torch.where(mask[:, None, :], scores, IMPOSSIBLE)

    def loss(self, words: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        """targets: (sentences, length, 3)."""
        return cross_entropy(self(words, mask), targets)


class LabelScorer(nn.Module):
    """Scores each label k of an arc: hᵀ Uₖ d + wₖᵀ (h ⊕ d) + bₖ."""

    def __init__(self, *, width: int, label_width: int, labels: int, plain: bool) -> None:
        super().__init__()
        self.dependent = nn.Linear(width, label_width)
        self.head = nn.Linear(width, label_width)
        self.activation = nn.Identity() if plain else nn.ReLU()
        self.bilinear = nn.Linear(label_width, labels * label_width, bias=False)
        self.linear = nn.Linear(2 * label_width, labels)
        self.shape = (labels, label_width)

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        """
        dependents, heads: (arcs, width).
        Returns (arcs, labels) scores.
        """
        dependents = self.activation(self.dependent(dependents))
        heads = self.activation(self.head(heads))
        products = self.bilinear(dependents).reshape(-1, *self.shape) * heads[:, None, :]
        bilinear = products.sum(-1) * self.shape[1] ** -0.5
        return bilinear + self.linear(torch.cat((heads, dependents), dim=-1))


class ParserNetwork(nn.Module):
    """arcs: has a `loss`, and returns scores as `ArcScorer` does."""

    def __init__(
        self,
        arcs: Any,
        labels: LabelScorer,
        *,
        supertags: Supertagger | None = None,
        dropout: float,
    ) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.arcs, self.labels, self.supertags = arcs, labels, supertags

    def forward(self, words: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        """
        words: (sentences, length, width).
        mask: (sentences, length), true for real words.
        targets: (sentences, length, 2, 3), for the head and the label; missing for padding.
        Returns the cross-entropy of arcs, labels and any supertags, summed over words.
        """
        words = self.dropout(words)
        arcs, labels = targets.unbind(2)
        supertag_loss: Tensor | float = 0.0
        if self.supertags is not None:
            supertag_loss = self.supertags.loss(words, arcs[..., 0], labels[..., 0])
            words = self.supertags(words)
        heads = words.gather(1, arcs[..., :1].clamp(min=0).expand_as(words))
        label_scores = self.labels(words.flatten(0, 1), heads.flatten(0, 1))
        arc_loss: Tensor = self.arcs.loss(words, mask, arcs)
        return arc_loss + cross_entropy(label_scores, labels.flatten(0, 1)) + supertag_loss

    @torch.no_grad()
    def inherit(self, smaller: ParserNetwork) -> None:
        """Takes over the weights of a parser that has fewer labels, and so its decisions."""
        self.labels.bilinear.weight.zero_()
        self.labels.linear.weight.zero_()
        self.labels.linear.bias.fill_(UNLIKELY)
        for new, old in zip(self.parameters(), smaller.parameters(), strict=True):
            new[: len(old)] = old


def biaffine_parser(
    *,
    width: int,
    arc_width: int,
    label_width: int,
    labels: int,
    plain: bool,
    dropout: float,
    supertags: bool = False,
) -> ParserNetwork:
    """plain: linear projections and no distance bias, as in the thesis."""
    return ParserNetwork(
        ArcScorer(width=width, arc_width=arc_width, plain=plain),
        LabelScorer(width=width, label_width=label_width, labels=labels, plain=plain),
        supertags=Supertagger(width=width, labels=labels) if supertags else None,
        dropout=dropout,
    )
