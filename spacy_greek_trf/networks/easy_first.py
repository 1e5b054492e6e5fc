"""Easy-first parsing after Goldberg and Elhadad (2010): the surest attachment is made first.

The words that have no head yet are pending. A step attaches one to a pending neighbour, and takes
it off the list. A neighbour may be two places away, so arcs may cross.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .biaffine import LabelScorer, ParserNetwork
from .loss import IMPOSSIBLE, as_targets, cross_entropy

REACH = 2
_PLACES = 2 * REACH + 1  # the middle one stands for a head that is out of reach
_LENGTHS = 8  # classes of the distance in the sentence, by powers of two
# Training sees the list at these moments; a subtree of n words is gone with probability momentⁿ.
_MOMENTS = (0.0, 0.4, 0.65, 0.8, 0.9, 0.95, 0.98, 0.995)


class EasyFirstArcs(nn.Module):
    def __init__(self, *, width: int, arc_width: int) -> None:
        super().__init__()
        self.word = nn.Linear(width, arc_width)
        self.child = nn.Linear(width, 2 * arc_width)  # what it adds to a head on either side
        self.children_norm = nn.LayerNorm(arc_width)
        self.context = nn.Linear(_PLACES * arc_width, arc_width)
        self.dependent = nn.Linear(arc_width, arc_width)
        self.head = nn.Linear(arc_width, 2 * arc_width)
        self.waits = nn.Linear(arc_width, 2)  # for a head out of reach, and for more dependents
        self.length = nn.Parameter(torch.zeros(_PLACES, _LENGTHS))
        self.scale = arc_width**-0.5

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """
        words: (sentences, length, width).
        mask: (sentences, length), true for real words.
        Returns (sentences, dependent, head) scores that allow the chosen tree alone.
        """
        own, gifts = self.word(words), self.child(words)
        rows = torch.arange(len(words), device=words.device)
        heads = torch.arange(mask.shape[1], device=mask.device).repeat(len(words), 1)
        pending, children = mask.clone(), torch.zeros_like(own)
        for remaining in range(mask.shape[1], 1, -1):
            order = _in_line(pending)[:, :remaining]
            places, unready, around = self._score(own, children, pending, order)
            sureness = places.log_softmax(-1) + functional.logsigmoid(-unready)[..., None]
            sureness[..., REACH] = -torch.inf
            best = sureness.masked_fill(around < 0, -torch.inf).flatten(1).argmax(1)
            word = order[rows, best // _PLACES]
            goes_on = pending.sum(1) > 1
            head = torch.where(goes_on, around.flatten(1)[rows, best], heads[rows, word])
            heads[rows, word] = head
            pending[rows, word] &= ~goes_on
            children[rows, head] += _by_side(gifts[rows, word], head > word)
        return own.new_full((*mask.shape, mask.shape[1]), IMPOSSIBLE).scatter_(
            2, heads[..., None], 0
        )

    def loss(self, words: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        """targets: (sentences, length, 3). Learns from random lists on the way to each tree."""
        heads, steps = targets[..., 0], torch.arange(mask.shape[1], device=mask.device)
        parents = torch.where(heads < 0, steps, heads)
        own, gifts = self.word(words), _by_side(self.child(words), parents > steps)
        moments = torch.tensor(_MOMENTS, device=mask.device).repeat_interleave(len(words))
        own, gifts, heads, parents, mask = (
            torch.cat([each] * len(_MOMENTS)) for each in (own, gifts, heads, parents, mask)
        )
        pending = mask & (_attachment_times(parents) > moments[:, None])
        attached = (mask & ~pending)[..., None]
        children = torch.zeros_like(own).scatter_add(
            1, parents[..., None].expand_as(own), gifts * attached
        )
        open_arcs = (pending & (parents != steps)).long()
        expects = torch.zeros_like(parents).scatter_add_(1, parents, open_arcs) > 0

        order = _in_line(pending)
        places, unready, around = self._score(own, children, pending, order)
        heads = heads.gather(1, order)
        counted = pending.gather(1, order) & (heads >= 0)
        found = around == heads[..., None]
        place = torch.where(found.any(-1), found.long().argmax(-1), REACH)
        readiness = functional.binary_cross_entropy_with_logits(
            unready, expects.gather(1, order).float(), counted.float(), reduction="sum"
        )
        total = cross_entropy(places, as_targets(torch.where(counted, place, -1))) + readiness
        return total / 2  # about as much as a biaffine parser's arcs weigh against its labels

    def _score(
        self, own: Tensor, children: Tensor, pending: Tensor, order: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """
        own, children: (sentences, length, arc width), each word, and the sum of its dependents.
        order: (sentences, line), the pending words first.
        Returns, in that order of words: (sentences, line, places) scores for where the head is,
            (sentences, line) scores for having dependents still to come, and
            (sentences, line, places) the word at each place, or -1.
        """
        present = pending.gather(1, order)
        index = order[..., None].expand(-1, -1, own.shape[-1])
        nodes = own.gather(1, index) + 0.5 * self.children_norm(children.gather(1, index))
        nodes = nodes * present[..., None]
        states = nodes + functional.gelu(self.context(_windows(nodes).flatten(2)))
        around = _windows(((order + 1) * present)[..., None])[..., 0] * present[..., None] - 1

        as_left, as_right = map(_windows, self.head(states).chunk(2, -1))
        candidates = torch.cat((as_left[:, :, :REACH], as_right[:, :, REACH:]), 2)
        places = self.scale * (self.dependent(states)[:, :, None] * candidates).float().sum(-1)
        lengths = (around - order[..., None]).abs().clamp(min=1).log2().long()
        all_places = torch.arange(_PLACES, device=order.device)
        by_length = functional.one_hot(lengths.clamp(max=_LENGTHS - 1), _LENGTHS) * self.length
        places = torch.where(around < 0, IMPOSSIBLE, places + by_length.sum(-1))
        far, unready = self.waits(states).float().unbind(-1)
        return torch.where(all_places == REACH, far[..., None], places), unready, around


def _in_line(pending: Tensor) -> Tensor:
    return (~pending).byte().argsort(dim=1, stable=True)


def _windows(items: Tensor) -> Tensor:
    """From (sentences, line, width) to (sentences, line, places, width), zero past the ends."""
    return functional.pad(items, (0, 0, REACH, REACH)).unfold(1, _PLACES, 1).transpose(2, 3)


def _by_side(gifts: Tensor, head_follows: Tensor) -> Tensor:
    from_left, from_right = gifts.chunk(2, -1)
    return torch.where(head_follows[..., None], from_left, from_right)


def _attachment_times(parents: Tensor) -> Tensor:
    """Random times up to 1, none before those of the word's descendants. A root's is never."""
    times, ancestors = torch.rand(parents.shape, device=parents.device), parents
    for _ in range(parents.shape[1].bit_length()):
        times = times.scatter_reduce(1, ancestors, times, "amax")
        ancestors = ancestors.gather(1, ancestors)
    return times.masked_fill(parents == torch.arange(parents.shape[1], device=parents.device), 2)


def easy_first_parser(
    *, width: int, arc_width: int, label_width: int, labels: int, dropout: float
) -> ParserNetwork:
    return ParserNetwork(
        EasyFirstArcs(width=width, arc_width=arc_width),
        LabelScorer(width=width, label_width=label_width, labels=labels, plain=False),
        dropout=dropout,
    )
