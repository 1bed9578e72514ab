"""Checks that a folder's ONNX graphs agree with the PyTorch weights that training left in it.

`parity.py FOLDER`, with batches of one window each on standard input. It prints the worst disagreement of each output,
as the mean absolute difference over the mean absolute score.
"""

import json
import sys
from pathlib import Path

import torch
from batches import read_frames, unpack
from folder import load_into, read_manifest
from graphs import Graphs
from network import Network
from objective import predict


@torch.no_grad()
def disagreement(folder: Path) -> dict[str, float]:
    manifest = read_manifest(folder)
    network = Network(manifest).eval()
    load_into(network, manifest, folder)
    graphs = Graphs(folder)
    worst: dict[str, float] = {}
    for frame in read_frames(sys.stdin.buffer):
        batch = unpack(frame, torch.device("cpu"))
        pieces, own = network.table(batch["pieces"][0]), network.table(batch["wordPieces"][0]).flatten(1)
        vectors, arcs = graphs.encode(pieces, batch["features"][0], batch["arcs"])
        first_pieces = network.table(batch["tokenPieces"])
        (splits,) = graphs.run("splitter", vectors=vectors, tokens=batch["tokens"], own=first_pieces)
        heads, tags, labelling = graphs.parse(vectors, batch["words"][0], own)
        (relations,) = graphs.run("labeler", labelling=labelling, heads=batch["heads"].T)
        exported = {
            "boundaries": arcs[:, 0],
            "cuts": splits[:, 3:-1],
            "heads": heads,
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
