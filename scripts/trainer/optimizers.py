"""AdamW for everything, or Muon for the matrices of our own layers."""

from typing import Any

import torch
from network import Network, Pretrained
from torch import nn


def optimizers_for(network: Network, job: dict[str, Any]) -> list[torch.optim.Optimizer]:
    body = network.encoder.body
    pretrained = set(body.parameters()) if isinstance(body, Pretrained) else set()
    tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    matrices = []
    for parameter in network.parameters():
        is_matrix = parameter.dim() == 2 and parameter not in tables
        if job["muon"] and is_matrix and parameter not in pretrained and min(parameter.shape) >= 128:
            matrices.append(parameter)
        elif parameter.requires_grad:
            rate = job["encoderRate"] if parameter in pretrained else job["rate"]
            groups.setdefault((rate, 0.02 * is_matrix), []).append(parameter)
    adam = [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]
    optimizers: list[torch.optim.Optimizer] = [torch.optim.AdamW(adam, betas=(0.9, 0.98), fused=True)]
    if matrices:
        optimizers.append(torch.optim.Muon(matrices, lr=job["rate"], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"))
    for optimizer in optimizers:
        for group in optimizer.param_groups:
            group["peak"] = group["lr"]
    return optimizers
