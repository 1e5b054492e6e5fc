"""Runs frozen layers once for each sentence, however many passes training makes."""

from collections.abc import Callable

from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence


class Remembered:
    """
    compute: from (sentences, pieces) pieces and their mask to states, with no randomness.
    limit: in bytes. Sentences past it are computed each time.
    """

    def __init__(self, compute: Callable[[Tensor, Tensor], Tensor], limit: int) -> None:
        self.compute, self.room = compute, limit
        self.states: dict[tuple[int, ...], Tensor] = {}

    def __call__(self, pieces: Tensor, mask: Tensor) -> Tensor:
        rows = zip(pieces.tolist(), mask.sum(1).tolist(), strict=True)
        keys = [tuple(row[:length]) for row, length in rows]
        new = {key: number for number, key in enumerate(keys) if key not in self.states}
        fresh = {}
        if numbers := list(new.values()):
            for key, states in zip(new, self.compute(pieces[numbers], mask[numbers]), strict=True):
                fresh[key] = states[: len(key)].clone()
                if fresh[key].nbytes <= self.room:
                    self.states[key] = fresh[key]
                    self.room -= fresh[key].nbytes
        found = [fresh[key] if key in fresh else self.states[key] for key in keys]
        padded = pad_sequence(found, batch_first=True)
        return functional.pad(padded, (0, 0, 0, pieces.shape[1] - padded.shape[1]))
