"""spaCy's transition-based parser, held to one tree a sentence like our other parsers."""

from typing import Any

import numpy as np

from ..decoding.trees import decode_trees
from ..greek.view import View
from ..layers.batches import Numbers
from ..layers.heads import Targets
from ..layers.runtime import Floats
from ..layers.transitions import find_moves
from ..pipeline.limits import refuse_long_sentences
from ..pipeline.parser import Parser

_UNSPECIFIED = "dep"


class TransitionParser(Parser):
    def learn_labels(self, view: View) -> None:
        super().learn_labels(view)
        self.set_labels(dict.fromkeys([*self.get_labels(), _UNSPECIFIED]))
        self._moves = find_moves(np.split(self.targets(view), view.starts[1:]))

    def output_settings(self) -> dict[str, Any]:
        return {"moves": self._moves}

    def decode(self, view: View, words: Floats) -> tuple[Numbers, Numbers]:
        refuse_long_sentences(view)
        heads, labels = np.empty((2, len(view)), np.intp)
        for batch in self.runtime.batches(view.starts, view.lengths):
            found = self.runtime.run("parse", words[batch.words], batch.mask).astype(np.intp)
            # The transitions may leave several roots. All but one go to the nearest word that fits.
            steps = np.arange(batch.mask.shape[1])
            scores = np.where(
                steps == found[..., :1], len(steps) ** 2, -abs(steps - steps[:, None])
            )
            trees = decode_trees(scores, view.lengths[batch.sentences])
            heads[batch.words[batch.mask]] = (batch.words[:, :1] + trees)[batch.mask]
            labels[batch.words[batch.mask]] = found[..., 1][batch.mask]
        return heads, np.where(labels < 0, self.get_labels().index(_UNSPECIFIED), labels)

    def rivals(self, view: View) -> Targets:
        """A greedy search keeps no second choices."""
        return np.zeros((len(view), 2, 2), np.int16)
