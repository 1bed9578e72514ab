"""Prunes a pretrained encoder's heads and neurons without a gradient step.

All units are ranked by the Fisher information of the boundary logits for each product that they cost, and the least
are dropped. Then, from the bottom up, each output matrix is refitted by ridge regression, so that the sums that enter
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


def regress(layer: nn.Linear, rows: Iterator[tuple[Tensor, Tensor, Tensor]]) -> None:
    """Fits a layer to rows of inputs, outputs and weights, staying near its present weights where they say little."""
    size = layer.in_features + 1
    gram, cross = torch.zeros(size, size).double(), torch.zeros(size, layer.out_features).double()
    for inputs, outputs, weights in rows:
        given = F.pad(inputs, (0, 1), value=1)
        weighted = given.T * weights
        gram += weighted @ given
        cross += weighted @ outputs
    variances = (gram.diagonal() - gram[-1].square() / gram[-1, -1])[:-1]
    ridge = RIDGE * variances.median() * torch.eye(size).double()
    fitted = torch.linalg.solve(gram + ridge, cross + ridge @ torch.cat([layer.weight.T, layer.bias[None]]).double())
    layer.weight.copy_(fitted[:-1].T)
    layer.bias.copy_(fitted[-1])


@torch.no_grad()
def refit(network: Network, body: Pruned, batches: list[Batch], dense: list[Dense]) -> Tensor:
    """Refits the body and the two layers that read it for arcs. Returns the boundary logits that they then give."""
    encoder = network.encoder
    masks = [batch["pieces"] >= 0 for batch in batches]
    streams = [
        body.embed(encoder.embed(network.table(each["pieces"].clamp(min=0)), each["features"])) for each in batches
    ]
    for at, sublayer in enumerate(body.sublayers):
        activations = [sublayer.activations(stream, real) for stream, real in zip(streams, masks, strict=True)]
        emphasis = DOUBT_WEIGHT * (at / len(body.sublayers)) ** 2
        rows = (
            (own[real], wanted.sums[at] - stream[real], 1 + emphasis * wanted.doubts)
            for own, stream, real, wanted in zip(activations, streams, masks, dense, strict=True)
        )
        regress(sublayer.output, rows)
        streams = [sublayer.norm(x + sublayer.output(own)) for x, own in zip(streams, activations, strict=True)]
    for reader in (encoder.head, encoder.dependent):
        rows = (
            (stream[real], reader(wanted.vectors), 1 + DOUBT_WEIGHT * wanted.doubts)
            for stream, real, wanted in zip(streams, masks, dense, strict=True)
        )
        regress(reader, rows)
    logits = [encoder.score(stream.flatten(0, 1), each["arcs"]) for stream, each in zip(streams, batches, strict=True)]
    return torch.cat(logits)[:, 0]


def prune(network: Network, batches: list[Batch], share: float, config: dict[str, object]) -> list[int]:
    """Keeps this share of the dense encoder's products. Returns each sublayer's units."""
    encoder = network.eval().encoder
    if not isinstance(encoder.body, Pretrained):
        raise SystemExit("only a whole pretrained encoder can be pruned")
    body = encoder.body = from_hugging_face(encoder.body.model, config)
    dense = [observe(network, body, batch) for batch in batches]
    # Gradients through the dense encoder are the dearest part, and ranking needs less text than refitting does.
    worth = fisher_information(network, body, batches[::2])
    body = encoder.body = with_units(body, best_units(body, worth, share * sum(map(products, body.sublayers))))
    found, wanted = refit(network, body, batches, dense) > 0, torch.cat([each.logits for each in dense]) > 0
    agreement = 200 * (found & wanted).sum() / (found.sum() + wanted.sum()).clamp(min=1)
    report(step=0, steps=0, dev={"agreement with the dense encoder": round(float(agreement), 2)})
    return [each.units for each in body.sublayers]
