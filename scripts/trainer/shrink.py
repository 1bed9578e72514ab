"""Starts a network from a trained one with wider BiLSTMs, keeping as much of what that one computes as fits.

The units that go are those which the others predict best and the loss needs least. Whatever read a lost unit reads its
least-squares prediction instead.
"""

from dataclasses import dataclass

import torch
from batches import Batch
from lanes import SIDES
from network import Network, Recurrent
from objective import WEIGHTS, loss, predict
from torch import Tensor, nn

# The sizes in model.json that it can lower.
SIZES = {"width", "rank", "wordHidden", "wordRank"}
# The layers that read each BiLSTM, and how many of its vectors their input begins with.
READERS = {
    "encoder.body": {
        "encoder.head": 1,
        "encoder.dependent": 1,
        "encoder.classifier": 1,
        "splitter.token": 2,
        "parser.word": 2,
        "tagger.word": 2,
        "punctuator.hidden": 2,
        "flat_labels": 1,
    },
    "parser.body": {"parser.roles": 1, "parser.tags": 1},
}


@dataclass
class Observed:
    """A BiLSTM's values, with a row for each real position in some batches."""

    inputs: Tensor
    states: list[Tensor]
    # The loss's gradients at the states.
    gradients: list[Tensor]
    outputs: Tensor


def observe(network: Network, name: str, batches: list[Batch]) -> Observed:
    body = network.get_submodule(name)
    assert isinstance(body, Recurrent)
    states: list[Tensor] = []
    ends: list[Tensor] = []
    hooks = [layer.register_forward_hook(lambda _, __, output: states.append(output)) for layer in body.layers]
    hooks.append(body.register_forward_hook(lambda _, given, output: ends.extend([*given, output])))
    rows = []
    for batch in batches:
        total = loss(predict(network, batch), batch, {}, 0, WEIGHTS)
        if states:
            inputs, real, outputs = ends
            inner = [each.transpose(0, 1) for each in (*states, *torch.autograd.grad(total, states))]
            rows.append([each[real].detach() for each in (inputs, outputs, *inner)])
        states.clear()
        ends.clear()
    for hook in hooks:
        hook.remove()
    if not rows:
        raise SystemExit("narrowing the word stage needs a sample of trees")
    inputs, outputs, *inner = (torch.cat(column).double() for column in zip(*rows, strict=True))
    return Observed(inputs, inner[: len(body.layers)], inner[len(body.layers) :], outputs)


def moments(values: Tensor) -> Tensor:
    return values.T @ values / len(values) + 1e-5 * torch.eye(values.shape[1])


def regression(given: Tensor, wanted: Tensor) -> Tensor:
    """The matrix that best takes a row of `given`, as a column, to its row of `wanted`."""
    return torch.linalg.solve(moments(given), given.T @ wanted / len(given)).T


def best_units(states: list[Tensor], gradients: list[Tensor], count: int) -> list[int]:
    """Of one direction's units, those to keep. Layers are added together, so all keep the same ones."""
    kept = list(range(states[0].shape[1]))
    layers = [(moments(own), slopes.square().mean(0)) for own, slopes in zip(states, gradients, strict=True)]
    while len(kept) > count:
        costs = [need[kept] / spread[kept][:, kept].inverse().diagonal() for spread, need in layers]
        kept.pop(int(torch.stack(costs).sum(0).argmin()))
    return kept


@torch.no_grad()
def shrink_body(old: Recurrent, new: Recurrent, seen: Observed) -> None:
    states, gradients = seen.states, seen.gradients
    was, hidden = states[0].shape[1] // 2, new.norm.weight.shape[0] // 2
    halves = [slice(0, was), slice(was, None)]
    units = [best_units([s[:, half] for s in states], [g[:, half] for g in gradients], hidden) for half in halves]
    kept = units[0] + [was + unit for unit in units[1]]
    gates = [[gate * was + unit for gate in range(4) for unit in own] for own in units]
    for depth, (before, after) in enumerate(zip(old.layers, new.layers, strict=True)):
        weights = {name: value.double() for name, value in before.state_dict().items()}
        inward = torch.cat([weights[f"weight_ih_{side}"][rows] for side, rows in zip(SIDES, gates, strict=True)])
        below = seen.inputs if depth == 0 else torch.stack(states[:depth]).sum(0)
        left = below if depth == 0 else below[:, kept]
        inward = inward @ regression(left, old.funnels[depth](below.float()).double())
        if isinstance(funnel := new.funnels[depth], nn.Linear):
            # The directions in which the gates vary most, with the funnel's outputs all equally wide.
            variances, directions = torch.linalg.eigh(inward @ moments(left) @ inward.T)
            widths, directions = variances[-funnel.out_features :].sqrt(), directions[:, -funnel.out_features :]
            mixing = torch.linalg.qr(torch.randn(len(widths), len(widths)).double()).Q
            scale = (widths / inward.std() / len(inward) ** 0.5).mean()
            funnel.weight.copy_(mixing @ (directions / widths * scale).T @ inward)
            inward = directions * widths / scale @ mixing.T
        for side, half, own, rows, part in zip(SIDES, halves, units, gates, inward.chunk(2), strict=True):
            past = states[depth][:, half]
            after.get_parameter(f"weight_ih_{side}").copy_(part)
            after.get_parameter(f"weight_hh_{side}").copy_(
                weights[f"weight_hh_{side}"][rows] @ regression(past[:, own], past)
            )
            for bias in (f"bias_ih_{side}", f"bias_hh_{side}"):
                after.get_parameter(bias).copy_(weights[bias][rows])
    new.norm.load_state_dict({name: value[kept] for name, value in old.norm.state_dict().items()})


@torch.no_grad()
def refit(old: nn.Module, new: nn.Module, copies: int, mapping: Tensor) -> None:
    """Lets a layer read new vectors. `mapping` takes one, with a 1 after it, to the old vector."""
    weight, bias = old.get_parameter("weight").double(), old.get_parameter("bias")
    parts = [part @ mapping for part in weight[:, : copies * len(mapping)].chunk(copies, 1)]
    new.get_parameter("weight").copy_(
        torch.cat([*(part[:, :-1] for part in parts), weight[:, copies * len(mapping) :]], 1)
    )
    new.get_parameter("bias").copy_(bias + sum(part[:, -1] for part in parts))


def shrink(old: Network, new: Network, batches: list[Batch]) -> None:
    shapes = {name: value.shape for name, value in old.eval().state_dict().items()}
    new.eval().load_state_dict(
        {name: old.state_dict()[name] for name, value in new.state_dict().items() if shapes.get(name) == value.shape},
        False,
    )
    layers = dict(old.named_modules())
    for name, readers in READERS.items():
        before, after = old.get_submodule(name), new.get_submodule(name)
        if str(before) == str(after):
            continue
        assert isinstance(before, Recurrent) and isinstance(after, Recurrent)
        seen = observe(old, name, batches)
        shrink_body(before, after, seen)
        mapping = regression(nn.functional.pad(observe(new, name, batches).outputs, (0, 1), value=1), seen.outputs)
        for reader in readers.keys() & layers.keys():
            refit(layers[reader], new.get_submodule(reader), readers[reader], mapping)
