"""Between a torch network and its int8 ONNX graphs."""

import logging
import warnings
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.export import Dim

from ..layers.torch_runtime import NETWORKS
from ..networks.int8 import to_float, to_int8

_OPSET = 21


def can_export(cfg: dict[str, Any]) -> bool:
    extended = any(map(cfg["settings"].get, ("analyses", "supertags")))
    return cfg["kind"] in ("encoder", "classifier", "parser") and not extended


def _samples(kind: str, settings: dict[str, Any]) -> dict[str, list[tuple[Tensor, list[int]]]]:
    """For each part that is called, an example of each input, with its axes that vary."""
    width = settings["width"]
    mask = torch.ones(3, 5, dtype=torch.bool), [0, 1]
    if kind == "classifier":
        return {"classes": [(torch.zeros(3, width), [0])]}
    if kind == "parser":
        return {
            "arcs": [(torch.zeros(3, 5, width), [0, 1]), mask],
            "labels": [(torch.zeros(3, width), [0]), (torch.zeros(3, width), [0])],
        }
    pieces = torch.zeros(3, 7, dtype=torch.long), [0, 1]
    piece_mask = torch.ones(3, 7, dtype=torch.bool), [0, 1]
    ends = torch.zeros(2, 3, 5, dtype=torch.long), [1, 2]
    spellings = torch.zeros(3, 5, settings["slots"], dtype=torch.long), [0, 1]
    return {"": [pieces, piece_mask, ends, spellings, mask]}


def export_graphs(network: nn.Module, cfg: dict[str, Any]) -> dict[str, bytes]:
    network = to_int8(network, cfg["ranges"])
    graphs = {}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    for part, inputs in _samples(cfg["kind"], cfg["settings"]).items():
        with warnings.catch_warnings(action="ignore"):
            program = torch.onnx.export(
                network.get_submodule(part),
                tuple(tensor for tensor, _ in inputs),
                dynamic_shapes=[dict.fromkeys(axes, Dim.DYNAMIC) for _, axes in inputs],
                opset_version=_OPSET,
                optimize=False,  # it would merge and rename the tensors that restoring reads
                verbose=False,
            )
        assert program is not None
        graphs[part] = _without_notes(program.model_proto).SerializeToString()
    return graphs


def _without_notes(model: onnx.ModelProto) -> onnx.ModelProto:
    """The exporter's notes hold stack traces, with the paths of the machine that it ran on."""
    graph = model.graph
    tensors = (*graph.input, *graph.output, *graph.value_info, *graph.initializer)
    items: list[Any] = [model, graph, *graph.node, *tensors]
    for item in items:
        item.ClearField("metadata_props")
        item.ClearField("doc_string")
    return model


def restore_weights(graphs: dict[str, bytes], cfg: dict[str, Any]) -> dict[str, Tensor]:
    stored = {
        f"{part}.{tensor.name}".lstrip("."): torch.tensor(onnx.numpy_helper.to_array(tensor))
        for part, graph in graphs.items()
        for tensor in onnx.load_from_string(graph).graph.initializer
    }
    with torch.device("meta"):
        names = NETWORKS[cfg["kind"]](**cfg["settings"]).state_dict()
    return {name: to_float(stored, name) for name in names}
