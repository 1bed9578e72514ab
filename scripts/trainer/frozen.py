"""Training some heads alone, on vectors that the exported encoder gives once for each window."""

import hashlib
import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from batches import Batch, Frame, unpack
from folder import export_heads, read_manifest, read_table
from graphs import Graphs
from loop import report, train
from network import Network
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

CPU = torch.device("cpu")
RANGE_BATCHES = 12


class Frozen:
    """Adds to a batch what the frozen part of a model makes of it. That is kept on disk, a file for each window."""

    def __init__(self, folder: Path, network: Network, cache: Path) -> None:
        self.graphs, self.table = Graphs(folder), read_table(folder)
        # Training may have left finer embeddings than those that the product reads.
        network.table.weight.data = self.table
        self.needs_parser = network.runs("tagger") and not network.runs("parser", "labeler")
        self.parser_key = (
            torch.frombuffer(
                bytearray(hashlib.sha256((folder / "parser.onnx").read_bytes()).digest()), dtype=torch.uint8
            )
            if self.needs_parser
            else torch.zeros(0)
        )
        self.cache = cache / read_manifest(folder)["weights"]
        self.cache.mkdir(parents=True, exist_ok=True)

    def cached(self, key: list[Tensor], compute: Callable[[], Tensor]) -> Tensor:
        name = hashlib.sha256(b"".join(part.numpy().tobytes() for part in key)).hexdigest()
        path = self.cache / f"{name[:32]}.npy"
        if not path.exists():
            with path.with_suffix(".part").open("wb") as file:
                np.save(file, compute().half().numpy())
            path.with_suffix(".part").replace(path)
        return torch.from_numpy(np.load(path))

    def vectors(self, pieces: Tensor, features: Tensor) -> Tensor:
        return self.cached(
            [pieces, features], lambda: self.graphs.encode(self.table[pieces], features, pieces.new_zeros(1, 3))[0]
        )

    def labelling(self, batch: Batch, row: int) -> Tensor:
        """The parser's vectors for a row's words."""
        real, length = batch["sentences"][row] >= 0, batch["pieces"].shape[1]
        window = int(batch["words"][row, 0, 0]) // length
        words = batch["words"][row, real] - torch.tensor([window * length] * 2 + [0, 0])
        own, pieces = batch["wordPieces"][row, real], batch["pieces"][window]
        vectors = batch["vectors"][window * length : (window + 1) * length]
        return self.cached(
            [self.parser_key, pieces[pieces >= 0], words, own],
            lambda: self.graphs.parse(vectors, words, self.table[own].flatten(1))[2],
        )

    def __call__(self, frame: Frame, device: torch.device) -> Batch:
        batch = unpack(frame, CPU)
        real = batch["pieces"] >= 0
        windows = [self.vectors(batch["pieces"][row, own], batch["features"][row, own]) for row, own in enumerate(real)]
        batch["vectors"] = pad_sequence(windows, batch_first=True).flatten(0, 1).float()
        if self.needs_parser and "neighbours" in batch:
            batch["labelling"] = torch.cat([self.labelling(batch, row) for row in range(len(batch["words"]))]).float()
        return {name: value.to(device) for name, value in batch.items()}


def train_heads(network: Network, job: dict[str, Any], frames: Iterator[Frame], device: torch.device) -> None:
    """Passes over all the batches `epochs` times, and writes the graphs of the heads."""
    out = Path(job["out"])
    frozen = Frozen(Path(job["init"]), network, Path(job.get("vectors") or out / "checkpoint" / "vectors"))
    given = list(frames)
    for count, frame in enumerate(given, 1):
        frozen(frame, CPU)
        report(step=0, steps=0, encoded=count, batches=len(given))
    development = [frame for frame in given if "dev" in frame[0]]
    batches = [frame for frame in given if "dev" not in frame[0]]

    for name, parameter in network.named_parameters():
        parameter.requires_grad = network.runs(name.split(".")[0])
    shuffler = random.Random(job["seed"])
    order = [frame for _ in range(job["epochs"]) for frame in shuffler.sample(batches, len(batches))]
    schedule = {"steps": len(order), "validateEvery": job.get("validateEvery") or len(batches)}
    train(network, job | schedule, itertools.chain(development, order[job["resumeAt"] :]), device, frozen)
    export_heads(network, out, [frozen(frame, CPU) for frame in order[:RANGE_BATCHES]], not job["float"])
