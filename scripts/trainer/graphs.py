"""A folder's exported graphs, run on one window as the product runs them."""

from pathlib import Path

import onnxruntime
import torch
from torch import Tensor
from torch.nn import functional as F

# The depth at which an encoder that can skim reads a piece in full.
DEEPEST = 4


def lane(**inputs: Tensor) -> dict[str, Tensor]:
    """One window's rows and the gap row after them, with their mask."""
    size = len(next(iter(inputs.values())))
    rows = {name: F.pad(value, (0, 0, 0, 1)) for name, value in inputs.items()}
    return rows | {"mask": torch.arange(size + 1)[None] < size}


class Graphs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sessions: dict[str, onnxruntime.InferenceSession] = {}

    def session(self, graph: str) -> onnxruntime.InferenceSession:
        if graph not in self.sessions:
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = torch.get_num_threads()
            self.sessions[graph] = onnxruntime.InferenceSession(self.folder / f"{graph}.onnx", options)
        return self.sessions[graph]

    def run(self, graph: str, **inputs: Tensor) -> list[Tensor]:
        arrays = {name: (value if value.is_floating_point() else value.int()).numpy() for name, value in inputs.items()}
        return [torch.from_numpy(output) for output in self.session(graph).run(None, arrays)]

    def encode(self, pieces: Tensor, features: Tensor, arcs: Tensor) -> tuple[Tensor, Tensor]:
        """A window's vectors and flat arc scores, from the embeddings of its pieces."""
        names = {value.name for value in self.session("encoder").get_inputs()}
        inputs = {"pieces": pieces, "features": features}
        if "depths" in names:
            inputs["depths"] = torch.full((1, len(pieces)), DEEPEST)
        vectors, scores = self.run("encoder", **(lane(**inputs) if "mask" in names else inputs), arcs=arcs)
        return vectors[: len(pieces)], scores

    def parse(self, vectors: Tensor, words: Tensor, own: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The arc scores of a window's words, their tag scores, and the labeler's inputs."""
        arcs, tags, labelling = self.run("parser", vectors=vectors, **lane(words=words, own=own))
        return arcs[:-1, :-1], tags[:-1], labelling[:-1]
