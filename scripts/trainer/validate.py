"""Scores on development windows, to choose a checkpoint. `fasila eval` gives the figures that are reported."""

from collections import Counter, defaultdict

import torch
from batches import Batch
from network import Network
from objective import encode, predict
from torch.nn import functional as F


@torch.no_grad()
def validate(network: Network, batches: list[tuple[str, Batch]]) -> dict[str, float]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    network.eval()
    for name, batch in batches:
        scores = predict(network, batch, own_heads=True)
        for task in ("boundaries", "commas", "cuts", "contractions"):
            if task in scores and (gold := batch[task] == 1).any():
                found = (scores[task] > 0) & (batch[task] >= 0)
                counts[f"{name} {task}"].update(right=2 * int((gold & found).sum()), all=int(gold.sum() + found.sum()))
        if "marks" in scores and (asked := batch["marks"] >= 0).any():
            gold, found = batch["marks"][asked], scores["marks"].argmax(1)[asked]
            right, both = ((gold == found) & (gold > 1)).sum(), (gold > 1).sum() + (found > 1).sum()
            counts[f"{name} marks"].update(right=2 * int(right), all=int(both))
        for task in ("links", "xpos", "feats"):
            if task in scores and (known := batch[task] >= 0).any():
                right = known & (scores[task].argmax(1) == batch[task])
                counts[f"{name} {task}"].update(right=int(right.sum()), all=int(known.sum()))
        if "heads" in scores:
            right = (scores["heads"].argmax(2) == batch["heads"]) & (
                scores["relations"].argmax(2) == batch["relations"]
            )
            counts[f"{name} las"].update(right=int(right.sum()), all=int((batch["heads"] >= 0).sum()))
    network.train()
    return {name: round(100 * count["right"] / max(count["all"], 1), 2) for name, count in counts.items()}


@torch.no_grad()
def temperature(network: Network, batches: list[tuple[str, Batch]]) -> float:
    """What boundary scores are best divided by to be log odds."""
    scores = torch.cat([encode(network.eval(), batch)[1][:, 0] for _, batch in batches])
    labels = torch.cat([batch["boundaries"] for _, batch in batches])
    known = (labels == 0) | (labels == 1)
    losses = {
        twentieths / 20: float(
            F.binary_cross_entropy_with_logits(scores[known] * 20 / twentieths, labels[known].float())
        )
        for twentieths in range(10, 61)
    }
    return min(losses, key=lambda value: losses[value])
