"""Starting from a Hugging Face encoder: its tokenizer, its layers and its embeddings."""

import json
from pathlib import Path
from typing import Any

import torch
from network import Network, Pretrained
from quantize import pack_table, unpack_table


def describe(name: str, folder: Path) -> None:
    """Writes what the builder of examples needs to know of an encoder."""
    from transformers import AutoConfig, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    description = {
        "tokenizer": json.loads(tokenizer.backend_tokenizer.to_str()),
        "edges": [tokenizer.cls_token_id, tokenizer.sep_token_id],
        "config": {key: value for key, value in AutoConfig.from_pretrained(name).to_dict().items() if key[0] != "_"},
    }
    (folder / "encoder.json").write_text(json.dumps(description), "utf-8")


def load_pretrained(network: Network, manifest: dict[str, Any], name: str, rows: list[int]) -> None:
    """Takes the given rows of the encoder's embeddings, and its layers too if the network has room for them."""
    from transformers import AutoModel

    model = AutoModel.from_pretrained(name)
    table = model.get_input_embeddings().weight.detach().float()[rows]
    mean = table.mean(0)
    table -= mean
    if isinstance(network.encoder.body, Pretrained):
        own = network.encoder.body.model
        state = own.state_dict()
        own.load_state_dict(
            {k: v for k, v in model.state_dict().items() if k in state and state[k].shape == v.shape}, False
        )
        network.encoder.offset.data.copy_(mean)
        # The table is frozen, so it is rounded now and the layers learn from what will ship.
        bits = manifest["embeddings"]["bits"]
        table = unpack_table(pack_table(table, bits), len(rows), bits)
    else:
        variances, axes = torch.linalg.eigh(table.T @ table)
        size = network.table.embedding_dim
        table = table @ axes[:, -size:] / variances[-size:] ** 0.25
        table /= 2 * table.std()
    network.table.weight.data.copy_(table)
