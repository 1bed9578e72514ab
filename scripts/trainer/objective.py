"""What the network predicts for a batch, and what that costs. A label of -1 is unknown, and -2 is not asked."""

import torch
from batches import Batch
from network import CUTS, LINKS, MARKS, Network
from torch import Tensor
from torch.nn import functional as F

Scores = dict[str, Tensor]

# A boundary's loss is spread over many easy tokens, so it needs a large weight to be heard beside a tree's.
WEIGHTS = {
    "boundaries": 8.0,
    "commas": 0.3,
    "marks": 2.0,
    "cases": 0.5,
    "flatLabels": 0.2,
    "links": 4.0,
    "cuts": 12.0,
    "contractions": 0.3,
    "heads": 1.0,
    "relations": 1.0,
    "tags": 0.5,
    "xpos": 0.5,
    "feats": 0.5,
    "analysed": 0.2,
}
# The label of a gap in unlabelled text that is probably no boundary. A teacher knows better.
PROBABLY_NOT = 2
# Stored logits come as whole thousandths, and as this where there is none.
NO_LOGIT = -(2**31)


def encode(network: Network, batch: Batch, view: str = "") -> tuple[Tensor, Tensor]:
    pieces = batch[f"{view}pieces"]
    vectors = network.encoder.encode(network.table(pieces.clamp(min=0)), batch[f"{view}features"], pieces >= 0)
    return vectors, network.encoder.score(vectors, batch[f"{view}arcs"]).float()


def tag(network: Network, batch: Batch, vectors: Tensor) -> Scores:
    """The tagger reads the words of all rows in one list, without their padding."""
    real, tagger = batch["sentences"] >= 0, network.tagger
    ends = vectors.index_select(0, batch["words"][real][:, :2].flatten()).view(len(batch["neighbours"]), -1)
    scores = tagger(ends, network.table(batch["wordPieces"][real][:, 0]), batch["labelling"], batch["neighbours"])
    xpos, feats, analysed = scores.split([tagger.xpos.out_features, tagger.feats.out_features, 2], 1)
    return {"xpos": xpos, "feats": feats, "analysed": analysed.flatten()}


def predict(network: Network, batch: Batch, own_heads: bool = False) -> Scores:
    scores: Scores = {}
    if "vectors" in batch:
        vectors = batch["vectors"]
    else:
        vectors, arcs = encode(network, batch)
        flat_labels = network.flat_labels(vectors.index_select(0, batch["arcs"][:, 0]))
        scores |= {"boundaries": arcs[:, 0], "commas": arcs[:, 1], "flatLabels": flat_labels}
    if network.runs("punctuator"):
        punctuation = network.punctuator(vectors, batch["arcs"])
        scores |= {"marks": punctuation[:, :MARKS], "cases": punctuation[:, MARKS:]}
    if "tokens" in batch and network.runs("splitter"):
        splits = network.splitter(vectors, batch["tokens"], network.table(batch["tokenPieces"]))
        scores |= {"links": splits[:, :LINKS], "cuts": splits[:, LINKS : LINKS + CUTS], "contractions": splits[:, -1]}
    if "words" in batch and network.runs("parser", "labeler"):
        # Words may take heads only within their own sentence, where the word stage is told the sentences.
        sentences = batch["sentences"]
        own = network.table(batch["wordPieces"]).flatten(2)
        arcs, tags, labelling = network.parser.score(vectors, batch["words"], own, sentences >= 0)
        arcs = arcs.float().masked_fill(sentences[:, :, None] != sentences[:, None], -1e4)
        rows, width = sentences.shape
        heads = arcs.argmax(2) if own_heads else batch["heads"].clamp(min=0)
        heads = heads + width * torch.arange(rows, device=heads.device)[:, None]
        relations = network.labeler(labelling.flatten(0, 1), heads.flatten()).view(rows, width, -1)
        scores |= {"heads": arcs, "relations": relations, "tags": tags}
        batch = batch | {"labelling": labelling[sentences >= 0]}
    if "neighbours" in batch and network.runs("tagger"):
        scores |= tag(network, batch, vectors)
    return {name: value.float() for name, value in scores.items()}


@torch.no_grad()
def teach(teacher: Network, batch: Batch, reads: str) -> Scores:
    """The teacher's scores: for boundaries alone if it reads the text before noise, and else for everything."""
    if reads == "same":
        untaught = ("marks", "cases", "flatLabels", "contractions", "xpos", "feats", "analysed")
        return {name: value for name, value in predict(teacher, batch).items() if name not in untaught}
    if "cleanpieces" not in batch:
        return {}
    _, arcs = encode(teacher, batch, "clean")
    # Each clean token names the token that took over its gap, so dropped punctuation hands on its boundary.
    boundaries = torch.full((len(batch["arcs"]) + 1,), -torch.inf, device=arcs.device)
    successors = batch["successors"].where(batch["successors"] >= 0, len(boundaries) - 1)
    return {"boundaries": boundaries.scatter_reduce(0, successors, arcs[:, 0], "amax")[:-1]}


def stored_logits(batch: Batch) -> Scores:
    """The boundary logits that a teacher gave the text beforehand."""
    if "logits" not in batch:
        return {}
    logits = batch["logits"]
    return {"boundaries": torch.where(logits == NO_LOGIT, -torch.inf, logits / 1000)}


def cost(name: str, scores: Tensor, labels: Tensor, taught: Tensor | None, trust: float) -> Tensor:
    """Mean cross-entropy against the labels, which give way to the teacher by `trust`, and wholly where unknown."""
    known = labels >= 0
    if scores.dim() > labels.dim():
        logs = scores.log_softmax(-1)
        losses = -logs.gather(-1, labels.clamp(min=0)[..., None])[..., 0]
        if taught is not None and trust > 0:
            losses = (1 - trust) * losses - trust * (taught.softmax(-1) * logs).sum(-1)
    else:
        targets = (labels == 1).float()
        if taught is not None:
            heard = taught.isfinite()
            unsure = heard & ((labels == -1) | (labels == PROBABLY_NOT))
            targets = targets.lerp(taught.sigmoid(), torch.where(unsure, 1.0, trust * heard))
            known = known | unsure
        losses = F.binary_cross_entropy_with_logits(scores, targets, reduction="none")
    return (losses * known).sum() / known.sum().clamp(min=32)


def loss(scores: Scores, batch: Batch, taught: Scores, trust: float, weights: dict[str, float]) -> Tensor:
    costs = [
        weight * cost(name, scores[name], batch[name], taught.get(name), trust)
        for name, weight in weights.items()
        if weight > 0 and name in scores
    ]
    # A batch may hold nothing for the heads that are being trained.
    return torch.stack(costs).sum() if costs else torch.zeros((), requires_grad=True)
