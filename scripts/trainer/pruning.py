"""Prunes a pretrained encoder's heads and neurons without a gradient step.

Each round ranks all units by the Fisher information of the boundary logits for each product that they cost, and drops
the least. Then, from the bottom up, each output matrix is refitted by ridge regression, so that the sums that enter
each LayerNorm come as close as they can to the dense encoder's.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from batches import Batch
from loop import report
from network import Network, Pretrained
from objective import encode
from pruned import Pruned, Sublayer, from_hugging_face
from torch import Tensor, nn
from torch.nn import functional as F

# The runtime multiplies sixteen columns at a time.
NEURONS_A_STEP = 16
FEWEST_NEURONS = 32
# Logits are divided by this before they are taken for doubts, so that gaps near a doubt count too.
SOFTNESS = 2.0
# In the top layer, a piece beside the most doubtful gap counts as this many others. In the bottom one all are alike.
DOUBT_WEIGHT = 12.0
RIDGE = 0.003


@dataclass
class Dense:
    """What the dense encoder computes for one batch, with a row for each real piece."""

    sums: list[Tensor]
    vectors: Tensor
    # From 0 to 1: the greater doubt of the two gaps beside the piece.
    doubts: Tensor
    logits: Tensor


def doubt(logits: Tensor) -> Tensor:
    probability = (logits / SOFTNESS).sigmoid()
    return 4 * probability * (1 - probability)


@torch.no_grad()
def observe(network: Network, body: Pruned, batch: Batch) -> Dense:
    real, sums = batch["pieces"] >= 0, []
    hooks = [
        each.norm.register_forward_pre_hook(lambda _, given: sums.append(given[0][real].half()))
        for each in body.sublayers
    ]
    vectors, logits = encode(network, batch)
    for hook in hooks:
        hook.remove()
    beside = batch["arcs"][:, :2].flatten()
    doubts = torch.zeros(len(vectors)).scatter_reduce(0, beside, doubt(logits[:, 0]).repeat_interleave(2), "amax")
    return Dense(sums, vectors[real.flatten()], doubts[real.flatten()], logits[:, 0])


def fisher_information(network: Network, body: Pruned, batches: list[Batch]) -> list[Tensor]:
    """For each unit, how much the boundaries would change if it always gave its mean."""
    totals = [torch.zeros(each.units) for each in body.sublayers]
    seen: list[Tensor] = []
    hooks = [each.output.register_forward_pre_hook(lambda _, given: seen.append(given[0])) for each in body.sublayers]
    for batch in batches:
        logits = encode(network, batch)[1]
        asked = torch.stack([batch["boundaries"] > -2, batch["commas"] > -2], 1)
        # With random signs, the square of this sum's gradient is on average the sum of each logit's square.
        signs = torch.randint(2, logits.shape) * 2 - 1
        gradients = torch.autograd.grad((logits * doubt(logits.detach()).sqrt() * signs * asked).sum(), seen)
        for total, activations, gradient in zip(totals, (each.detach() for each in seen), gradients, strict=True):
            effects = ((activations - activations[batch["pieces"] >= 0].mean(0)) * gradient).sum(1)
            total += effects.view(len(effects), len(total), -1).sum(2).square().sum(0)
        seen.clear()
    for hook in hooks:
        hook.remove()
    return totals


def products(sublayer: Sublayer) -> int:
    return sublayer.input.weight.numel() + sublayer.output.weight.numel()


def best_units(body: Pruned, worth: list[Tensor], budget: float) -> list[Tensor]:
    """The units of each sublayer that are worth most for their cost, up to `budget` products a piece in all."""
    costs = [torch.full((each.units,), products(each) / each.units) for each in body.sublayers]
    rates, order = (torch.cat(worth) / torch.cat(costs)).sort(descending=True)
    least = rates[torch.cat(costs)[order].cumsum(0) <= budget][-1]
    kept = []
    for sublayer, own, cost in zip(body.sublayers, worth, costs, strict=True):
        step, fewest = (NEURONS_A_STEP, FEWEST_NEURONS) if sublayer.size == 1 else (1, 1)
        count = max(round(int((own / cost >= least).sum()) / step) * step, fewest)
        kept.append(own.topk(min(count, len(own))).indices.sort().values)
    return kept


def with_units(body: Pruned, kept: list[Tensor]) -> Pruned:
    state = body.state_dict()
    for at, (sublayer, units) in enumerate(zip(body.sublayers, kept, strict=True)):
        for name in (f"stack.{at}.input.weight", f"stack.{at}.input.bias"):
            state[name] = state[name].unflatten(0, (-1, sublayer.units, sublayer.size))[:, units].flatten(0, 2)
        name = f"stack.{at}.output.weight"
        state[name] = state[name].unflatten(1, (sublayer.units, sublayer.size))[:, units].flatten(1)
    smaller = Pruned(body.config, [len(units) for units in kept])
    smaller.load_state_dict(state)
    return smaller


def regress(layer: nn.Linear, rows: Iterator[tuple[Tensor, Tensor, Tensor]]) -> Tensor:
    """Fits a layer to rows of inputs, outputs and weights, staying near its present weights where they say little.

    Returns, for each input, the share of its variance that the other inputs do not explain.
    """
    size = layer.in_features + 1
    gram, cross = torch.zeros(size, size).double(), torch.zeros(size, layer.out_features).double()
    for inputs, outputs, weights in rows:
        given = F.pad(inputs, (0, 1), value=1)
        weighted = given.T * weights
        gram += weighted @ given
        cross += weighted @ outputs
    variances = (gram.diagonal() - gram[-1].square() / gram[-1, -1])[:-1]
    ridge = RIDGE * variances.median() * torch.eye(size)
    inverse = torch.linalg.inv(gram + ridge)
    fitted = inverse @ (cross + ridge.double() @ torch.cat([layer.weight.T, layer.bias[None]]).double())
    layer.weight.copy_(fitted[:-1].T)
    layer.bias.copy_(fitted[-1])
    return (1 / (inverse.diagonal()[:-1] * variances)).clamp(0, 1).float()


@torch.no_grad()
def refit(
    network: Network, body: Pruned, batches: list[Batch], dense: list[Dense]
) -> tuple[list[Tensor], list[Tensor]]:
    """Returns how far each unit is one of a kind, from 0 to 1, and each batch's vectors."""
    masks = [batch["pieces"] >= 0 for batch in batches]
    streams = [
        body.embed(network.encoder.embed(network.table(batch["pieces"].clamp(min=0)), batch["features"]))
        for batch in batches
    ]
    uniqueness = []
    for at, sublayer in enumerate(body.sublayers):
        activations = [sublayer.activations(stream, real) for stream, real in zip(streams, masks, strict=True)]
        emphasis = DOUBT_WEIGHT * (at / len(body.sublayers)) ** 2
        rows = (
            (own[real], wanted.sums[at] - stream[real], 1 + emphasis * wanted.doubts)
            for own, stream, real, wanted in zip(activations, streams, masks, dense, strict=True)
        )
        uniqueness.append(regress(sublayer.output, rows).view(sublayer.units, -1).mean(1))
        streams = [sublayer.norm(x + sublayer.output(own)) for x, own in zip(streams, activations, strict=True)]
    return uniqueness, streams


