"""The trainer that `fasila train` drives, with jobs and their batches on standard input and events on output."""

import itertools
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from batches import Frame, prefetched, read_frames, unpack
from folder import FLOAT_WEIGHTS, export, load_into, read_manifest
from frozen import train_heads
from loop import report, save, train
from network import Network
from pretrained import describe, load_pretrained
from pruning import prune
from shrink import SIZES, shrink
from smoothing import SAMPLE_BATCHES, sampling, smooth


def run(job: dict[str, Any], frames: Iterator[Frame]) -> None:
    out = Path(job["out"])
    if job["task"] == "describe":
        describe(job["encoder"], out)
        return
    if job.get("threads"):
        torch.set_num_threads(job["threads"])
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    # cuDNN plans attention anew for each shape, and batches have many.
    torch.backends.cuda.enable_cudnn_sdp(False)
    # Gradients of saturated gates get small enough to be denormal, which a processor handles very slowly.
    torch.set_flush_denormal(True)
    torch.manual_seed(job["seed"])
    manifest = read_manifest(out)
    network = Network(manifest, job["dropout"], job.get("heads"))
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if network.heads:
        load_into(network, manifest, Path(job["init"]))
        train_heads(network, job, frames, device)
        return
    if job.get("init") and not job["fresh"] and job["network"].keys() & SIZES:
        wider = Network(manifest | {"network": read_manifest(Path(job["init"]))["network"]})
        load_into(wider, manifest, Path(job["init"]))
        frames, ahead = itertools.tee(frames)
        first = itertools.islice(
            (frame for frame in ahead if "dev" not in frame[0]), min(job["steps"] or SAMPLE_BATCHES, SAMPLE_BATCHES)
        )
        shrink(wider, network, [unpack(frame, torch.device("cpu")) for frame in first])
        del ahead, first
    elif job.get("init"):
        load_into(network, manifest, Path(job["init"]), "table" if job["fresh"] else "")
    else:
        load_pretrained(network, manifest, job["encoder"], job["rows"])
    if job.get("neutral") and network.knows_sentences():
        raise SystemExit(f"{job['init']} has learnt sentences or trees, which would favour its own variant")
    if job.get("frozen"):
        network.table.weight.requires_grad = False
    if job.get("average"):
        other = Network(manifest)
        load_into(other, manifest, Path(job["average"]))
        for own, others in zip(network.parameters(), other.parameters(), strict=True):
            own.data.lerp_(others.data, 0.5)
    samples: list[Frame] = []
    frames = sampling(frames, samples)
    if job.get("pruning"):
        batches = [unpack(frame, torch.device("cpu")) for frame in frames if "dev" not in frame[0]]
        report(step=0, steps=0, pruned=prune(network, batches, job["pruning"], manifest["network"]["transformer"]))
        save(network.state_dict(), out / FLOAT_WEIGHTS)
    if job["steps"] > 0:
        train(network, job, frames, device)
    if job["export"]:
        if network.encoder.is_transformer and not job["float"]:
            while job["steps"] == 0 and next(frames, None):
                pass
            smooth(network, samples)
        export(network, manifest, out, not job["float"])


def serve(frames: Iterator[Frame]) -> None:
    """Runs one job after another. Each comes as a frame of its own, then its batches, then a frame that ends them."""
    for header, _ in frames:
        if "job" in header:
            run(header["job"], itertools.takewhile(lambda frame: "end" not in frame[0], frames))
            report(finished=True)


if __name__ == "__main__":
    try:
        serve(prefetched(read_frames(sys.stdin.buffer)))
    except BaseException as error:
        print(error if isinstance(error, SystemExit) else traceback.format_exc(), file=sys.stderr, flush=True)
        # The thread that reads batches is still waiting for one, and would hold up an ordinary exit.
        os._exit(1)
