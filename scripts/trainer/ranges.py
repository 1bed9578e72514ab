"""The range of each layer's inputs. With fixed ranges, how a window is rounded to int8 depends on nothing beside it."""

import torch
from batches import Batch
from network import FEATURES, LETTERS, NEIGHBOURS, SLOTS, Lstm, Network
from objective import predict
from smoothing import even_out
from torch import Tensor, nn

WINDOWS, LENGTH = 24, 48
# Room for text that goes further than the sample does.
MARGIN = 1.4


def random_batch(rows: int) -> Batch:
    """Pieces as frequent as Zipf's law has them. Unlike a sample of the training data, they are of every language."""
    random = torch.Generator().manual_seed(0)

    def below(limit: int, *shape: int) -> Tensor:
        return torch.randint(limit, (WINDOWS, LENGTH, *shape), generator=random)

    pieces = (rows ** torch.rand(WINDOWS, LENGTH, generator=random)).long() - 1
    own = torch.arange(WINDOWS * LENGTH).view(WINDOWS, LENGTH, 1)
    return {
        "pieces": pieces,
        "features": below(FEATURES, 2),
        "arcs": torch.cat([own, own.roll(-1), below(SLOTS, 1)], 2).flatten(0, 1),
        "tokens": torch.cat([own, own, below(SLOTS, 1), below(LETTERS, 8)], 2).flatten(0, 1),
        "tokenPieces": pieces.flatten(),
        "words": torch.cat([own, own, below(4, 2)], 2),
        "wordPieces": pieces[..., None].expand(-1, -1, 2),
        "sentences": torch.zeros_like(pieces),
        "neighbours": torch.cat([below(WINDOWS * LENGTH, NEIGHBOURS), below(LETTERS, 8)], 2).flatten(0, 1),
    }


@torch.no_grad()
def input_ranges(network: Network, samples: list[Batch] | None = None) -> dict[str, tuple[float, float]]:
    """By the name of each layer in use. Those that read a pretrained encoder's vectors are evened out first."""
    names: dict[nn.Module, str] = {
        layer: name for name, layer in network.named_modules() if isinstance(layer, nn.Linear | Lstm)
    }
    extremes: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def record(layer: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        seen = [*arguments[0].flatten(0, -2).aminmax(dim=0), *extremes.get(layer, ())]
        extremes[layer] = torch.stack(seen).aminmax(dim=0)

    hooks = [layer.register_forward_pre_hook(record) for layer in names]
    for batch in samples or [random_batch(network.table.num_embeddings)]:
        predict(network, batch, own_heads=True)
    for hook in hooks:
        hook.remove()
    if network.encoder.is_transformer:
        for reader in extremes.keys() & {
            network.splitter.token,
            network.parser.word,
            network.tagger.word,
            network.punctuator.hidden,
        }:
            extremes[reader] = even_out(reader, *extremes[reader])
    return {
        names[layer]: (min(MARGIN * float(low.min()), 0), max(MARGIN * float(high.max()), 0.01))
        for layer, (low, high) in extremes.items()
    }
