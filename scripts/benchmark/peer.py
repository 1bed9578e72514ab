"""Times one Python peer: `peer.py NAME MODEL THREADS`.

Each line of standard input is a JSON list of texts, and is answered by `{seconds, sentences}`.
"""

import json
import sys
import time
from collections.abc import Callable

CountSentences = Callable[[list[str]], int]


def sat(folder: str, threads: int) -> CountSentences:
    import onnxruntime
    from wtpsplit import SaT

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    model = SaT(folder, folder, ort_providers=["CPUExecutionProvider"], ort_kwargs={"sess_options": options})
    return lambda texts: sum(len(found) for found in model.split(texts, stride=128, block_size=256))


def spacy(folder: str, _threads: int) -> CountSentences:
    import spacy

    nlp = spacy.load(folder, exclude=["ner"])
    # Paragraphs in batches are how spaCy is meant to be fed.
    return lambda texts: sum(
        len(list(document.sents)) for document in nlp.pipe(part for text in texts for part in text.split("\n\n"))
    )


def udpipe(file: str, _threads: int) -> CountSentences:
    from ufal.udpipe import Model, Pipeline

    model = Model.load(file)
    return lambda texts: sum(
        Pipeline(model, "tokenize", Pipeline.DEFAULT, Pipeline.DEFAULT, "conllu").process(text).count("\n\n")
        for text in texts
    )


def main() -> None:
    name, model, threads = sys.argv[1:]
    count = {"sat": sat, "spacy": spacy, "udpipe": udpipe}[name](model, int(threads))
    for line in sys.stdin:
        texts = json.loads(line)
        started = time.perf_counter()
        sentences = count(texts)
        seconds = time.perf_counter() - started
        print(json.dumps({"seconds": seconds, "sentences": sentences}), flush=True)


if __name__ == "__main__":
    main()
