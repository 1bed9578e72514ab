"""Evens out a pretrained encoder's activations before they are rounded to eight bits.

A few of its channels are ten times as wide as the rest, and they alone would set the step for all. So each large layer
centres its inputs and narrows the wide channels, and its weights and bias make up for both.
"""

from collections.abc import Iterator

import torch
from batches import Frame, unpack
from network import Network
from quantize import is_quantized
from torch import Tensor, nn

SAMPLE_BATCHES = 8
PIECES_A_SAMPLE = 750


def sampling(frames: Iterator[Frame], samples: list[Frame]) -> Iterator[Frame]:
    """Passes frames on, and keeps the first few training batches in `samples`."""
    for frame in frames:
        if "dev" not in frame[0] and len(samples) < SAMPLE_BATCHES:
            samples.append(frame)
        yield frame


@torch.no_grad()
def smooth(network: Network, samples: list[Frame]) -> None:
    """Gives each large layer of the encoder the `shift` and `narrowing` that `QuantizedLinear` applies."""
    layers = [layer for layer in network.encoder.body.modules() if is_quantized(layer)]
    extremes: dict[nn.Module, list[Tensor]] = {layer: [] for layer in layers}
    mask = torch.empty(0)

    def record(layer: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        inputs = arguments[0][mask] if arguments[0].shape[:2] == mask.shape else arguments[0].flatten(0, -2)
        extremes[layer].extend(inputs.aminmax(dim=0))

    for layer in layers:
        layer._forward_pre_hooks.clear()
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    for frame in samples:
        batch = unpack(frame, network.table.weight.device)
        rows = 1 + PIECES_A_SAMPLE // batch["pieces"].shape[1]
        mask = batch["pieces"][:rows] >= 0
        network.eval().encoder.encode(
            network.table(batch["pieces"][:rows].clamp(min=0)), batch["features"][:rows], mask
        )
    for hook in hooks:
        hook.remove()

    for layer, seen in extremes.items():
        if seen:
            even_out(layer, *torch.stack(seen).aminmax(dim=0))


def even_out(layer: nn.Module, low: Tensor, high: Tensor) -> tuple[Tensor, Tensor]:
    """Takes the extremes of each of a layer's input channels, and returns what they become."""
    # What comes out of an activation function lies on one side of zero, and is rounded best as it is.
    if low.min() < -1:
        layer.register_buffer("shift", ((high + low) / 2).half())
        low, high = (low - high) / 2, (high - low) / 2
    width = torch.maximum(high, -low)
    # The square root shares the difficulty equally between the activations and the weights.
    narrowing = (width / width.quantile(0.9)).clamp(min=1).rsqrt()
    layer.register_buffer("narrowing", narrowing.half())
    return low * narrowing, high * narrowing
