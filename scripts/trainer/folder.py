"""Model folders: writing the network as ONNX graphs, and reading it back from them."""

import copy
import json
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from network import Network
from onnx import numpy_helper
from quantize import dequantize, pack_table, quantize, unpack_table
from torch import Tensor

GRAPHS = ["encoder", "splitter", "parser", "labeler"]
FLOAT_WEIGHTS = "checkpoint/weights.pt"
LABELLED = {"tags": ["parser.tags"], "relations": ["labeler.output", "flat_labels"]}


def read_manifest(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "model.json").read_text("utf-8"))


def signatures(spec: dict[str, Any]) -> dict[str, tuple[dict[str, Tensor], list[str]]]:
    """Each graph's example inputs, whose first axes are free, and its outputs."""

    def indices(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.int32)

    size, vectors = spec["embedding"], torch.zeros(9, spec["width"])
    return {
        "encoder": (
            {"pieces": torch.zeros(9, size), "features": indices(9, 2), "arcs": indices(7, 3)},
            ["vectors", "scores"],
        ),
        "splitter": ({"vectors": vectors, "tokens": indices(7, 11), "own": torch.zeros(7, size)}, ["scores"]),
        "parser": (
            {"vectors": vectors, "words": indices(5, 4), "own": torch.zeros(5, 2 * size)},
            ["scores", "tags", "labelling"],
        ),
        "labeler": ({"labelling": torch.zeros(5, 2 * spec["label"]), "heads": indices(5)}, ["scores"]),
    }


def export(network: Network, manifest: dict[str, Any], folder: Path, quantized: bool) -> None:
    table = network.table.weight.detach().cpu()
    (folder / "embeddings.bin").write_bytes(pack_table(table, manifest["embeddings"]["bits"]))
    for name, (inputs, outputs) in signatures(manifest["network"]).items():
        graph = copy.deepcopy(network.get_submodule(name)).cpu().eval()
        for module in graph.modules():
            module._forward_pre_hooks.clear()
            if hasattr(module, "set_attn_implementation"):
                module.set_attn_implementation("eager")  # type: ignore[operator]
        if quantized:
            quantize(graph)
        axes = {key: {0: f"{key}_count"} for key in [*inputs, *outputs]}
        if name == "parser":
            axes["scores"][1] = "scores_count"
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                graph,
                tuple(inputs.values()),
                folder / f"{name}.onnx",
                input_names=list(inputs),
                output_names=outputs,
                dynamic_axes=axes,
                opset_version=17,
                custom_opsets={"com.microsoft": 1},
                do_constant_folding=False,
                dynamo=False,
            )


def read_weights(folder: Path) -> dict[str, Tensor]:
    """A folder's float weights where training left them, and else those in its graphs."""
    if (folder / FLOAT_WEIGHTS).exists():
        return torch.load(folder / FLOAT_WEIGHTS, map_location="cpu")
    embeddings = read_manifest(folder)["embeddings"]
    stored = {
        "table.weight": unpack_table((folder / "embeddings.bin").read_bytes(), embeddings["rows"], embeddings["bits"])
    }
    for name in GRAPHS:
        graph = onnx.load(folder / f"{name}.onnx").graph
        for value in graph.initializer:
            stored[f"{name}.{value.name}"] = torch.from_numpy(numpy_helper.to_array(value).copy())
        # The exporter stores equal weights once.
        for node in graph.node:
            if node.op_type == "Identity" and f"{name}.{node.input[0]}" in stored:
                stored[f"{name}.{node.output[0]}"] = stored[f"{name}.{node.input[0]}"]
    return dequantize(stored)


def load_into(network: Network, manifest: dict[str, Any], folder: Path, only: str = "") -> None:
    """Starts a network from a folder's weights. Labels are matched by name, so the label sets may differ."""
    source, weights, state = read_manifest(folder), read_weights(folder), network.state_dict()
    for kind, layers in LABELLED.items():
        for name in (f"{layer}.{part}" for layer in layers for part in ("weight", "bias")):
            if name in weights:
                rows = weights.pop(name)
                weights[name] = state[name].clone()
                for index, label in enumerate(manifest[kind]):
                    if label in source[kind]:
                        weights[name][index] = rows[source[kind].index(label)]
    network.load_state_dict({name: weights[name] for name in state if name in weights and name.startswith(only)}, False)
