"""Makes the peers' models: `prepare.py sat FOLDER` or `prepare.py udpipe FILE TREEBANK.conllu.gz`."""

import gzip
import sys
import tempfile
from pathlib import Path

ENCODER = "FacebookAI/xlm-roberta-base"
UDPIPE_SENTENCES = 700


def make_sat(folder: Path) -> None:
    """The architecture of sat-3l-sm as int8, with an untrained head: speed does not depend on weights."""
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForTokenClassification, AutoTokenizer
    from wtpsplit.configs import SubwordXLMConfig

    model = AutoModelForTokenClassification.from_pretrained(
        ENCODER, num_hidden_layers=3, num_labels=1, attn_implementation="eager"
    ).eval()
    # An untrained head would end a sentence at every other piece, and wtpsplit would be timed on cutting them out.
    torch.nn.init.constant_(model.classifier.bias, -10)
    ids = torch.full((2, 16), 5)
    axes = {name: {0: "batch", 1: "pieces"} for name in ("input_ids", "attention_mask", "logits")}
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        exported, draft = Path(scratch) / "float.onnx", Path(scratch) / "sat"
        inputs = (ids, torch.ones(ids.shape, dtype=torch.float16))
        torch.onnx.export(
            model,
            inputs,
            exported,
            input_names=list(axes)[:2],
            output_names=["logits"],
            dynamic_axes=axes,
            dynamo=False,
        )
        AutoTokenizer.from_pretrained(ENCODER).save_pretrained(draft)
        settings = {key: value for key, value in model.config.to_dict().items() if key != "model_type"}
        SubwordXLMConfig(**settings).save_pretrained(draft)
        quantize_dynamic(exported, draft / "model_optimized.onnx")
        draft.rename(folder)


def make_udpipe(file: Path, treebank: Path) -> None:
    """UDPipe 1's default networks, trained just enough to find plausible words and sentences."""
    from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer

    reader = InputFormat.newConlluInputFormat()
    reader.setText(gzip.decompress(treebank.read_bytes()).decode())
    sentences, error = Sentences(), ProcessingError()
    while len(sentences) < UDPIPE_SENTENCES and reader.nextSentence(sentence := Sentence(), error):
        sentences.push_back(sentence)
    tagger = "iterations=2;use_lemma=0;provide_lemma=0;use_xpostag=0;provide_xpostag=0;use_feats=0;provide_feats=0"
    model = Trainer.train("morphodita_parsito", sentences, Sentences(), "epochs=3", tagger, "iterations=1", error)
    if error.occurred():
        sys.exit(error.message)
    file.write_bytes(model)


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[2:]]
    make_sat(*paths) if sys.argv[1] == "sat" else make_udpipe(*paths)
