import numpy as np
import pytest
import torch

from spacy_greek_trf.decoding.trees import are_trees
from spacy_greek_trf.networks.easy_first import EasyFirstArcs
from spacy_greek_trf.networks.loss import as_targets


@pytest.mark.parametrize("seed", range(10))
def test_any_weights_give_a_tree_that_does_not_depend_on_the_batch(seed):
    torch.manual_seed(seed)
    arcs, words = EasyFirstArcs(width=8, arc_width=8).eval(), torch.randn(5, 12, 8)
    lengths = np.array([1, 2, 3, 7, 12])
    mask = torch.arange(12) < torch.tensor(lengths)[:, None]
    with torch.no_grad():
        heads = arcs(words, mask).argmax(-1)
        assert are_trees(heads.numpy(), lengths).all()
        for i, length in enumerate(lengths):
            alone = arcs(words[i : i + 1, :length], mask[i : i + 1, :length]).argmax(-1)
            assert torch.equal(alone[0], heads[i, :length])


def test_it_learns_a_tree_with_crossing_arcs_and_a_far_head():
    torch.manual_seed(0)
    heads = torch.tensor([[3, 1, 3, 1, 5, 1, 1]])
    arcs, words = EasyFirstArcs(width=16, arc_width=16), torch.randn(1, 7, 16)
    mask, optimizer = torch.ones(1, 7, dtype=torch.bool), torch.optim.Adam(arcs.parameters(), 0.02)
    for _ in range(150):
        optimizer.zero_grad()
        arcs.loss(words, mask, as_targets(heads)).backward()
        optimizer.step()
    with torch.no_grad():
        assert torch.equal(arcs(words, mask).argmax(-1), heads)
