"""Layers that export as onnxruntime's int8 operators, under names from which the weights can be read back."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# Seven bits, because eight saturate on processors without VNNI.
LEVELS = 63
SMALLEST_QUANTIZED = 16_000
# PyTorch orders an LSTM's gates input, forget, cell, output; ONNX orders them input, output, forget, cell.
TO_ONNX, FROM_ONNX = [0, 3, 1, 2], [0, 2, 3, 1]
DIRECTIONS = ["l0", "l0_reverse"]


def by_row(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(-1).clamp(min=1e-8) / levels
    return (weight.detach() / scale[..., None]).round().to(torch.int8), scale


def reorder(gates: Tensor, order: list[int]) -> Tensor:
    return gates.unflatten(0, (4, -1))[order].flatten(0, 1)


class MatMulOperator(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, codes: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        return inputs.new_zeros(*inputs.shape[:-1], codes.shape[1])

    @staticmethod
    def symbolic(graph: Any, inputs: Any, codes: Any, scale: Any, bias: Any) -> Any:
        result = graph.op("com.microsoft::DynamicQuantizeMatMul", inputs, codes, scale, absent(graph), bias)
        return result.setType(inputs.type().with_sizes([None] * (inputs.type().dim() - 1) + scale.type().sizes()))


class LstmOperator(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, *weights: Tensor) -> Tensor:
        return inputs.new_zeros(inputs.shape[0], 2, 1, weights[1].shape[1])

    @staticmethod
    def symbolic(graph: Any, inputs: Any, *weights: Any) -> Any:
        hidden = weights[1].type().sizes()[1]
        arguments = [inputs, *weights[:3], *(absent(graph) for _ in range(4)), *weights[3:]]
        result = graph.op(
            "com.microsoft::DynamicQuantizeLSTM", *arguments, hidden_size_i=hidden, direction_s="bidirectional"
        )
        return result.setType(inputs.type().with_sizes([None, 2, 1, hidden]))


def absent(graph: Any) -> Any:
    return graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())


class QuantizedLinear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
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

    def forward(self, inputs: Tensor) -> Tensor:
        if self.shift is not None:
            inputs = inputs - self.shift.float()
        if self.narrowing is not None:
            inputs = inputs * self.narrowing.float()
        return MatMulOperator.apply(inputs, self.codes, self.scale, self.bias)


class QuantizedLstm(nn.Module):
    def __init__(self, layer: nn.LSTM) -> None:
        super().__init__()

        def both(name: str) -> Tensor:
            return torch.stack([reorder(getattr(layer, f"{name}_{side}").detach(), TO_ONNX) for side in DIRECTIONS])

        for part in ("ih", "hh"):
            codes, scale = by_row(both(f"weight_{part}"), LEVELS)
            self.register_buffer(f"{part}_codes", codes.transpose(1, 2).contiguous())
            self.register_buffer(f"{part}_scale", scale)
        self.register_buffer("zero", torch.zeros_like(scale, dtype=torch.int8))
        self.register_buffer("biases", torch.cat([both("bias_ih"), both("bias_hh")], 1))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        scales = (self.ih_scale, self.zero, self.hh_scale, self.zero)
        outputs = LstmOperator.apply(inputs, self.ih_codes, self.hh_codes, self.biases, *scales)
        return (outputs.reshape(-1, 1, 2 * int(self.get_buffer("hh_codes").shape[1])),)


def is_quantized(layer: nn.Module) -> bool:
    return isinstance(layer, nn.Linear) and layer.weight.numel() >= SMALLEST_QUANTIZED


def quantize(module: nn.Module) -> None:
    """Swaps a module's large layers for ones that can only be exported."""
    for name, child in module.named_children():
        if isinstance(child, nn.LSTM):
            setattr(module, name, QuantizedLstm(child))
        elif isinstance(child, nn.Linear) and is_quantized(child):
            setattr(module, name, QuantizedLinear(child))
        else:
            quantize(child)


def dequantize(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """The state of the float layers that `quantize` swapped, beside whatever it left alone."""
    state = dict(stored)
    for name, value in stored.items():
        layer, _, part = name.rpartition(".")
        if part == "codes":
            weight = (value * stored[f"{layer}.scale"]).T * stored.get(f"{layer}.narrowing", 1)
            state[f"{layer}.weight"] = weight
            if f"{layer}.shift" in stored:
                state[f"{layer}.bias"] = stored[f"{layer}.bias"] - weight @ stored[f"{layer}.shift"].float()
        for index, side in enumerate(DIRECTIONS):
            if part in ("ih_codes", "hh_codes"):
                weight = (value[index] * stored[f"{layer}.{part[:2]}_scale"][index]).T
                state[f"{layer}.weight_{part[:2]}_{side}"] = reorder(weight, FROM_ONNX)
            elif part == "biases":
                for kind, bias in zip(("ih", "hh"), value[index].chunk(2), strict=True):
                    state[f"{layer}.bias_{kind}_{side}"] = reorder(bias, FROM_ONNX)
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
