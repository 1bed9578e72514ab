# /// script
# dependencies = ["nltk", "segeval", "scikit-learn", "scipy"]
# ///
"""Scores random pairs of segmentations with other people's tools, as the expected values of our tests.

uv run scripts/topics/references.py > test/fixtures/topics/metrics.jsonl
"""

import json
import random
from itertools import pairwise

import segeval  # type: ignore
from nltk.metrics import segmentation  # type: ignore
from scipy.optimize import linear_sum_assignment  # type: ignore
from sklearn import metrics  # type: ignore


def lengths(size: int) -> list[int]:
    cuts = sorted(random.sample(range(1, size), random.randint(0, size // 3)))
    return [end - start for start, end in pairwise([0, *cuts, size])]


def scores(gold: list[int], system: list[int]) -> dict[str, object]:
    members = [[index for index, length in enumerate(own) for _ in range(length)] for own in (gold, system)]
    gaps = [[int(a != b) for a, b in pairwise(own)] for own in members]
    marks = ["".join(map(str, own)) for own in gaps]
    window = segeval.compute_window_size(gold)
    overlaps = metrics.cluster.contingency_matrix(*members)
    return {
        "gold": gold,
        "system": system,
        "window": window,
        "pk": [float(segeval.pk(system, gold)), segmentation.pk(*marks, k=window)],
        "windowDiff": [float(segeval.window_diff(system, gold)), segmentation.windowdiff(*marks, k=window)],
        "macroF1": metrics.f1_score(*gaps, average="macro"),
        "kappa": metrics.cohen_kappa_score(*gaps) if len(gold) + len(system) > 2 else None,
        "topicAccuracy": overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / sum(gold),
    }


random.seed(1)
for size in [*range(4, 64), 10, 20, 30, 50, 70]:
    print(json.dumps(scores(lengths(size), lengths(size))))
