import pytest
import torch
from torch.nn.functional import cross_entropy as reference

from spacy_greek_trf.decoding.rivals import SHARE_STEPS
from spacy_greek_trf.networks.biaffine import biaffine_parser
from spacy_greek_trf.networks.classifier import Classifier
from spacy_greek_trf.networks.loss import cross_entropy


@pytest.fixture
def words():
    torch.manual_seed(0)
    return torch.randn(30, 8)


def test_the_loss_shares_a_target_with_its_rival_and_skips_a_missing_one(words):
    targets = torch.tensor([[1, 0, 0], [2, 3, SHARE_STEPS // 4], [-1, 0, 0]])
    shares = torch.zeros(3, 8)
    shares[0, 1], shares[1, 2], shares[1, 3] = 1, 0.75, 0.25
    expected = reference(words[:3], shares, reduction="sum")
    torch.testing.assert_close(cross_entropy(words[:3], targets), expected)


def test_a_classifier_with_more_classes_decides_as_the_one_it_inherits_from(words):
    old, new = (Classifier(width=8, sizes=sizes, dropout=0) for sizes in ([3, 2], [4, 5, 2]))
    new.inherit(old)
    decisions = new.classes(words).argmax(-1)
    assert torch.equal(decisions[:, :2], old.classes(words).argmax(-1))
    assert not decisions[:, 2].any()


def test_a_parser_with_more_labels_decides_as_the_one_it_inherits_from(words):
    sizes = {"width": 8, "arc_width": 4, "label_width": 4, "plain": False, "dropout": 0}
    old, new = (biaffine_parser(labels=labels, **sizes) for labels in (3, 5))
    new.inherit(old)
    sentence, arcs = (words[None], torch.ones(1, 30, dtype=torch.bool)), (words, words.flip(0))
    assert torch.equal(new.arcs(*sentence), old.arcs(*sentence))
    assert torch.equal(new.labels(*arcs).argmax(-1), old.labels(*arcs).argmax(-1))
