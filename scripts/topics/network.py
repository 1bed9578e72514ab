"""Trains the topic network on the rows of src/topics/network/features.ts, and exports it. `fasila train` runs this.

Its one argument is a folder with job.json and rows.bin. It writes network.onnx and weights.safetensors there.
"""

import json
import random
import sys
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

UNIT = 32
"""A byte is this many times its value."""
CUES = 4
"""The vectors of how an utterance opens, goes on, ends and is worded. That of its subject follows them."""
PHRASES = 40
BACK = 6
"""With how many utterances before it an utterance's subject is compared."""
HIDDEN = 64
BATCH = 384
"""Utterances a step."""


class Network(nn.Module):
    """Two BiLSTM layers over the utterances, beside a linear model of the phrases around each gap."""

    def __init__(self, width: int, dimensions: int) -> None:
        super().__init__()
        self.sizes = [width - (CUES + 1) * dimensions - 2 * PHRASES, CUES * dimensions, dimensions, 2 * PHRASES]
        self.cues = nn.Sequential(nn.Dropout(0.4), nn.Linear(CUES * dimensions, 48), nn.ReLU(), nn.Dropout(0.15))
        self.subject = nn.Sequential(nn.Dropout(0.1), nn.Linear(dimensions, 48, bias=False))
        self.mix = nn.Sequential(nn.Linear(self.sizes[0] + 48 + BACK, 2 * HIDDEN), nn.ReLU(), nn.Dropout(0.1))
        self.layers = nn.ModuleList(nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True) for _ in range(2))
        self.boundary = nn.Linear(2 * HIDDEN, 1)
        # What a phrase says of the gap after its utterance, the gap before it, and the one before that.
        self.phrases = nn.Embedding.from_pretrained(torch.zeros(1 << 16, 3), freeze=False, padding_idx=0)  # type: ignore[no-untyped-call]

    def forward(self, rows: Tensor) -> Tensor:
        """From bytes [utterances, documents, width] to the logit of a boundary before each utterance."""
        scalars, cues, subject, hashes = rows.float().split(self.sizes, dim=-1)  # type: ignore[no-untyped-call]
        cues = self.cues(cues / UNIT)
        phrases = self.phrases((256 * (hashes[..., 0::2] + 128) + hashes[..., 1::2] + 128).long())
        votes = functional.dropout(phrases, 0.5, self.training).sum(2)
        if self.training:
            # Cue words differ between domains, so some documents have to be segmented by cohesion alone.
            worded = torch.rand(1, rows.shape[1], 1) > 0.25
            cues, votes = cues * worded, votes * worded
        votes = functional.pad(votes, (0, 0, 0, 0, 1, 1))

        subject = functional.normalize(self.subject(subject / UNIT), dim=-1)
        earlier = functional.pad(subject, (0, 0, 0, 0, BACK, 0))
        likeness = [(subject * earlier[BACK - back : -back]).sum(-1, keepdim=True) for back in range(1, BACK + 1)]
        state = self.mix(torch.cat([scalars / UNIT, cues, 3 * torch.cat(likeness, -1)], -1))
        for layer in self.layers:
            state = state + layer(state)[0]
        logits: Tensor = self.boundary(state)[..., 0] + votes[:-2, :, 0] + votes[1:-1, :, 1] + votes[2:, :, 2]
        return logits


def batches(documents: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Shuffled batches of documents of one length, so that nothing is padded."""
    by_size = defaultdict(list)
    for document in random.sample(documents, len(documents)):
        by_size[document["size"]].append(document)
    found = []
    for size, alike in by_size.items():
        step = max(1, BATCH // size)
        found += [alike[first : first + step] for first in range(0, len(alike), step)]
    return random.sample(found, len(found))


def loss(network: Network, rows: Any, batch: list[dict[str, Any]], restoring: float) -> Tensor:
    """Summed cross-entropy over the gaps that are not given. A `restoring` share of documents come with a draft."""
    size = batch[0]["size"]
    inputs = torch.from_numpy(np.stack([rows[document["first"] :][:size] for document in batch], 1))
    gold, asked = torch.zeros(size, len(batch)), torch.ones(size, len(batch))
    asked[0] = 0
    for column, document in enumerate(batch):
        gold[document["boundaries"], column] = 1
        if random.random() < restoring:
            draft = random.choice(document["drafts"])
            inputs[:, column, 0] = UNIT
            inputs[draft, column, 1] = UNIT
            asked[draft, column] = 0
    return functional.binary_cross_entropy_with_logits(network(inputs), gold, asked, reduction="sum")


def export(network: Network, width: int, folder: Path) -> None:
    save_file({name: weight.half() for name, weight in network.state_dict().items()}, folder / "weights.safetensors")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            nn.Sequential(network, nn.Sigmoid()).eval(),
            (torch.zeros(9, 1, width, dtype=torch.int8),),
            folder / "network.onnx",
            input_names=["rows"],
            output_names=["probabilities"],
            dynamic_axes={"rows": {0: "utterances"}, "probabilities": {0: "utterances"}},
            opset_version=17,
            dynamo=False,
        )


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text("utf-8"))
    torch.set_num_threads(1)
    torch.manual_seed(job["seed"])
    random.seed(job["seed"])
    rows = np.memmap(folder / "rows.bin", np.int8, "r").reshape(-1, job["width"])
    network = Network(job["width"], job["dimensions"])
    if job.get("init"):
        network.load_state_dict(load_file(job["init"]))

    epochs = job["epochs"]
    steps = epochs * len(batches(job["train"]))
    # A large epsilon keeps the steps of a seldom seen phrase small.
    groups: list[dict[str, Any]] = [
        {"params": [weight for weight in network.parameters() if weight is not network.phrases.weight]},
        {"params": [network.phrases.weight], "eps": 1e-3},
    ]
    optimizer = torch.optim.AdamW(groups, job["rate"], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 20, 1) * (1 - step / steps))

    def mean(total: float, split: str) -> float:
        return total / max(1, sum(int(document["size"]) for document in job[split]))

    best = float("inf")
    for epoch in range(1, epochs + 1):
        network.train()
        total = 0.0
        for batch in batches(job["train"]):
            summed = loss(network, rows, batch, job["restoring"])
            torch.autograd.backward(summed / BATCH)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += summed.item()
        network.eval()
        with torch.no_grad():
            dev = mean(sum(loss(network, rows, batch, 0).item() for batch in batches(job["dev"])), "dev")
        report = f"epoch {epoch}/{epochs}  loss {mean(total, 'train'):.4f}"
        print(f"{report}  dev {dev:.4f}" if job["dev"] else report, flush=True)
        if dev <= best:
            best, chosen = dev, {name: weight.clone() for name, weight in network.state_dict().items()}
    network.load_state_dict(chosen)
    export(network, job["width"], folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
