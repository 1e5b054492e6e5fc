"""Starts an Encoder from a BERT or XLM-R checkpoint in Hugging Face's format."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from ..errors import InputError
from .encoder import Encoder

_LAYER_NAMES = {
    "attention.output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "output_norm": "output.LayerNorm",
}


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    # RoBERTa numbers positions from just after its padding id.
    skipped = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    return {**config, "positions": config["max_position_embeddings"] - skipped}


@torch.no_grad()
def load_pretrained(encoder: Encoder, folder: Path) -> None:
    """A shallower encoder takes the first layers, and a narrower one the first units."""
    state = load_file(folder / "model.safetensors")
    width = encoder.pieces.embedding_dim
    positions = state["embeddings.position_embeddings.weight"][-encoder.last_position - 1 :]
    found = {
        "pieces.weight": state["embeddings.word_embeddings.weight"],
        "positions.weight": positions + state["embeddings.token_type_embeddings.weight"][0],
    }
    config = read_config(folder)
    if len(encoder.layers) > (layers := config["num_hidden_layers"]):
        raise InputError(
            f"{folder} has {layers} layers, and the config asks for {len(encoder.layers)}: lower"
            " components.tok2vec.model.depth and .pool_after, and recipe.frozen_layers"
        )
    for kind in ("weight", "bias"):
        found[f"input_norm.{kind}"] = state[f"embeddings.LayerNorm.{kind}"]
        for i in range(len(encoder.layers)):
            layer = f"encoder.layer.{i}"
            for ours, theirs in _LAYER_NAMES.items():
                found[f"layers.{i}.{ours}.{kind}"] = state[f"{layer}.{theirs}.{kind}"]
            found[f"layers.{i}.attention.inputs.{kind}"] = torch.cat(
                [
                    state[f"{layer}.attention.self.{part}.{kind}"][:width]
                    for part in ("query", "key", "value")
                ]
            )
    for name, tensor in found.items():
        parameter = encoder.get_parameter(name)
        part = tensor[tuple(map(slice, parameter.shape))]
        if part.shape != parameter.shape:
            raise InputError(f"{folder} has fewer units than the config asks for")
        parameter.copy_(part)
    for i in range(encoder.pool_after, len(encoder.layers)):
        encoder.get_submodule(f"layers.{i}.attention.distance").favour_neighbours()  # type: ignore[operator]
