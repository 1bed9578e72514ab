# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["torch==2.11.0", "transformers>=5.17,<5.18", "peft>=0.18"]
# ///
"""Fine-tunes a chat model with LoRA on the examples of `fasila topics --to chat`, and saves it merged.

uv run scripts/topics/lora.py chat.jsonl --out tuned
"""

import argparse
import json
import os
import random
import sys
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup


def reply_loss(model: Any, tokenizer: Any, messages: list[dict[str, str]]) -> torch.Tensor:
    """Cross-entropy of the last message alone."""
    prompt = tokenizer.apply_chat_template(messages[:-1], add_generation_prompt=True)["input_ids"]
    ids = torch.tensor([tokenizer.apply_chat_template(messages)["input_ids"]], device=model.device)
    reply = ids[0, len(prompt) :]
    logits = model(input_ids=ids[:, :-1], logits_to_keep=len(reply), use_cache=False).logits[0]
    return torch.nn.functional.cross_entropy(logits.float(), reply)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--batch", type=int, default=2, help="examples a step")
    parser.add_argument("--rank", type=int, default=16)
    parser.add_argument("--rate", type=float, default=5e-4)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    lines = args.examples.read_text("utf-8-sig").split("\n")
    examples = [json.loads(line)["messages"] for line in lines if line.strip()]
    if not examples:
        parser.error(f"{args.examples} has no examples")
    torch.manual_seed(args.seed)
    random.Random(args.seed).shuffle(examples)

    device, dtype = ("cuda", torch.bfloat16) if torch.cuda.is_available() else ("cpu", torch.float32)
    tokenizer: Any = AutoTokenizer.from_pretrained(args.model)
    base = AutoModelForCausalLM.from_pretrained(args.model, dtype=dtype, device_map=device)
    model: Any = get_peft_model(base, LoraConfig(r=args.rank, lora_alpha=2 * args.rank, target_modules="all-linear"))
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=args.rate)
    schedule = get_linear_schedule_with_warmup(optimizer, args.steps // 20, args.steps)

    model.train()
    for step in range(args.steps):
        total = 0.0
        for index in range(step * args.batch, (step + 1) * args.batch):
            loss = reply_loss(model, tokenizer, examples[index % len(examples)]) / args.batch
            torch.autograd.backward(loss)
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        print(f"step {step + 1}/{args.steps}  loss {total:.3f}", file=sys.stderr)

    model.merge_and_unload().save_pretrained(args.out)
    tokenizer.save_pretrained(args.out)


if __name__ == "__main__":
    main()
