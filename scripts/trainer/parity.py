"""Checks that a folder's ONNX graphs agree with the PyTorch weights that training left in it.

`parity.py FOLDER`, with batches of one window each on standard input. It prints the worst disagreement of each output,
as the mean absolute difference over the mean absolute score.
"""

import json
import sys
from pathlib import Path

import onnxruntime
import torch
from batches import read_frames, unpack
from folder import graphs_of, load_into, read_manifest
from network import Network
from objective import predict
from torch import Tensor
from torch.nn import functional as F


def lane(**inputs: Tensor) -> dict[str, Tensor]:
    """One window's rows and the gap row after them, with their mask."""
    size = len(next(iter(inputs.values())))
    rows = {name: F.pad(value, (0, 0, 0, 1)) for name, value in inputs.items()}
    return rows | {"mask": torch.arange(size + 1)[None] < size}


@torch.no_grad()
def disagreement(folder: Path) -> dict[str, float]:
    manifest = read_manifest(folder)
    network = Network(manifest).eval()
    load_into(network, manifest, folder)
    sessions = {name: onnxruntime.InferenceSession(folder / f"{name}.onnx") for name in graphs_of(manifest)}

    def run(graph: str, **inputs: Tensor) -> list[Tensor]:
        arrays = {name: (value if value.is_floating_point() else value.int()).numpy() for name, value in inputs.items()}
        return [torch.from_numpy(output) for output in sessions[graph].run(None, arrays)]

    worst: dict[str, float] = {}
    for frame in read_frames(sys.stdin.buffer):
        batch = unpack(frame, torch.device("cpu"))
        pieces, own = network.table(batch["pieces"][0]), network.table(batch["wordPieces"][0]).flatten(1)
        window = {"pieces": pieces, "features": batch["features"][0]}
        vectors, arcs = run("encoder", **(window if "window" in manifest else lane(**window)), arcs=batch["arcs"])
        (splits,) = run("splitter", vectors=vectors, tokens=batch["tokens"], own=network.table(batch["tokenPieces"]))
        heads, tags, labelling = (
            output[:-1] for output in run("parser", vectors=vectors, **lane(words=batch["words"][0], own=own))
        )
        (relations,) = run("labeler", labelling=labelling, heads=batch["heads"].T)
        exported = {
            "boundaries": arcs[:, 0],
            "cuts": splits[:, 3:],
            "heads": heads[:, :-1],
            "tags": tags,
            "relations": relations,
        }
        for name, expected in predict(network, batch).items():
            if name in exported:
                difference = float((exported[name] - expected).abs().mean() / expected.abs().mean())
                worst[name] = max(worst.get(name, 0), difference)
    return worst


if __name__ == "__main__":
    print(json.dumps(disagreement(Path(sys.argv[1]))))