def prune(network: Network, batches: list[Batch], shares: list[float], config: dict[str, object]) -> list[int]:
    """Prunes in rounds, to each share of the dense encoder's products in turn. Returns each sublayer's units."""
    encoder = network.eval().encoder
    if not isinstance(encoder.body, Pretrained):
        raise SystemExit("only a whole pretrained encoder can be pruned")
    body = encoder.body = from_hugging_face(encoder.body.model, config)
    whole = sum(map(products, body.sublayers))
    dense = [observe(network, body, batch) for batch in batches]
    uniqueness = [torch.ones(each.units) for each in body.sublayers]
    for number, share in enumerate(shares):
        # The first round is the dearest and its choices are the easiest, so it looks at fewer batches.
        information = fisher_information(network, body, batches if number else batches[::2])
        # Units that can replace each other must not all go at once, so the discount is only partial.
        worth = [own * alone.sqrt() for own, alone in zip(information, uniqueness, strict=True)]
        body = encoder.body = with_units(body, best_units(body, worth, share * whole))
        uniqueness, vectors = refit(network, body, batches, dense)
        with torch.no_grad():
            logits = torch.cat(
                [encoder.score(v.flatten(0, 1), b["arcs"]) for v, b in zip(vectors, batches, strict=True)]
            )
        found, wanted = logits[:, 0] > 0, torch.cat([each.logits for each in dense]) > 0
        agreement = round(200 * float((found & wanted).sum() / (found.sum() + wanted.sum()).clamp(min=1)), 2)
        report(step=0, steps=0, dev={f"agreement at {share}": agreement})
    with torch.no_grad():
        for reader in (encoder.head, encoder.dependent):
            rows = (
                (own[batch["pieces"] >= 0], reader(wanted.vectors), 1 + DOUBT_WEIGHT * wanted.doubts)
                for own, batch, wanted in zip(vectors, batches, dense, strict=True)
            )
            regress(reader, rows)
    return [each.units for each in body.sublayers]
