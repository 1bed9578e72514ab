"""Gives texts their vectors by a sentence encoder: the mean of its last layer over the pieces, at length 1.

    encode.py ENCODER OUTPUT [THREADS] < texts.jsonl

Each line of input is a JSON string. The output is float32, a row a text, and the width of a row is printed.
"""

import itertools
import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

MOST_PIECES = 128
BATCH_PIECES = 768


@torch.inference_mode()
def encode(name: str, texts: list[str]) -> torch.Tensor:
    model = AutoModel.from_pretrained(name).eval()
    pieces = AutoTokenizer.from_pretrained(name)(texts, truncation=True, max_length=MOST_PIECES)["input_ids"]
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    by_length = sorted(range(len(texts)), key=lambda at: len(pieces[at]))
    # A batch holds texts of one length, so that nothing is padded.
    for length, group in itertools.groupby(by_length, lambda at: len(pieces[at])):
        for batch in torch.tensor(list(group)).split(BATCH_PIECES // length):
            vectors[batch] = model(torch.tensor([pieces[at] for at in batch.tolist()]))[0].mean(1)
    return torch.nn.functional.normalize(vectors)


def main(name: str, output: str, threads: str | None = None) -> None:
    if threads:
        torch.set_num_threads(int(threads))
    vectors = encode(name, [json.loads(line) for line in sys.stdin.buffer])
    vectors.numpy().tofile(output)
    print(vectors.shape[1])


if __name__ == "__main__":
    main(*sys.argv[1:])
