"""Checks that a folder's ONNX graphs agree with the PyTorch weights that training left in it.

`parity.py FOLDER`, with batches of one window each on standard input. For each kind of decision it prints how many
differ, and of how many.
"""

import json
import sys
from pathlib import Path

import torch
from batches import Batch, read_frames, unpack
from folder import graphs_of, load_into, read_manifest
from graphs import Graphs
from network import CUTS, LINKS, MARKS, Network
from objective import Scores, predict
from torch import Tensor

YES_OR_NO = {"boundaries", "cuts"}
# Nearly every answer to these is "none", which would hide their differences. So a shared one does not count.
MOSTLY_NONE = YES_OR_NO | {"marks", "cases"}


def exported_scores(graphs: Graphs, names: list[str], network: Network, batch: Batch) -> Scores:
    """What the graphs say, each fed by the one before, under the names that `predict` uses."""
    pieces, own = network.table(batch["pieces"][0]), network.table(batch["wordPieces"][0]).flatten(1)
    vectors, arcs = graphs.encode(pieces, batch["features"][0], batch["arcs"])
    (splits,) = graphs.run("splitter", vectors=vectors, tokens=batch["tokens"], own=network.table(batch["tokenPieces"]))
    heads, tags, labelling = graphs.parse(vectors, batch["words"][0], own)
    (relations,) = graphs.run("labeler", labelling=labelling, heads=batch["heads"].T)
    scores = {"boundaries": arcs[:, 0], "links": splits[:, :LINKS], "cuts": splits[:, LINKS : LINKS + CUTS]}
    scores |= {"heads": heads, "tags": tags, "relations": relations}
    if "punctuator" in names:
        (punctuation,) = graphs.run("punctuator", vectors=vectors, arcs=batch["arcs"])
        scores |= {"marks": punctuation[:, :MARKS], "cases": punctuation[:, MARKS:]}
    if "tagger" in names:
        ends = vectors.index_select(0, batch["words"][0, :, :2].flatten()).view(len(labelling), -1)
        first = network.table(batch["wordPieces"][0, :, 0])
        (tagged,) = graphs.run("tagger", ends=ends, own=first, labelling=labelling, words=batch["neighbours"])
        xpos = network.tagger.xpos.out_features
        scores |= {"xpos": tagged[:, :xpos], "feats": tagged[:, xpos:-2]}
    return scores


def decisions(name: str, scores: Tensor) -> Tensor:
    return ((scores > 0).long() if name in YES_OR_NO else scores.argmax(-1)).flatten()


@torch.no_grad()
def disagreement(folder: Path) -> dict[str, tuple[int, int]]:
    manifest = read_manifest(folder)
    network = Network(manifest).eval()
    load_into(network, manifest, folder)
    graphs = Graphs(folder)
    counts: dict[str, tuple[int, int]] = {}
    for frame in read_frames(sys.stdin.buffer):
        batch = unpack(frame, torch.device("cpu"))
        expected = predict(network, batch)
        for name, scores in exported_scores(graphs, graphs_of(manifest), network, batch).items():
            # The product never asks for a cut past a token's end, or for a link across a space.
            asked = batch[name].flatten() >= 0 if name in ("cuts", "links") else slice(None)
            ours, theirs = decisions(name, scores)[asked], decisions(name, expected[name])[asked]
            counted = int((ours + theirs > 0).sum()) if name in MOSTLY_NONE else len(ours)
            differing, total = counts.get(name, (0, 0))
            counts[name] = (differing + int((ours != theirs).sum()), total + counted)
    return counts


if __name__ == "__main__":
    print(json.dumps(disagreement(Path(sys.argv[1]))))
