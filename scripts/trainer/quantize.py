"""Int8 layers and embeddings, exported under names from which the weights can be read back."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# Seven bits, because eight saturate on processors without VNNI.
LEVELS = 63
SMALLEST_QUANTIZED = 16_000


def by_row(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(-1).clamp(min=1e-8) / levels
    return (weight.detach() / scale[..., None]).round().to(torch.int8), scale


class MatMulOperator(torch.autograd.Function):
    """Rounds its inputs by the step and zero point that follow the bias, or else by their own extremes."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, codes: Tensor, scale: Tensor, bias: Tensor, *fixed: Tensor) -> Tensor:
        return inputs.new_zeros(*inputs.shape[:-1], codes.shape[1])

    @staticmethod
    def symbolic(graph: Any, inputs: Any, codes: Any, scale: Any, bias: Any, *fixed: Any) -> Any:
        if fixed:
            arguments = [graph.op("QuantizeLinear", inputs, *fixed), codes, fixed[0], scale, fixed[1]]
            result = graph.op("com.microsoft::MatMulIntegerToFloat", *arguments, absent(graph), bias)
        else:
            result = graph.op("com.microsoft::DynamicQuantizeMatMul", inputs, codes, scale, absent(graph), bias)
        return result.setType(inputs.type().with_sizes([None] * (inputs.type().dim() - 1) + scale.type().sizes()))


def absent(graph: Any) -> Any:
    return graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())


class QuantizedLinear(nn.Module):
    def __init__(self, layer: nn.Linear, fixed_range: tuple[float, float] | None) -> None:
        super().__init__()
        weight = layer.weight.detach()
        bias = weight.new_zeros(len(weight)) if layer.bias is None else layer.bias.detach()
        self.shift: Tensor | None
        self.narrowing: Tensor | None
        for name in ("shift", "narrowing"):
            self.register_buffer(name, getattr(layer, name, None))
        codes, scale = by_row(weight if self.narrowing is None else weight / self.narrowing, LEVELS)
        self.register_buffer("codes", codes.T.contiguous())
        self.register_buffer("scale", scale)
        self.register_buffer("bias", bias if self.shift is None else bias + weight @ self.shift.float())
        self.is_fixed = fixed_range is not None
        if fixed_range is not None:
            step = (fixed_range[1] - fixed_range[0]) / 255
            self.register_buffer("step", torch.tensor(step))
            self.register_buffer("zero", torch.tensor(round(-fixed_range[0] / step), dtype=torch.uint8))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.shift is not None:
            inputs = inputs - self.shift.float()
        if self.narrowing is not None:
            inputs = inputs * self.narrowing.float()
        fixed = (self.step, self.zero) if self.is_fixed else ()
        return MatMulOperator.apply(inputs, self.codes, self.scale, self.bias, *fixed)


def is_quantized(layer: nn.Module) -> bool:
    return isinstance(layer, nn.Linear) and layer.weight.numel() >= SMALLEST_QUANTIZED


def dequantize(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """The state of the float layers from which each `QuantizedLinear` was made, beside all the rest."""
    state = dict(stored)
    for name, value in stored.items():
        layer, _, part = name.rpartition(".")
        if part == "codes":
            weight = (value * stored[f"{layer}.scale"]).T * stored.get(f"{layer}.narrowing", 1)
            state[f"{layer}.weight"] = weight
            if f"{layer}.shift" in stored:
                state[f"{layer}.bias"] = stored[f"{layer}.bias"] - weight @ stored[f"{layer}.shift"].float()
    return state


def round_like_runtime(_: nn.Module, arguments: tuple[Tensor, ...]) -> tuple[Tensor]:
    """A hook that rounds each window's activations to eight bits, so that training can get used to it."""
    (inputs,) = arguments
    with torch.no_grad():
        low, high = inputs.flatten(1).aminmax(dim=1)
        step = ((high - low) / 255).clamp(min=1e-6)[:, None, None]
        error = (inputs / step).round_().mul_(step).sub_(inputs)
    return (inputs + error,)


def pack_table(table: Tensor, bits: int) -> bytes:
    """An embedding table as float32 scales, one a row, then its codes: two a byte, low first, at four bits."""
    if bits == 8:
        codes, scale = by_row(table, 127)
        return scale.numpy().tobytes() + codes.numpy().tobytes()
    # The step that minimises squared error for normally distributed values; the levels are -7.5 to 7.5 steps.
    scale = table.square().mean(1).sqrt().clamp(min=1e-8) * 0.3352
    codes = (table / scale[:, None] + 7.5).round().clamp(0, 15).to(torch.uint8)
    return scale.numpy().tobytes() + (codes[:, 0::2] | codes[:, 1::2] << 4).numpy().tobytes()


def unpack_table(data: bytes, rows: int, bits: int) -> Tensor:
    scale = np.frombuffer(data, np.float32, rows)
    codes: NDArray[Any] = np.frombuffer(data, np.int8 if bits == 8 else np.uint8, offset=4 * rows).reshape(rows, -1)
    if bits == 4:
        codes = np.stack([codes & 15, codes >> 4], 2).reshape(rows, -1).astype(np.float32) - 7.5
    return torch.from_numpy(codes * scale[:, None])
