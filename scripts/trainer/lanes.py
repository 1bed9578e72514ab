"""A BiLSTM layer as it is exported: it reads many windows in a call, and none of them affects another.

Windows lie end to end in a few lanes, with a gap row after each. Two things are added to the trained layer for that.
Extra input columns, which are zero outside the gaps, shut the input and forget gates, so each window starts afresh.
And onnxruntime picks its int8 steps from the extremes of each call, so the extremes are made constant: the extra
columns hold those of the inputs, and two extra units always output 1 and -1.
"""

from typing import Any

import torch
from quantize import LEVELS, absent
from torch import Tensor, nn
from torch.nn import functional as F

# PyTorch orders an LSTM's gates input, forget, cell, output; ONNX orders them input, output, forget, cell.
TO_ONNX, FROM_ONNX = [0, 3, 1, 2], [0, 2, 3, 1]
SIDES = ["l0", "l0_reverse"]
PINS = 2
# Beyond this, onnxruntime's sigmoid is exactly 0 or 1.
SATURATED = 20.0


class LstmOperator(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, cells: Tensor, *weights: Tensor) -> Tensor:
        return cells.expand(inputs.shape[0], -1, -1, -1).clone()

    @staticmethod
    def symbolic(graph: Any, inputs: Any, cells: Any, *weights: Any) -> Any:
        hidden = weights[2].type().sizes()[1] // 8
        name, scales = (
            ("com.microsoft::DynamicQuantizeLSTM", [absent(graph), *weights[3:]]) if weights[3:] else ("LSTM", [])
        )
        arguments = [inputs, *weights[:3], absent(graph), absent(graph), cells, *scales]
        result = graph.op(name, *arguments, hidden_size_i=hidden, direction_s="bidirectional")
        return result.setType(inputs.type().with_sizes([None, 2, None, hidden]))


def best_step(weight: Tensor) -> Tensor:
    """One step for a whole matrix, which runs faster than one for each row. It may clip the largest weights."""
    steps = weight.abs().max().clamp(min=1e-6) / LEVELS * torch.linspace(0.5, 1, 11)
    return min(steps, key=lambda step: float(((weight / step).round().clamp(-LEVELS, LEVELS) * step - weight).norm()))


class LaneLstm(nn.Module):
    def __init__(self, layer: nn.Module, reach: float, quantized: bool) -> None:
        """Inputs are clipped at `reach` from zero."""
        super().__init__()

        def both(name: str) -> Tensor:
            """[sides, gates, units and pins, inputs]"""
            weight = torch.stack([layer.get_parameter(f"{name}_{side}").detach() for side in SIDES])
            return F.pad(weight.view(2, 4, weight.shape[1] // 4, -1)[:, TO_ONNX], (0, 0, 0, PINS))

        inward, recurrent = both("weight_ih"), F.pad(both("weight_hh"), (0, PINS))
        bias = (both("bias_ih") + both("bias_hh"))[..., 0]
        steps = [torch.stack([best_step(side) for side in weight]) for weight in (inward, recurrent)]
        strongest = steps[0] * LEVELS
        most_open = (recurrent.abs().sum(3) + bias)[:, [0, 2]].amax((1, 2))
        columns = max(int(((most_open + SATURATED) / (strongest * reach)).max().ceil()), 2)
        # The runtime multiplies four columns at a time.
        signs = (-1.0) ** torch.arange(columns + -(columns + inward.shape[3]) % 4)
        shutters = inward.new_zeros(*inward.shape[:3], len(signs))
        shutters[:, [0, 2], :-PINS] = -strongest.view(2, 1, 1, 1) * signs
        bias[..., -PINS:] = SATURATED
        bias[:, 3, -1] = -SATURATED

        self.reach, self.hidden = reach, bias.shape[2] - PINS
        self.register_buffer("gap", reach * signs)
        self.register_buffer("cells", F.pad(torch.tensor([SATURATED, -SATURATED]), (self.hidden, 0)).repeat(2, 1, 1))
        self.register_buffer("biases", F.pad(bias.flatten(1), (0, bias[0].numel())))
        for part, weight, step in zip(("ih", "hh"), (torch.cat([inward, shutters], 3), recurrent), steps, strict=True):
            codes = (weight.flatten(1, 2) / step[:, None, None]).round().clamp(-LEVELS, LEVELS).to(torch.int8)
            self.register_buffer(part, codes.mT.contiguous() if quantized else weight.flatten(1, 2))
            self.register_buffer(f"{part}_scale", step if quantized else None)
        self.register_buffer("zero", torch.zeros(2, dtype=torch.int8))

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        padded = torch.cat([(inputs * mask).clamp(-self.reach, self.reach), (1 - mask) * self.get_buffer("gap")], 2)
        cells = self.get_buffer("cells").expand(2, inputs.shape[1], self.hidden + PINS)
        scales = () if self.ih_scale is None else (self.ih_scale, self.zero, self.hh_scale, self.zero)
        outputs = LstmOperator.apply(padded, cells, self.ih, self.hh, self.biases, *scales)
        return outputs.transpose(1, 2)[..., : self.hidden].reshape(inputs.shape[0], -1, 2 * self.hidden)


def trained_lstms(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    """The state of the layers from which each `LaneLstm` was made."""
    state = {}
    for layer in (name.removesuffix(".gap") for name in stored if name.endswith(".gap")):
        parts = {}
        for part, added in (("ih", len(stored[f"{layer}.gap"])), ("hh", PINS)):
            weight, scale = stored[f"{layer}.{part}"], stored.get(f"{layer}.{part}_scale")
            parts[f"weight_{part}"] = (weight if scale is None else weight.mT * scale[:, None, None])[..., :-added]
        parts["bias_ih"], parts["bias_hh"] = stored[f"{layer}.biases"].chunk(2, 1)
        for name, value in parts.items():
            for side, own in zip(SIDES, value, strict=True):
                state[f"{layer}.{name}_{side}"] = own.unflatten(0, (4, -1))[FROM_ONNX, :-PINS].flatten(0, 1)
    return state
