"""A BERT-style transformer that reads pieces in its first layers and whole words in the rest."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError
from .distance import DistanceBias
from .dropout import Dropout
from .loss import IMPOSSIBLE
from .remembered import Remembered

ACTIVATIONS = {"gelu": nn.GELU, "relu": nn.ReLU}
SPELLING_WIDTH = 64


class Attention(nn.Module):
    def __init__(self, *, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.inputs = nn.Linear(width, 3 * width)
        self.distance = DistanceBias(heads)
        self.output = nn.Linear(width, width)

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        """
        states: (sentences, length, width).
        padding: (sentences, 1, 1, length), added to the scores.
        Returns the input of `output`.
        """
        bias = self.distance(states.shape[1])[None]
        return self.attend(self.inputs(states), bias if padding is None else padding + bias)

    def attend(self, projected: Tensor, bias: Tensor) -> Tensor:
        """projected: (sentences, length, 3 × width) queries, keys and values."""
        queries, keys, values = projected.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(queries, keys, values, bias)
        return mixed.transpose(1, 2).flatten(2)


class Layer(nn.Module):
    def __init__(
        self, *, width: int, heads: int, hidden: int, activation: str, dropout: float
    ) -> None:
        super().__init__()
        self.attention = Attention(width=width, heads=heads)
        self.attention_norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, hidden)
        self.activation = ACTIVATIONS[activation]()
        self.shrink = nn.Linear(hidden, width)
        self.output_norm = nn.LayerNorm(width)
        self.dropout = Dropout(dropout)

    def forward(self, states: Tensor, padding: Tensor | None, ends: Tensor | None = None) -> Tensor:
        """ends: pool pieces into words straight after attention, so that the rest costs less."""
        attended = self.attention(states, padding)
        if ends is not None:
            states, attended = _pool(states, ends), _pool(attended, ends)
        states = self.attention_norm(states + self.dropout(self.attention.output(attended)))
        changes = self.shrink(self.activation(self.expand(states)))
        return self.output_norm(states + self.dropout(changes))


class Spellings(nn.Module):
    """A vector for a word from its shape, endings, beginnings and whole form."""

    def __init__(self, *, rows: int, slots: int, width: int, dropout: float) -> None:
        super().__init__()
        self.table = nn.Embedding(rows, SPELLING_WIDTH)
        self.project = nn.Linear(slots * SPELLING_WIDTH, width)
        self.dropout = dropout
        nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, rows: Tensor) -> Tensor:
        """rows: (sentences, length, slots), where 0 is an unknown spelling."""
        if self.training:
            rows = rows * (torch.rand(rows.shape, device=rows.device) >= self.dropout)
        return self.project(self.table(rows).flatten(2))


class Encoder(nn.Module):
    """
    pool_after: how many layers read pieces. A word is then the mean of its first and last piece.
        If layers follow, the last of these reads pieces in its attention alone.
    spellings: rows of the table of spellings that is added there, or 0 for none.
    analyses: rows of the table for an analyser's features, added there too, or 0 for none.
    """

    def __init__(
        self,
        *,
        pieces: int,
        positions: int,
        spellings: int,
        slots: int,
        width: int,
        depth: int,
        pool_after: int,
        heads: int,
        hidden: int,
        activation: str,
        dropout: float,
        analyses: int = 0,
    ) -> None:
        super().__init__()
        if heads < 1 or width % heads:
            raise InputError(f"the encoder's width, {width}, must divide among its {heads} heads")
        if activation not in ACTIVATIONS:
            raise InputError(f"the activation {activation!r} is not one of {list(ACTIVATIONS)}")
        self.pool_after = pool_after
        self.pools_early = 0 < pool_after < depth
        self.pads_words = True
        self.remembered: Remembered | None = None
        self.remembered_layers = 0
        self.last_position = positions - 1
        self.pieces = nn.Embedding(pieces, width)
        self.positions = nn.Embedding(positions, width)
        self.input_norm = nn.LayerNorm(width)
        self.dropout = Dropout(dropout)
        self.spellings = None
        if spellings:
            self.spellings = Spellings(rows=spellings, slots=slots, width=width, dropout=dropout)
        self.slots = slots
        self.analyses = None
        if analyses:
            self.analyses = nn.Embedding(analyses, width, padding_idx=0)
            nn.init.zeros_(self.analyses.weight)
        self.layers = nn.ModuleList(
            Layer(width=width, heads=heads, hidden=hidden, activation=activation, dropout=dropout)
            for _ in range(depth)
        )

    def freeze(self, layers: int, remember: int = 0) -> None:
        """
        Stops the training of the first layers, and with any of them of the embeddings.
        remember: bytes in which to keep what the frozen layers make of pieces, without dropout.
        """
        if not layers:
            return
        for part in (self.pieces, self.positions, self.input_norm, self.layers[:layers]):
            part.requires_grad_(False)
        self.remembered_layers = min(layers, self.pool_after - self.pools_early)
        if remember and self.remembered_layers:
            self.remembered = Remembered(self._read_frozen, remember)

    def forward(
        self, pieces: Tensor, piece_mask: Tensor, ends: Tensor, spellings: Tensor, mask: Tensor
    ) -> Tensor:
        """
        pieces, piece_mask: (sentences, pieces).
        ends: (2, sentences, length), each word's first and last piece in the flattened batch.
        spellings: (sentences, length, slots), followed by any slots for analyses.
        mask: (sentences, length), true for real words.
        Returns (sentences, length, width).
        """
        if self.training and self.remembered:
            states, done = self.remembered(pieces, piece_mask), self.remembered_layers
        else:
            states, done = self._embed(pieces), 0
        states = self.dropout(states)
        layers, padding, early = list(self.layers), _padding(piece_mask), self.pools_early
        for layer in layers[done : self.pool_after - early]:
            states = layer(states, padding)
        states = (
            layers[self.pool_after - 1](states, padding, ends) if early else _pool(states, ends)
        )
        if self.analyses is not None:
            states = states + self.analyses(spellings[..., self.slots :]).sum(2)
            spellings = spellings[..., : self.slots]
        if self.spellings is not None:
            states = states + self.spellings(spellings)
        word_padding = _padding(mask) if self.pads_words else None
        for layer in layers[self.pool_after :]:
            states = layer(states, word_padding)
        return states

    def _embed(self, pieces: Tensor) -> Tensor:
        steps = torch.arange(pieces.shape[1], device=pieces.device).clamp(max=self.last_position)
        return self.input_norm(self.pieces(pieces) + self.positions(steps))

    def _read_frozen(self, pieces: Tensor, piece_mask: Tensor) -> Tensor:
        states, padding = self._embed(pieces), _padding(piece_mask)
        for layer in self.layers[: self.remembered_layers].eval():
            states = layer(states, padding)
        return states


def _padding(mask: Tensor) -> Tensor:
    return torch.where(mask, 0.0, IMPOSSIBLE)[:, None, None, :]


def _pool(states: Tensor, ends: Tensor) -> Tensor:
    first, last = functional.embedding(ends, states.flatten(0, 1)).unbind()
    return (first + last) / 2
