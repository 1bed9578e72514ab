"""A BERT-like encoder whose top layers can leave out the pieces that are only context, as a cascade wants.

Each piece has a depth: how many of the top four layers it goes through. With every depth at 4, this is the encoder
as it was trained. src/model/network/depths.ts chooses the depths.
"""

from typing import Any

from torch import Tensor, nn

TOP = 4


def through(layer: Any, queries: Tensor, keys: Tensor) -> Tensor:
    """One layer's outputs for `queries`, which attend to `keys`."""
    own = layer.attention.self
    shape = (-1, own.num_attention_heads, own.attention_head_size)
    scores = own.query(queries).view(shape).transpose(0, 1) @ own.key(keys).view(shape).permute(1, 2, 0)
    mixed = (scores * shape[2] ** -0.5).softmax(2) @ own.value(keys).view(shape).transpose(0, 1)
    attended = layer.attention.output(mixed.transpose(0, 1).reshape(-1, shape[1] * shape[2]), queries)
    return layer.output(layer.intermediate(attended), attended)


class Skimming(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, inputs: Tensor, depths: Tensor) -> Tensor:
        vectors = self.model.embeddings(inputs_embeds=inputs)[0]
        layers = list(self.model.encoder.layer)
        for layer in layers[:-TOP]:
            vectors = through(layer, vectors, vectors)
        keys = vectors
        for depth, layer in enumerate(layers[-TOP:]):
            rows = (depths[0] > depth).nonzero()[:, 0]
            keys = through(layer, vectors.index_select(0, rows), keys)
            vectors = vectors.index_put((rows,), keys)
        return vectors[None]
