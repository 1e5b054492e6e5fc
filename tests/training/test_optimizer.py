import numpy as np
import torch
from pytest import approx

from spacy_greek_trf.networks.biaffine import biaffine_parser
from spacy_greek_trf.networks.classifier import Classifier
from spacy_greek_trf.training.optimizer import AdamW


def test_steps_are_those_of_torch():
    weights = np.ones(5, np.float32)
    parameter = torch.nn.Parameter(torch.ones(5))
    ours, theirs = AdamW(0.1), torch.optim.AdamW([parameter], lr=0.1, eps=1e-8)
    for gradient in np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32):
        parameter.grad = torch.tensor(gradient)
        torch.nn.utils.clip_grad_norm_(parameter, 1)
        theirs.step()
        weights, gradient = ours((1, "weight"), weights, gradient)
        assert not gradient.any()
    assert weights == approx(parameter.detach().numpy(), abs=1e-5)


def test_every_parameter_of_the_heads_has_their_rate():
    sizes = {"width": 2, "dropout": 0}
    parser = biaffine_parser(arc_width=2, label_width=2, labels=2, plain=False, **sizes)
    names = [*parser.state_dict(), *Classifier(sizes=[2], **sizes).state_dict()]
    optimizer = AdamW(1.0, head_rate=5.0)
    assert set(map(optimizer.rate, names)) == {5}
    assert optimizer.rate("encoder.layer.0.output.dense.weight") == 1


def test_the_rate_warms_up_and_falls_to_zero():
    optimizer, rates = AdamW(4.0, steps=6, warmup=1 / 3), []
    for _ in range(8):
        rates.append(optimizer.rate("weight"))
        optimizer.step_schedules()
    assert rates == approx([2, 4, 4, 3, 2, 1, 0, 0])
