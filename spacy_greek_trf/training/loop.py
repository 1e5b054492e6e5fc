"""Trains the encoder and its heads together, straight in torch, and resumes where it stopped.

`spacy train` works on the same components, but cannot resume, has no soft targets, and spends
most of a GPU's time building Examples.
"""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.utils.data import DataLoader

from ..atomic import atomic_file
from ..errors import InputError
from ..layers.torch_runtime import DEVICE, mixed_precision, to_tensor
from ..networks.encoder import Encoder
from .lessons import Lessons
from .recipe import Recipe

_REPORTS = 20
_NEW_PARTS = (".spellings.", ".analyses.", ".distance.")  # of a pretrained encoder
_LOADERS = 3 if DEVICE.type == "cuda" else 0


def fit(
    encoder: Encoder,
    heads: Mapping[str, nn.Module],
    lessons: Lessons,
    recipe: Recipe,
    checkpoint: Path,
    fingerprint: str,
) -> None:
    """fingerprint: of the config and the data. A checkpoint made under another is refused."""
    networks = nn.ModuleDict({"encoder": encoder, "heads": nn.ModuleDict(heads)})
    encoder.freeze(recipe.frozen_layers, recipe.remember_mb * 10**6)
    optimizer = _optimizer(networks, recipe)
    rates = [group["lr"] for group in optimizer.param_groups]
    first, steps = _resume(checkpoint, fingerprint, networks, optimizer), len(lessons)
    loader = DataLoader(
        lessons, None, sampler=range(first, steps), num_workers=_LOADERS, pin_memory=_LOADERS > 0
    )
    parameters = list(networks.parameters())
    weights = to_tensor(torch.tensor([recipe.weights.get(name, 1.0) for name in heads]))
    totals, words = torch.zeros_like(weights), 0
    reported = saved = time.monotonic()
    for step, lesson in enumerate(loader, first + 1):
        share = min(
            step / (recipe.warmup * steps + 1), (steps - step + 1) / (1 - recipe.warmup) / steps
        )
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        # Dropout then follows from the step, in a resumed run as in an unbroken one.
        torch.manual_seed(recipe.seed * steps + step)
        inputs = list(map(to_tensor, lesson.inputs))
        with mixed_precision():
            vectors = encoder(*inputs)
            losses = torch.stack(
                [
                    heads[name](vectors, inputs[-1], to_tensor(lesson.targets[name]))
                    for name in heads
                ]
            )
        ((losses * weights).sum() / recipe.batch_words).backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()

        totals += losses.detach()
        words += int(lesson.inputs.mask.sum())
        now = time.monotonic()
        if (steps - step) % max(1, steps // _REPORTS) == 0:
            if not totals.isfinite().all():
                raise InputError(f"the loss is not a number at step {step}: lower the rates")
            means = zip(heads, (totals / words).tolist(), strict=True)
            figures = "  ".join(f"{name} {loss:.3f}" for name, loss in means)
            print(f"{step}/{steps}  {figures}  {words / (now - reported):,.0f} words/s", flush=True)
            totals, words, reported = torch.zeros_like(totals), 0, now
        if now - saved >= recipe.checkpoint_seconds:
            state = {"networks": networks.state_dict(), "optimizer": optimizer.state_dict()}
            with atomic_file(checkpoint) as file:
                torch.save({"fingerprint": fingerprint, "step": step, **state}, file)
            saved = time.monotonic()
    encoder.remembered = None


def _optimizer(networks: nn.Module, recipe: Recipe) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, parameter in networks.named_parameters():
        untaught = name.startswith("heads.") or any(part in name for part in _NEW_PARTS)
        rate = recipe.head_rate if untaught else recipe.encoder_rate
        decay = recipe.weight_decay if parameter.ndim > 1 and ".distance." not in name else 0.0
        groups.setdefault((rate, decay), []).append(parameter)
    settings: list[dict[str, Any]] = [
        {"params": group, "lr": rate, "weight_decay": decay}
        for (rate, decay), group in groups.items()
    ]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)


def _resume(
    checkpoint: Path, fingerprint: str, networks: nn.Module, optimizer: torch.optim.Optimizer
) -> int:
    """Returns the number of steps that are done."""
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint, map_location=DEVICE)
    if state["fingerprint"] != fingerprint:
        raise InputError(
            f"{checkpoint} is from a run with another config or other data:"
            " undo the change to resume that run, or delete the file to start again"
        )
    networks.load_state_dict(state["networks"])
    optimizer.load_state_dict(state["optimizer"])
    print(f"Resuming after step {state['step']}")
    return int(state["step"])
