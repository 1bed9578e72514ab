"""Model folders: writing the network as ONNX graphs, and reading it back from them."""

import copy
import json
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from batches import Batch
from lanes import LaneLstm, trained_lstms
from network import Lstm, Network
from onnx import numpy_helper
from onnx.external_data_helper import ExternalDataInfo
from quantize import QuantizedLinear, dequantize, is_quantized, pack_table, unpack_table
from ranges import input_ranges
from torch import Tensor, nn

FLOAT_WEIGHTS = "checkpoint/weights.pt"
ENCODER_WEIGHTS = "encoder.bin"
UNCLIPPED = 1000.0
LABELLED = {
    "tags": ["parser.tags"],
    "relations": ["labeler.output", "flat_labels"],
    "xpos": ["tagger.xpos"],
    "feats": ["tagger.feats"],
}


def read_manifest(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "model.json").read_text("utf-8"))


def graphs_of(manifest: dict[str, Any]) -> list[str]:
    word_stage = ["splitter", "parser", "labeler"] if manifest["parses"] else []
    word_stage += ["tagger"] if "xpos" in manifest else []
    return ["encoder", *word_stage, *(["punctuator"] if manifest.get("punctuates") else [])]


def signatures(manifest: dict[str, Any]) -> dict[str, tuple[dict[str, Tensor], list[str]]]:
    """Each graph's example inputs, whose first axes are free, and its outputs. A mask is free in both."""

    def indices(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.int32)

    spec = manifest["network"]
    size, vectors = spec["embedding"], torch.zeros(9, spec["width"])
    lanes = {} if "transformer" in spec else {"mask": indices(3, 5)}
    return {
        "encoder": (
            {"pieces": torch.zeros(15, size), "features": indices(15, 2), "arcs": indices(7, 3), **lanes},
            ["vectors", "scores"],
        ),
        "punctuator": ({"vectors": vectors, "arcs": indices(7, 3)}, ["scores"]),
        "splitter": ({"vectors": vectors, "tokens": indices(7, 11), "own": torch.zeros(7, size)}, ["scores"]),
        "parser": (
            {"vectors": vectors, "words": indices(15, 4), "own": torch.zeros(15, 2 * size), "mask": indices(3, 5)},
            ["scores", "tags", "labelling"],
        ),
        "tagger": (
            {
                "ends": torch.zeros(5, 2 * spec["width"]),
                "own": torch.zeros(5, size),
                "labelling": torch.zeros(5, 2 * spec["label"]),
                "words": indices(5, 12),
            },
            ["scores"],
        ),
        "labeler": ({"labelling": torch.zeros(5, 2 * spec["label"]), "heads": indices(5, 1)}, ["scores"]),
    }


def exportable(trained: Network, quantized: bool, samples: list[Batch] | None = None) -> Network:
    """A copy whose large layers are swapped for ones that can only be exported."""
    network = copy.deepcopy(trained).cpu().eval()
    for module in network.modules():
        module._forward_pre_hooks.clear()
        if hasattr(module, "set_attn_implementation"):
            module.set_attn_implementation("eager")  # type: ignore[operator]
    ranges = input_ranges(network, samples)
    for name in ranges:
        layer = network.get_submodule(name)
        if isinstance(layer, Lstm):
            reach = max(map(abs, ranges[name])) if quantized else UNCLIPPED
            network.set_submodule(name, LaneLstm(layer, reach, quantized))
        elif quantized and isinstance(layer, nn.Linear) and is_quantized(layer):
            # A pretrained encoder reads one window a call, and is rounded more finely by that window's own range.
            alone = name.startswith("encoder.") and network.encoder.is_transformer
            network.set_submodule(name, QuantizedLinear(layer, None if alone else ranges[name]))
    return network


def write_graphs(network: Network, manifest: dict[str, Any], folder: Path, names: list[str]) -> None:
    for name in names:
        inputs, outputs = signatures(manifest)[name]
        axes = {key: {0: f"{key}_count"} for key in [*inputs, *outputs]}
        if "mask" in inputs:
            axes["mask"][1] = "lane"
        if name == "parser":
            axes["scores"][1] = "lane"
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                network.get_submodule(name),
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


def export_heads(trained: Network, folder: Path, samples: list[Batch], quantized: bool) -> None:
    write_graphs(exportable(trained, quantized, samples), read_manifest(folder), folder, trained.heads or [])


def export(trained: Network, manifest: dict[str, Any], folder: Path, quantized: bool) -> None:
    network = exportable(trained, quantized)
    (folder / "embeddings.bin").write_bytes(pack_table(network.table.weight.detach(), manifest["embeddings"]["bits"]))
    write_graphs(network, manifest, folder, graphs_of(manifest))
    if "window" in manifest:
        path = folder / "encoder.onnx"
        # ONNX adds to the end of a file that is there, and lets only its owner read one that it makes.
        (folder / ENCODER_WEIGHTS).write_bytes(b"")
        onnx.save(onnx.load(path), path, save_as_external_data=True, location=ENCODER_WEIGHTS, size_threshold=2**16)


def encoder_bytes(folder: Path, place: ExternalDataInfo) -> bytes:
    """Reads the folder's own file, whichever the graph names. ONNX would refuse it as the link that pnpm installs."""
    with (folder / ENCODER_WEIGHTS).open("rb") as file:
        file.seek(place.offset or 0)
        return file.read(place.length)


def read_table(folder: Path) -> Tensor:
    embeddings = read_manifest(folder)["embeddings"]
    return unpack_table((folder / "embeddings.bin").read_bytes(), embeddings["rows"], embeddings["bits"])


def read_weights(folder: Path, with_encoder: bool) -> dict[str, Tensor]:
    """A folder's float weights where training left them, and else those in its graphs."""
    if (folder / FLOAT_WEIGHTS).exists():
        return torch.load(folder / FLOAT_WEIGHTS, map_location="cpu")
    stored = {"table.weight": read_table(folder)}
    for name in graphs_of(read_manifest(folder))[0 if with_encoder else 1 :]:
        graph = onnx.load(folder / f"{name}.onnx", load_external_data=False).graph
        for value in graph.initializer:
            if value.external_data:
                value.raw_data = encoder_bytes(folder, ExternalDataInfo(value))
                value.data_location = onnx.TensorProto.DEFAULT
            stored[f"{name}.{value.name}"] = torch.from_numpy(numpy_helper.to_array(value).copy())
        # The exporter stores equal weights once.
        for node in graph.node:
            if node.op_type == "Identity" and f"{name}.{node.input[0]}" in stored:
                stored[f"{name}.{node.output[0]}"] = stored[f"{name}.{node.input[0]}"]
    return dequantize(stored) | trained_lstms(stored)


def load_into(network: Network, manifest: dict[str, Any], folder: Path, only: str = "") -> None:
    """Starts a network from a folder's weights. Labels are matched by name, so the label sets may differ."""
    source, weights, state = read_manifest(folder), read_weights(folder, network.heads is None), network.state_dict()
    for kind, layers in LABELLED.items():
        for name in (f"{layer}.{part}" for layer in layers for part in ("weight", "bias")):
            if name in weights:
                rows = weights.pop(name)
                weights[name] = state[name].clone()
                for index, label in enumerate(manifest.get(kind, [])):
                    if label in source.get(kind, []):
                        weights[name][index] = rows[source[kind].index(label)]
    network.load_state_dict({name: weights[name] for name in state if name in weights and name.startswith(only)}, False)
