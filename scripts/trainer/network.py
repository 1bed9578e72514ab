"""The network: a replaceable encoder over pieces, and the heads of the token and word stages.

Shapes: B windows of P pieces, T tokens in all, R rows of W words, D embedding size, H encoder size.
Tokens and words name their pieces by index into the B * P flattened vectors.
"""

from typing import Any

import torch
from pruned import Pruned
from torch import Tensor, nn
from torch.nn import functional as F

FEATURES = 32
SLOTS = 8
LETTERS = 1022
LETTER_SIZE = 12
LINKS = 3
CUTS = 8
NEIGHBOURS = 4
MARKS = 9
CASES = 3
REACH = 24


def in_lanes(rows: Tensor, mask: Tensor | None) -> Tensor:
    """An exported graph's input as [B, P, ...]. Without a mask it is one window."""
    return rows[None] if mask is None else rows.view(mask.shape[0], mask.shape[1], -1)


class Lstm(nn.LSTM):
    """Reads [P, B, ...]. Each direction meets a window's padding last, so neither states nor gradients cross it."""

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:  # type: ignore[override]
        length, windows = mask.shape[:2]
        steps = torch.arange(length, device=mask.device)[:, None]
        mirrored = (mask[..., 0].sum(0).long() - 1 - steps) % length
        order = (mirrored * windows + torch.arange(windows, device=mask.device)).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, order).view(length, windows, -1)

        def run(values: Tensor, weights: list[nn.Parameter]) -> Tensor:
            start = values.new_zeros(1, windows, self.hidden_size)
            return torch.lstm(values, (start, start), tuple(weights), True, 1, 0.0, self.training, False, False)[0]

        forwards, backwards = self.all_weights
        return torch.cat([run(inputs, forwards), reverse(run(reverse(inputs), backwards))], 2)


class Recurrent(nn.Module):
    """Residual BiLSTM layers whose result does not depend on padding.

    With a `rank`, a layer whose inputs are half as many again reads them through a funnel of that width.
    """

    def __init__(self, inputs: int, hidden: int, layers: int, rank: int | None, dropout: float) -> None:
        super().__init__()
        self.funnels, self.layers = nn.ModuleList(), nn.ModuleList()
        for size in [inputs] + [2 * hidden] * (layers - 1):
            narrow = rank if rank and size >= 1.5 * rank else size
            self.funnels.append(nn.Linear(size, narrow, bias=False) if narrow < size else nn.Identity())
            self.layers.append(Lstm(narrow, hidden, bidirectional=True))
        self.norm = nn.LayerNorm(2 * hidden)
        self.dropout = nn.Dropout(dropout)
        for name, bias in self.layers.named_parameters():
            if "bias" in name:
                bias.data.zero_()[hidden : 2 * hidden] = 0.5

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        vectors, real = inputs.transpose(0, 1).float(), mask.T[..., None].float()
        with torch.autocast(inputs.device.type, enabled=False):
            for depth, (funnel, layer) in enumerate(zip(self.funnels, self.layers, strict=True)):
                outputs = layer(funnel(self.dropout(vectors)), real)
                vectors = outputs + vectors if depth > 0 else outputs
        return self.norm(vectors.transpose(0, 1))


class Pretrained(nn.Module):
    """A Hugging Face encoder, fed with vectors instead of ids."""

    def __init__(self, config: dict[str, Any]) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        self.model = AutoModel.from_config(AutoConfig.for_model(**config))
        self.model.pooler = None
        self.model.set_input_embeddings(nn.Embedding(1, 1))

    def forward(self, inputs: Tensor, mask: Tensor | None) -> Tensor:
        return self.model(inputs_embeds=inputs, attention_mask=mask).last_hidden_state


