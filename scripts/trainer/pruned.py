"""A BERT-like encoder whose layers each have their own number of heads and feed-forward neurons."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

POSITIONS = 512


class Sublayer(nn.Module):
    """Reads the residual stream into `units` of `size` channels each, and adds what they give back to it."""

    def __init__(self, config: dict[str, Any], units: int, size: int, projections: int) -> None:
        super().__init__()
        self.units, self.size = units, size
        self.input = nn.Linear(config["hidden_size"], projections * units * size)
        self.output = nn.Linear(units * size, config["hidden_size"])
        self.norm = nn.LayerNorm(config["hidden_size"], config["layer_norm_eps"])

    def activations(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        raise NotImplementedError

    def forward(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        return self.norm(vectors + self.output(self.activations(vectors, mask)))


class Attention(Sublayer):
    """Queries, keys and values come from one product, so the stream is rounded to int8 once for all three."""

    def __init__(self, config: dict[str, Any], heads: int) -> None:
        super().__init__(config, heads, config["hidden_size"] // config["num_attention_heads"], 3)

    def activations(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        windows = 1 if mask is None else len(mask)
        parts = self.input(vectors).view(windows, -1, 3 * self.units, self.size).transpose(1, 2)
        queries, keys, values = parts.split([self.units] * 3, 1)
        scores = queries @ keys.transpose(2, 3) * self.size**-0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -1e4)
        return (scores.softmax(3) @ values).transpose(1, 2).reshape(windows, -1, self.units * self.size)


class FeedForward(Sublayer):
    def __init__(self, config: dict[str, Any], neurons: int) -> None:
        super().__init__(config, neurons, 1, 1)

    def activations(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        return F.gelu(self.input(vectors))


class Pruned(nn.Module):
    def __init__(self, config: dict[str, Any], units: list[int]) -> None:
        """`units` has the first layer's heads, then its neurons, then those of the next layer, and so on."""
        super().__init__()
        self.config = config
        self.positions = nn.Parameter(torch.zeros(POSITIONS, config["hidden_size"]))
        self.norm = nn.LayerNorm(config["hidden_size"], config["layer_norm_eps"])
        self.stack = nn.ModuleList((FeedForward if at % 2 else Attention)(config, n) for at, n in enumerate(units))

    @property
    def sublayers(self) -> list[Sublayer]:
        return [module for module in self.stack if isinstance(module, Sublayer)]

    def embed(self, inputs: Tensor) -> Tensor:
        return self.norm(inputs + self.positions[: inputs.shape[1]])

    def forward(self, inputs: Tensor, mask: Tensor | None) -> Tensor:
        vectors = self.embed(inputs)
        for sublayer in self.sublayers:
            vectors = sublayer(vectors, mask)
        return vectors


@torch.no_grad()
def from_hugging_face(model: Any, config: dict[str, Any]) -> Pruned:
    """The same encoder, with nothing pruned yet."""
    body = Pruned(config, [config["num_attention_heads"], config["intermediate_size"]] * len(model.encoder.layer))
    embeddings = model.embeddings
    # RoBERTa counts positions from after its padding id.
    first = getattr(embeddings, "padding_idx", -1) + 1
    body.positions.copy_(embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0])
    body.norm.load_state_dict(embeddings.LayerNorm.state_dict())
    halves = []
    for layer in model.encoder.layer:
        own = layer.attention.self
        halves += [
            ([own.query, own.key, own.value], layer.attention.output),
            ([layer.intermediate.dense], layer.output),
        ]
    for sublayer, (inputs, output) in zip(body.sublayers, halves, strict=True):
        sublayer.input.weight.copy_(torch.cat([each.weight for each in inputs]))
        sublayer.input.bias.copy_(torch.cat([each.bias for each in inputs]))
        sublayer.output.load_state_dict(output.dense.state_dict())
        sublayer.norm.load_state_dict(output.LayerNorm.state_dict())
    return body
