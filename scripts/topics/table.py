"""Fits the table of meanings, so that the sum of a sentence's rows points where the sentence encoder's vector does.

    table.py TERMS.json VECTORS.bin DIMENSIONS OUTPUT

A row starts as the encoder's vector for its text alone, times its weight. One linear map is fitted for all rows,
and then a ridge regression corrects each row that the sentences use. The output is laid out as a model's
embeddings.bin, at four bits.
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, normalize

RIDGE = 0.15
STEPS = 20
HELD_OUT = 20
"""One sentence in this many is only measured."""
CLIP = 2.6
"""Four bits span this many standard deviations of a row on each side."""


def centred(vectors: Tensor, texts: list[str]) -> Tensor:
    """Takes each script's mean away: that a text is Arabic says nothing of its subject."""
    firsts = torch.tensor([ord(text[len(text) // 2 :].lstrip()[:1] or " ") for text in texts])
    scripts = torch.bucketize(firsts, torch.tensor([0x370, 0x600, 0x900, 0x3000]))
    means = torch.zeros(5, vectors.shape[1]).index_add_(0, scripts, vectors)
    return vectors - (means / torch.bincount(scripts, minlength=5).clamp(min=1)[:, None])[scripts]


def bags(sentences: list[list[int]], weights: Tensor) -> Tensor:
    """[sentences, rows], sparse: the weight of each row in each sentence, which has length 1."""
    places = torch.tensor([(at, row) for at, rows in enumerate(sentences) for row in rows]).T
    values = weights[places[1]]
    lengths = torch.zeros(len(sentences)).index_add_(0, places[0], values**2).sqrt()
    size = (len(sentences), len(weights))
    return torch.sparse_coo_tensor(places, values / lengths[places[0]], size, check_invariants=True).coalesce()


def ridge(inputs: Tensor, targets: Tensor) -> Tensor:
    """Ridge regression by conjugate gradients, in the dual, since there are fewer sentences than rows."""
    forward, backward = inputs.to_sparse_csr(), inputs.T.to_sparse_csr()
    solution, residual, direction = torch.zeros_like(targets), targets, targets
    for _ in range(STEPS):
        product = forward @ (backward @ direction) + direction / RIDGE
        squared = residual.square().sum()
        step = squared / (direction * product).sum()
        solution, residual = solution + step * direction, residual - step * product
        if residual.square().sum() < 1e-6 * targets.square().sum():
            break
        direction = residual + residual.square().sum() / squared * direction
    return backward @ solution


def packed(table: Tensor) -> bytes:
    scales = table.square().mean(1).sqrt() * CLIP / 7.5
    codes = (table / scales.clamp(min=1e-12)[:, None] + 7.5).round().clamp(0, 15).to(torch.uint8)
    return scales.numpy().tobytes() + (codes[:, 0::2] + 16 * codes[:, 1::2]).numpy().tobytes()


def main(terms_file: str, vectors_file: str, dimensions: str, output: str) -> None:
    torch.manual_seed(1)
    terms = json.loads(Path(terms_file).read_text("utf-8"))
    texts = [item["text"] for item in terms["rows"] + terms["sentences"]]
    size = len(terms["rows"])
    vectors = torch.frombuffer(bytearray(Path(vectors_file).read_bytes()), dtype=torch.float32).view(len(texts), -1)
    alone, targets = centred(vectors[:size], texts[:size]), normalize(centred(vectors[size:], texts[size:]))
    weights = torch.tensor([row["weight"] for row in terms["rows"]])
    sentences = [sentence["rows"] for sentence in terms["sentences"]]
    held = torch.arange(len(sentences)) % HELD_OUT == 0
    fitted = bags([rows for rows, out in zip(sentences, held, strict=True) if not out], weights)
    measured = bags(sentences[::HELD_OUT], weights)

    def likeness(table: Tensor) -> float:
        return round(cosine_similarity(measured @ table, targets[held]).mean().item(), 3)

    sums = fitted @ alone
    scale = (sums * targets[~held]).sum() / sums.square().sum()
    identity = torch.eye(alone.shape[1])
    change = torch.linalg.solve(sums.T @ sums + 10 * identity, sums.T @ (targets[~held] - scale * sums))
    mapped = alone @ (scale * identity + change)
    table = mapped + ridge(fitted, targets[~held] - fitted @ mapped)
    print(json.dumps({"alone": likeness(alone), "mapped": likeness(mapped), "corrected": likeness(table)}))

    # The main directions are kept, and turned at random so that each needs the same four bits.
    main_directions = torch.linalg.eigh(targets.T @ targets).eigenvectors[:, -int(dimensions) :]
    turn = torch.linalg.qr(torch.randn(int(dimensions), int(dimensions))).Q
    Path(output).write_bytes(packed(weights[:, None] * table @ (main_directions @ turn) / scale))


if __name__ == "__main__":
    main(*sys.argv[1:])