def body_for(spec: dict[str, Any], dropout: float) -> nn.Module:
    if "pruned" in spec:
        return Pruned(spec["transformer"], spec["pruned"])
    if "transformer" in spec:
        return Pretrained(spec["transformer"])
    return Recurrent(spec["embedding"], spec["width"] // 2, spec["layers"], spec.get("rank"), dropout)


class Encoder(nn.Module):
    """Pieces to vectors, and the flat tree's arc scores: each token hangs from the root or from the one before."""

    def __init__(self, spec: dict[str, Any], dropout: float, with_body: bool) -> None:
        super().__init__()
        size, width, arc = spec["embedding"], spec["width"], spec["flatArc"]
        self.offset = nn.Parameter(torch.zeros(size))
        self.features = nn.Embedding(FEATURES, size)
        nn.init.zeros_(self.features.weight)
        self.body = body_for(spec, dropout) if with_body else nn.Identity()
        self.is_transformer = "transformer" in spec
        self.dropout = nn.Dropout(dropout)
        self.head = nn.Linear(width, arc)
        self.dependent = nn.Linear(width, arc)
        self.slots = nn.Embedding(SLOTS, arc)
        nn.init.zeros_(self.slots.weight)
        # Two biaffine scorers: for sentences, and for the clauses that Chinese commas end.
        self.roots = nn.Parameter(torch.zeros(2, arc))
        self.bilinear = nn.Linear(arc, 2 * arc)
        nn.init.zeros_(self.bilinear.weight)
        self.classifier = nn.Linear(width, 2) if spec.get("classifier") else None

    def embed(self, pieces: Tensor, features: Tensor) -> Tensor:
        return pieces + self.offset + self.features(features[..., 0]) + self.features(features[..., 1])

    def encode(self, pieces: Tensor, features: Tensor, mask: Tensor | None) -> Tensor:
        return self.body(self.embed(pieces, features), mask).flatten(0, 1)

    def score(self, vectors: Tensor, arcs: Tensor) -> Tensor:
        """[T, 2]: how much better the next token hangs from the root than from this one."""
        before = self.dropout(vectors.index_select(0, arcs[:, 0]))
        if self.classifier is not None:
            return self.classifier(before)
        after = self.dropout(vectors.index_select(0, arcs[:, 1]))
        head = F.leaky_relu(self.head(before) + self.slots(arcs[:, 2]), 0.1)
        dependent = F.leaky_relu(self.dependent(after), 0.1)
        # score(d, h) = (U d + u) . h, and the result is score(d, root) - score(d, previous token).
        query = self.bilinear(dependent).view(-1, 2, self.roots.shape[1])
        return (query * (self.roots - head[:, None])).sum(2)

    def forward(
        self, pieces: Tensor, features: Tensor, arcs: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        vectors = self.encode(in_lanes(pieces, mask), in_lanes(features, mask), mask)
        return vectors, self.score(vectors, arcs)


class Punctuator(nn.Module):
    """For each token, the mark that a writer would put after it, and its letter case: see src/text/punctuation.ts."""

    def __init__(self, spec: dict[str, Any], dropout: float) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * spec["width"], 96)
        self.slots = nn.Embedding(SLOTS, 96)
        self.output = nn.Linear(96, MARKS + CASES)
        self.dropout = nn.Dropout(dropout)
        # New to a trained encoder, it must not disturb it before it has learnt anything.
        for layer in (self.slots, self.output):
            nn.init.zeros_(layer.weight)

    def forward(self, vectors: Tensor, arcs: Tensor) -> Tensor:
        around = vectors.index_select(0, arcs[:, :2].flatten()).view(arcs.shape[0], -1)
        return self.output(F.leaky_relu(self.hidden(self.dropout(around)) + self.slots(arcs[:, 2]), 0.1))


class Splitter(nn.Module):
    """For each token, how it links to the next, where it is cut into words, and whether it is a contraction."""

    def __init__(self, spec: dict[str, Any], dropout: float) -> None:
        super().__init__()
        size = spec["splitter"]
        self.letters = nn.Embedding(LETTERS, LETTER_SIZE)
        self.slots = nn.Embedding(SLOTS, LETTER_SIZE)
        self.token = nn.Linear(2 * spec["width"] + spec["embedding"] + 9 * LETTER_SIZE, size)
        self.pair = nn.Linear(2 * size, size)
        self.output = nn.Linear(size, LINKS + CUTS)
        # It is asked only about tokens that are known to be contractions at times, so it starts by saying yes.
        self.contraction = nn.Linear(size, 1)
        nn.init.zeros_(self.contraction.weight)
        nn.init.constant_(self.contraction.bias, 0.5)
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, tokens: Tensor, own: Tensor) -> Tensor:
        ends = vectors.index_select(0, tokens[:, :2].flatten()).view(tokens.shape[0], -1)
        inputs = torch.cat([ends, own, self.slots(tokens[:, 2]), self.letters(tokens[:, 3:]).flatten(1)], 1)
        token = F.relu(self.token(self.dropout(inputs)))
        following = torch.cat([token[1:], token[:1] * 0])
        states = token + F.relu(self.pair(torch.cat([token, following], 1)))
        return torch.cat([self.output(states), self.contraction(states)], 1)


