"""Batches as `fasila train` sends them: a length, a JSON header that gives each array's shape, then int32 data."""

import json
import math
import queue
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

import torch
from torch import Tensor

Batch = dict[str, Tensor]
Frame = tuple[dict[str, Any], Tensor]


def read_frames(source: BinaryIO) -> Iterator[Frame]:
    while prefix := source.read(4):
        header = json.loads(source.read(int.from_bytes(prefix, "little")))
        size = sum(math.prod(shape) for shape in header["shapes"].values())
        data = torch.empty(size, dtype=torch.int32, pin_memory=torch.cuda.is_available())

        if size > 0 and source.readinto(data.numpy().data.cast("B")) < 4 * size:  # type: ignore[attr-defined]
            return
        yield header, data


def prefetched(frames: Iterator[Frame]) -> Iterator[Frame]:
    ready: queue.Queue[Frame | None] = queue.Queue(8)

    def fill() -> None:
        try:
            for frame in frames:
                ready.put(frame)
        finally:
            ready.put(None)

    threading.Thread(target=fill, daemon=True).start()
    return iter(ready.get, None)


def unpack(frame: Frame, device: torch.device) -> Batch:
    header, data = frame
    shapes = header["shapes"]
    parts = data.to(device, non_blocking=True).long().split([math.prod(shape) for shape in shapes.values()])
    return {name: part.view(shape) for (name, shape), part in zip(shapes.items(), parts, strict=True)}
