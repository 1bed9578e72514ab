"""Runs one Python segmenter for `fasila compare`, with its default settings.

Standard input is `{peer, language, model, train, texts}`. The last line of output is `{sentences, seconds, note}`,
with a list of sentences for each text.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

Job = dict[str, Any]
Split = Callable[[list[str]], list[list[str]]]


def punkt(job: Job) -> tuple[Split, str]:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    tokenizer = PunktSentenceTokenizer("\n\n".join(job["train"]))
    return lambda texts: [tokenizer.tokenize(text) for text in texts], f"nltk {version('nltk')}"


def spacy(job: Job) -> tuple[Split, str]:
    import spacy

    nlp = spacy.blank(job["language"])
    nlp.add_pipe("sentencizer")
    # The limit guards the memory of a parser, and there is none here.
    nlp.max_length = sys.maxsize
    note = f"spacy {version('spacy')}, {job['language']}"
    return lambda texts: [[sentence.text for sentence in document.sents] for document in nlp.pipe(texts)], note


def pysbd(job: Job) -> tuple[Split, str]:
    from pysbd import Segmenter

    segmenter = Segmenter(language=job["language"], clean=False)
    return lambda texts: [segmenter.segment(text) for text in texts], f"pysbd {version('pysbd')}, {job['language']}"


def sentencex(job: Job) -> tuple[Split, str]:
    from sentencex import segment

    note = f"sentencex {version('sentencex')}, {job['language']}"
    return lambda texts: [list(segment(job["language"], text)) for text in texts], note


def ersatz(job: Job) -> tuple[Split, str]:
    import torch
    from ersatz.candidates import MultilingualPunctuation
    from ersatz.split import EvalModel
    from ersatz.utils import MODELS, get_model_path

    name = job.get("model") or (job["language"] if job["language"] in MODELS else "default-multilingual")
    try:
        path = get_model_path(name) if name in MODELS else name
    except SystemExit:
        sys.exit(f"its weights could not be downloaded from {MODELS[name]['source']}")
    # A checkpoint holds the arguments that it was trained with.
    torch.serialization.add_safe_globals([argparse.Namespace])
    torch.set_grad_enabled(False)
    model = EvalModel(path)
    model.device = torch.device("cpu")

    def split(text: str) -> list[str]:
        return next(model.parallel_evaluation(" ".join(text.split()), 16, MultilingualPunctuation())).split("\n")

    return lambda texts: [split(text) for text in texts], f"ersatz {version('ersatz')}, {os.path.basename(name)}"


def load_sat(name: str) -> Any:
    from wtpsplit import SaT

    is_exported = os.path.isfile(os.path.join(name, "model_optimized.onnx"))
    try:
        return SaT(
            name,
            "FacebookAI/xlm-roberta-base",
            ort_providers=["CPUExecutionProvider"] if is_exported else None,
            hub_prefix=None if "/" in name else "segment-any-text",
        )
    except OSError as error:
        sys.exit(f"the weights of {name} could not be downloaded or read: {' '.join(str(error).split())[:160]}")


def sat(job: Job) -> tuple[Split, str]:
    model = load_sat(job["model"])
    return lambda texts: list(model.split(texts)), f"wtpsplit {version('wtpsplit')}, {os.path.basename(job['model'])}"


def main() -> None:
    job = json.load(sys.stdin.buffer)
    peers = {"punkt": punkt, "spacy": spacy, "pysbd": pysbd, "sentencex": sentencex, "ersatz": ersatz, "sat": sat}
    split, note = peers[job["peer"]](job)
    started = time.process_time()
    sentences = split(job["texts"])
    print(json.dumps({"sentences": sentences, "seconds": time.process_time() - started, "note": note}))


if __name__ == "__main__":
    main()
