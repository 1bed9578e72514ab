"""The training loop, with checkpoints to resume from and selection on the development set."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from batches import Batch, Frame, unpack
from folder import FLOAT_WEIGHTS, load_into, read_manifest
from network import Network
from objective import WEIGHTS, loss, predict, stored_logits, teach
from quantize import is_quantized, round_like_runtime
from torch import nn
from validate import temperature, validate

WARM_STEPS = 8


def report(**event: Any) -> None:
    print(json.dumps(event), flush=True)


def save(value: Any, path: Path) -> None:
    torch.save(value, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def changing(network: Network) -> dict[str, torch.Tensor]:
    """The state of the parts that are being trained."""
    return {name: value for name, value in network.state_dict().items() if network.runs(name.split(".")[0])}


def optimizer_for(network: Network, job: dict[str, Any]) -> torch.optim.Optimizer:
    """Pretrained layers have a rate of their own, and only matrices decay."""
    pretrained = set(network.encoder.body.parameters()) if network.encoder.is_transformer else set()
    matrices = {module.weight for module in network.modules() if isinstance(module, nn.Linear)}
    matrices |= {value for name, value in network.named_parameters() if ".weight_" in name}
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for parameter in network.parameters():
        if parameter.requires_grad:
            rate = job["encoderRate"] if parameter in pretrained else job["rate"]
            groups.setdefault((rate, 0.02 * (parameter in matrices)), []).append(parameter)
    settings = [{"params": group, "peak": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)


def train(
    network: Network,
    job: dict[str, Any],
    frames: Iterator[Frame],
    device: torch.device,
    batch_of: Callable[[Frame, torch.device], Batch] = unpack,
) -> None:
    """Leaves the best weights in the network and, if all of it was trained, in the folder's checkpoint."""
    out, steps = Path(job["out"]), job["steps"]
    network.to(device).train()
    teacher = None
    if job.get("teacher"):
        manifest = read_manifest(Path(job["teacher"]))
        manifest |= {key: read_manifest(out)[key] for key in ("tags", "relations")}
        teacher = Network(manifest)
        load_into(teacher, manifest, Path(job["teacher"]))
        teacher.to(device).eval()

    optimizer = optimizer_for(network, job)
    best, best_weights, done = -1.0, None, job["resumeAt"]
    if done > 0:
        state = torch.load(out / f"checkpoint/state-{done}.pt", map_location=device)
        network.load_state_dict(state["network"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        best, best_weights = state["best"], state["bestWeights"]

    mixed = torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda")
    weights = WEIGHTS | job["weights"]
    development, rounding = [], False
    saved, began, first = time.monotonic(), 0.0, done
    for frame in frames:
        batch = batch_of(frame, device)
        if "dev" in frame[0]:
            development.append((frame[0]["dev"], batch))
            continue
        if not rounding and done >= steps * (1 - job["rounded"]) and network.encoder.is_transformer:
            rounding = True
            for layer in filter(is_quantized, network.encoder.body.modules()):
                layer.register_forward_pre_hook(round_like_runtime)
        torch.manual_seed(job["seed"] * 1_000_003 + done)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min((done + 1) / (0.04 * steps + 1), 1, (steps - done) / (0.7 * steps))
        with mixed:
            taught = teach(teacher, batch, job["teacherReads"]) if teacher else stored_logits(batch)
            scores = predict(network, batch)
        total = loss(scores, batch, taught, job["trust"], weights)
        total.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0, error_if_nonfinite=True)
        optimizer.step()
        network.zero_grad()
        done += 1
        if done == first + WARM_STEPS:
            began = time.monotonic()
        elif job.get("minutes") and done > first + 3 * WARM_STEPS and done % 8 == 0:
            pace = (time.monotonic() - began) / (done - first - WARM_STEPS)
            steps = max(done, min(job["steps"], int(60 * job["minutes"] / pace)))

        if done % 20 == 0 or device.type == "cpu":
            report(step=done, steps=steps, loss=round(total.nan_to_num().item(), 4))
        if done == steps or (development and done % job["validateEvery"] == 0):
            with mixed:
                figures = validate(network, development)
            report(step=done, steps=steps, dev=figures)
            chosen = [value for name, value in figures.items() if name.endswith(tuple(job["selectBy"]))]
            score = sum(chosen) / max(len(chosen), 1)
            # Once activations are rounded, only checkpoints that have learnt from that are candidates.
            if score >= best and (rounding or not job["rounded"] or done == steps):
                best, best_weights = score, {name: value.clone() for name, value in changing(network).items()}
        if done == steps:
            break
        if time.monotonic() - saved > job["checkpointSeconds"]:
            state = {"network": changing(network), "optimizer": optimizer.state_dict()}
            older = list(out.glob("checkpoint/state-*.pt"))
            save(state | {"best": best, "bestWeights": best_weights}, out / f"checkpoint/state-{done}.pt")
            for path in older:
                path.unlink()
            saved = time.monotonic()

    if done < steps or best_weights is None:
        raise SystemExit("the examples stopped coming before the last step")
    network.load_state_dict(best_weights, strict=False)
    if network.heads is None:
        if development and weights["boundaries"] > 0:
            report(step=done, steps=steps, temperature=temperature(network, development))
        save(best_weights, out / FLOAT_WEIGHTS)
    for path in out.glob("checkpoint/state-*.pt"):
        path.unlink()
