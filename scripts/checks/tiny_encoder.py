"""Writes a Hugging Face folder with an encoder of XLM-R's kind, but tiny and random.

tiny_encoder.py TOKENIZER.json FOLDER
"""

import json
import shutil
import sys
from pathlib import Path

import torch
from transformers import XLMRobertaConfig, XLMRobertaModel


def main(tokenizer: str, folder: str) -> None:
    torch.manual_seed(1)
    config = XLMRobertaConfig(
        vocab_size=len(json.loads(Path(tokenizer).read_text("utf-8"))["model"]["vocab"]),
        # The topic model keeps this many dimensions, and layers of this width are large enough to be quantised.
        hidden_size=192,
        num_hidden_layers=2,
        num_attention_heads=6,
        intermediate_size=384,
        max_position_embeddings=514,
        type_vocab_size=1,
    )
    XLMRobertaModel(config).save_pretrained(folder)
    shutil.copy(tokenizer, Path(folder) / "tokenizer.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
