"""From words to the encoder's input: word pieces, and rows of the table of spellings."""

import struct
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..greek.spelling import fold
from .analyses import Analyses
from .batches import Batch
from .pieces import load_pieces

SLOTS = 8
MAX_PIECES = 8  # a longer word is read by its two ends
_MAX_CHARACTERS = 48
_CACHED_WORDS = 1 << 15
_PIECE_STEPS = np.arange(MAX_PIECES)

Rows = NDArray[np.int32]


class EncoderInput(NamedTuple):
    """The arguments of `Encoder.forward`."""

    pieces: NDArray[np.int64]
    piece_mask: NDArray[np.bool_]
    ends: NDArray[np.int64]
    spellings: NDArray[np.int64]
    mask: NDArray[np.bool_]


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    if character.isdigit():
        return "0"
    if not character.isalpha():
        return character
    if character < "\u0370":
        return "A" if character.isupper() else "a"
    return "Α" if character.isupper() else "α"


def spelling_keys(word: str) -> tuple[str, ...]:
    """One key for each slot, marked with the slot's number. Most ignore case and accents."""
    plain, lower = fold(word), word.lower()
    marked = unicodedata.normalize("NFD", lower)
    accent = marked.rfind("\u0301")
    stress = min(len(marked) - accent, 9) if accent >= 0 else 0
    shape = "".join(map(_kind, word if len(word) < 5 else word[:3] + word[-1]))
    return (
        f"0{shape}{stress}",
        f"1{plain[-2:]}",
        f"2{plain[-3:]}",
        f"3{lower[-4:]}",
        f"4{plain[-5:]}",
        f"5{plain[:4]}",
        f"6{plain[: max(5, len(plain) - 3)][:7]}",
        f"7{plain}",
    )


def common_spellings(words: Counter[str], limit: int) -> list[str]:
    """Rare spellings are left out, so that training meets unknown ones too."""
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for key in spelling_keys(word[:_MAX_CHARACTERS]):
            counts[key] += count
    return [key for key, count in counts.most_common(limit) if count > 2]


class Vocabulary:
    """
    tokenizer: a Hugging Face tokenizer, as JSON.
    spellings: the keys that have a row, from row 1 on.
    lexicon: each form's possible analyses, for an encoder that reads them.
    """

    def __init__(
        self, tokenizer: str, spellings: Sequence[str], lexicon: Mapping[str, str] | None = None
    ) -> None:
        self._json = tokenizer
        self._pieces = load_pieces(tokenizer)
        self._open, self._close = self._pieces.encode("").ids
        self._bare_space = self._pieces.number("▁")
        self._spellings = dict(zip(spellings, range(1, len(spellings) + 1), strict=True))
        self.analyses = Analyses(lexicon) if lexicon else None
        slots = SLOTS + (self.analyses.width if self.analyses else 0)
        # The count of pieces, the first real piece, the pieces and the slots.
        self._layout = struct.Struct(f"{2 + MAX_PIECES + slots}i")
        self._row = lru_cache(maxsize=_CACHED_WORDS)(self._encode_word)

    @property
    def state(self) -> tuple[str, list[str], Mapping[str, str] | None]:
        return self._json, list(self._spellings), self.analyses.lexicon if self.analyses else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, self.state

    def _encode_word(self, word: str) -> bytes:
        slots = [0] * SLOTS
        if self._spellings:
            slots = [self._spellings.get(key, 0) for key in spelling_keys(word)]
            if word.isupper():
                # Capitals break into single letters. The word's shape still tells of them.
                word = word.lower()
        if self.analyses:
            slots += self.analyses.slots(word)
        pieces = self._pieces.encode(word, add_special_tokens=False).ids or [self._close]
        if len(pieces) > MAX_PIECES:
            pieces = pieces[: MAX_PIECES // 2] + pieces[-MAX_PIECES // 2 :]
        first = len(pieces) > 1 and pieces[0] == self._bare_space
        padding = [0] * (MAX_PIECES - len(pieces))
        return self._layout.pack(len(pieces), first, *pieces, *padding, *slots)

    def encode(self, words: Sequence[str]) -> Rows:
        """Returns a row for each word, which starts with its number of pieces."""
        if max(map(len, words)) > _MAX_CHARACTERS:
            half = _MAX_CHARACTERS // 2
            words = [w if len(w) <= _MAX_CHARACTERS else w[:half] + w[-half:] for w in words]
        return np.frombuffer(b"".join(map(self._row, words)), np.int32).reshape(len(words), -1)

    def arrange(self, rows: Rows, batch: Batch, width: int = 0) -> EncoderInput:
        """width: how many pieces to pad each sentence to, if not to the longest."""
        words = rows[batch.words]
        counts = words[..., 0] * batch.mask
        last = counts.cumsum(axis=1)  # counting from the piece that opens the sentence
        totals = last[:, -1:]
        steps = np.arange(width or totals.max() + 2)
        pieces = np.full((len(words), len(steps)), self._close)
        pieces[:, 0] = self._open
        own = words[..., 2 : 2 + MAX_PIECES][counts[..., None] > _PIECE_STEPS]
        pieces[:, 1:][steps[:-1] < totals] = own
        first = np.minimum(last - counts + 1 + words[..., 1], last)
        ends = np.array((first, last)) + np.arange(0, pieces.size, len(steps))[:, None]
        spellings = words[..., 2 + MAX_PIECES :].astype(np.int64)
        return EncoderInput(pieces, steps < totals + 2, ends, spellings, batch.mask)