class Parser(nn.Module):
    """Words to biaffine arc scores against the root and every other word, with tags and the labeler's inputs."""

    def __init__(self, spec: dict[str, Any], tags: int, dropout: float) -> None:
        super().__init__()
        size, hidden, self.arc, self.label = spec["word"], spec["wordHidden"], spec["arc"], spec["label"]
        self.word = nn.Linear(2 * spec["width"] + 2 * spec["embedding"], size)
        self.parts = nn.Embedding(16, size)
        self.openings = nn.Embedding(5, size)
        self.norm = nn.LayerNorm(size)
        self.body = Recurrent(size, hidden, spec["wordLayers"], spec.get("wordRank"), dropout)
        self.roles = nn.Linear(2 * hidden, 2 * self.arc + 2 * self.label)
        self.bilinear = nn.Linear(self.arc, self.arc)
        self.root = nn.Parameter(torch.zeros(self.arc))
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.tags = nn.Linear(2 * hidden, tags)
        self.dropout = nn.Dropout(dropout)
        nn.init.zeros_(self.bilinear.weight)
        for table in (self.parts, self.openings):
            nn.init.normal_(table.weight, std=0.1)

    def score(self, vectors: Tensor, words: Tensor, own: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Arcs [R, W, W] with the root's scores on the diagonal; tags; and each word as dependent and as head."""
        ends = vectors.index_select(0, words[..., :2].flatten()).view(words.shape[0], words.shape[1], -1)
        inputs = self.word(self.dropout(torch.cat([ends, own], 2)))
        inputs = self.norm(inputs + self.parts(words[..., 2]) + self.openings(words[..., 3]))
        states = self.dropout(self.body(inputs, mask))
        roles = F.leaky_relu(self.roles(states), 0.1)
        dependent, head, labelling = roles.split([self.arc, self.arc, 2 * self.label], 2)
        query = self.bilinear(dependent)
        arcs = query @ head.transpose(1, 2) + self.distances(words.shape[1])
        position = torch.arange(words.shape[1], device=words.device)
        return (
            torch.where(position == position[:, None], query @ self.root[:, None], arcs),
            self.tags(states),
            labelling,
        )

    def distances(self, size: int) -> Tensor:
        """[W, W]: each arc's bias. Each row is the one above moved on by one, so there is no look-up for each arc."""
        offsets = torch.arange(1 - size, size + 1, device=self.distance.device)
        row = self.distance.index_select(0, offsets.clamp(-REACH, REACH) + REACH)
        return row.repeat(size)[:-size].view(size, -1)[:, size - 1 :]

    def forward(self, vectors: Tensor, words: Tensor, own: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        outputs = self.score(vectors, in_lanes(words, mask), in_lanes(own, mask), mask)
        return tuple(output.flatten(0, 1) for output in outputs)


class Labeler(nn.Module):
    """The relation of each word to its chosen head. A word under the root names itself."""

    def __init__(self, spec: dict[str, Any], relations: int) -> None:
        super().__init__()
        self.size = spec["label"]
        self.root = nn.Parameter(torch.ones(self.size))
        self.hidden = nn.Linear(3 * self.size, 2 * self.size)
        self.output = nn.Linear(2 * self.size, relations)

    def forward(self, labelling: Tensor, heads: Tensor) -> Tensor:
        dependent, head = labelling.split([self.size, self.size], 1)
        heads = heads.flatten()
        is_root = heads == torch.arange(heads.shape[0], device=heads.device, dtype=heads.dtype)
        head = torch.where(is_root[:, None], self.root, head.index_select(0, heads))
        return self.output(F.relu(self.hidden(torch.cat([dependent, head, dependent * head], 1))))


class Tagger(nn.Module):
    """Each word's XPOS and features, and whether its language has any. See `taggerInputs` for its neighbours."""

    def __init__(self, spec: dict[str, Any], xpos: int, feats: int, dropout: float) -> None:
        super().__init__()
        size, shared, letter = 160, 40, 16
        self.letters = nn.Embedding(LETTERS, letter)
        nn.init.normal_(self.letters.weight, std=0.5)
        self.word = nn.Linear(2 * spec["width"] + spec["embedding"] + 2 * spec["label"] + 8 * letter, size)
        self.shared = nn.Linear(size, shared)
        self.context = nn.Linear(size + NEIGHBOURS * shared, size)
        self.xpos, self.feats, self.analysed = (nn.Linear(size, labels) for labels in (xpos, feats, 1))
        # A second opinion on the language, from the word alone, since other languages nearby mislead the first.
        self.alone = nn.Sequential(nn.Linear(spec["embedding"] + 8 * letter, 32), nn.ReLU(), nn.Linear(32, 1))
        self.dropout = nn.Dropout(dropout)

    def forward(self, ends: Tensor, own: Tensor, labelling: Tensor, words: Tensor) -> Tensor:
        letters = self.letters(words[:, NEIGHBOURS:]).flatten(1)
        word = self.dropout(F.relu(self.word(torch.cat([ends, own, labelling, letters], 1))))
        around = self.shared(word).index_select(0, words[:, :NEIGHBOURS].flatten()).view(words.shape[0], -1)
        states = word + self.dropout(F.relu(self.context(torch.cat([word, around], 1))))
        alone = self.alone(torch.cat([own, letters], 1))
        return torch.cat([self.xpos(states), self.feats(states), self.analysed(states), alone], 1)


class Network(nn.Module):
    def __init__(self, manifest: dict[str, Any], dropout: float = 0.0, heads: list[str] | None = None) -> None:
        """With `heads`, only those are run, on the vectors that come with each batch: see frozen.py."""
        super().__init__()
        self.heads = heads
        spec = manifest["network"]
        self.table = nn.Embedding(manifest["embeddings"]["rows"], spec["embedding"])
        self.table.weight.requires_grad = "transformer" not in spec
        self.encoder = Encoder(spec, dropout, heads is None)
        self.splitter = Splitter(spec, dropout)
        self.parser = Parser(spec, len(manifest["tags"]), dropout)
        self.labeler = Labeler(spec, len(manifest["relations"]))
        self.punctuator = Punctuator(spec, dropout)
        # The flat tree's labels only shape the encoder, and are not exported.
        self.flat_labels = nn.Linear(spec["width"], len(manifest["relations"]))
        self.tagger = Tagger(spec, len(manifest.get("xpos", "_")), len(manifest.get("feats", "_")), dropout)

    def runs(self, *heads: str) -> bool:
        return self.heads is None or any(head in self.heads for head in heads)

    def knows_sentences(self) -> bool:
        """Both biaffine scorers start at zero, and only boundaries or trees move them."""
        return bool(self.encoder.bilinear.weight.any() or self.parser.bilinear.weight.any())
