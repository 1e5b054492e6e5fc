"""spaCy's transition-based parser as a torch module, so that our loop can train it.

spaCy computes its loss and gradients, on the CPU. Its weights share their memory with this module's
parameters, which torch's optimizer steps, and checkpoints save.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import spacy
import torch
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor, nn

from ..errors import InputError
from ..networks.dropout import Dropout

Moves = dict[str, dict[str, int]]


def _stock_parser(width: int, hidden: int) -> Any:
    model = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": hidden,
        "maxout_pieces": 3,
        "use_upper": True,
        "tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": width, "upstream": "*"},
    }
    settings = {"model": model, "min_action_freq": 1, "update_with_oracle_cut_size": 0}
    return spacy.blank("xx").add_pipe("parser", config=settings)


def _sentence(parser: Any, length: int, tree: np.ndarray | None = None) -> Doc:
    """tree: (length, 2) heads and labels. The parser knows a label by its number alone."""
    doc: Any = Doc(parser.vocab, words=["_"] * length)
    if tree is not None:
        heads, labels = tree.T.astype(np.int64)
        offsets = np.where(heads < 0, 0, heads - np.arange(length))
        names = np.where(heads < 0, "", np.where(offsets == 0, "ROOT", labels.astype(str)))
        keys = np.array(list(map(parser.vocab.strings.add, names.tolist())), np.uint64)
        doc.from_array([HEAD, DEP], np.column_stack((offsets.view(np.uint64), keys)))
    return doc.from_array([SENT_START], np.where(np.arange(length), -1, 1).view(np.uint64))


def _examples(parser: Any, trees: Iterable[np.ndarray]) -> list[Example]:
    return [Example(_sentence(parser, len(t)), _sentence(parser, len(t), t)) for t in trees]


def find_moves(trees: Sequence[np.ndarray]) -> Moves:
    """The transitions that the trees need, with those that stand for crossing arcs."""
    parser = _stock_parser(1, 1)
    moves = parser.moves.get_actions(examples=_examples(parser, trees), min_freq=1)
    return {str(move): dict(labels) for move, labels in moves.items()}


class TransitionParser(nn.Module):
    def __init__(self, *, width: int, hidden: int, moves: Moves, dropout: float) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.parser = _stock_parser(width, hidden)
        sample = _examples(self.parser, [np.array([[0, -1]])])
        self.parser.initialize(lambda: sample, labels={int(m): each for m, each in moves.items()})
        nodes = list(self.parser.model.walk())
        [self.listener] = [node for node in nodes if isinstance(node, Tok2VecListener)]
        self.slots = [(node, name) for node in nodes for name in node.param_names]
        self.weights = nn.ParameterList(
            torch.from_numpy(node.get_param(name)) for node, name in self.slots
        )

    def forward(self, words: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        """
        words: (sentences, length, width).
        mask: (sentences, length), true for real words.
        targets: (sentences, length, 2, 3), for the head and the label.
        Returns spaCy's loss, with a graph that gives spaCy's gradients.
        """
        real = self.dropout(words)[mask].float().cpu()
        bounds = mask.sum(1).cumsum(0)[:-1].tolist()
        examples = _examples(self.parser, np.split(targets[mask][..., 0].cpu().numpy(), bounds))
        received: list[np.ndarray] = []
        batch = self.listener.get_batch_id([example.predicted for example in examples])
        self.listener.receive(batch, np.split(real.detach().numpy(), bounds), received.extend)
        loss = self.parser.update(examples)["parser"]
        gradients = [np.concatenate(received)]
        for node, name in self.slots:
            gradients.append(node.get_grad(name).copy())
            node.get_grad(name).fill(0)
        pairs = zip((real, *self.weights), gradients, strict=True)
        slope = torch.stack([(each * torch.from_numpy(grad)).sum() for each, grad in pairs]).sum()
        return (slope - slope.detach() + loss).to(words.device)

    def parse(self, words: Tensor, mask: Tensor) -> Tensor:
        """Returns (sentences, length, 2) heads and labels. A word left unattached heads itself."""
        lengths = mask.sum(1).tolist()
        docs = [_sentence(self.parser, length) for length in lengths]
        for doc, vectors in zip(docs, words.cpu().numpy(), strict=True):
            doc.tensor = vectors[: len(doc)]
        self.parser.set_annotations(docs, self.parser.predict(docs))
        trees = np.zeros((*mask.shape, 2), np.int64)
        for tree, doc in zip(trees, docs, strict=True):
            tree[: len(doc)] = [(t.head.i, int(t.dep_) if t.dep_.isdigit() else -1) for t in doc]
        return torch.from_numpy(trees)

    def inherit(self, smaller: TransitionParser) -> None:
        raise InputError("a transition-based parser cannot be trained further: train it afresh")
