import torch

from spacy_greek_trf.networks.supertags import find_supertags


def test_a_supertag_has_the_relation_the_side_of_the_head_and_the_sides_of_the_dependents():
    # "the dog eats fish": det, nsubj, root, obj, and then padding.
    heads, labels = torch.tensor([[1, 2, 2, 2, -1]]), torch.tensor([[0, 1, -1, 2, -1]])
    *tags, padding = find_supertags(heads, labels)[0].tolist()
    parts = [(tag // 8 - 1, bool(tag & 4), bool(tag & 2), bool(tag & 1)) for tag in tags]
    assert parts == [
        (0, True, False, False),
        (1, True, True, False),
        (-1, False, True, True),
        (2, False, False, False),
    ]
    assert padding == -1
