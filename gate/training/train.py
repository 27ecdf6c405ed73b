"""Train the reader's adapter: `python -m gate.training.train WORK_FOLDER`. See docs/judge.md."""

import argparse
import os
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = (
    "1"  # Each thread takes whole batches, which suffers less on a busy machine.
)

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy

from gate.judge.reader.model_files import ADAPTER, base_model_folder
from gate.judge.reader.weights import MAX_TOKENS, token_ids
from gate.training.examples import all_examples
from gate.training.learner import Learner, Tokens
from gate.training.variations import contrasts, variations

Item = tuple[Tokens, int]
BATCH, BATCHES_A_STEP = 8, 2
LEARNED = 0.07  # An example with a smaller loss than this is mostly left out of the next epoch.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for cached activations and checkpoints")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--start", type=Path, help="an adapter to continue from")
    parser.add_argument("--base", help="a folder holding the base model, instead of the hub's")
    parser.add_argument("--leave-out", default="", help="an author to leave out, such as hard-b")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)

    folder = base_model_folder(arguments.base)
    losses = _items(Tokenizer.from_file(str(folder / "tokenizer.json")), arguments.leave_out)
    with ThreadPoolExecutor(arguments.threads) as pool:
        learner = Learner(folder, arguments.work / "activations", pool)
        if arguments.start:
            learner.load(arguments.start)
        _train(learner, losses, arguments)
    learner.save(arguments.output)


def _items(tokenizer: Any, leave_out: str) -> dict[Item, float]:
    """Each training input, with a first guess at its loss: nought for those that the rules find plain."""
    items = {}
    for example in (*all_examples(leave_out), *variations(), *contrasts()):
        premise, hypothesis = (
            tokenizer.encode(text, add_special_tokens=False).ids
            for text in (example.premise, example.hypothesis)
        )
        tokens = tuple(token_ids(premise, hypothesis))
        if len(tokens) <= MAX_TOKENS:
            items[tokens, example.label] = 0.0 if example.plain else 1.0
    return items


def _train(learner: Learner, losses: dict[Item, float], arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    parameters = list(learner.adapter.values())
    optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.99), weight_decay=0.01)

    def gradients(batch: Sequence[Item]) -> Sequence[Tensor]:
        labels = torch.tensor([label for _, label in batch])
        each = cross_entropy(learner.logits([tokens for tokens, _ in batch]), labels, reduction="none")
        losses.update(zip(batch, each.tolist(), strict=True))
        # Some labels are wrong: past a loss of 3, an example's pull stops growing and then fades.
        damped = torch.where(each < 3, each, 3 + 3 * (each.clamp(min=3) / 3).log())
        return torch.autograd.grad(damped.sum() / (BATCH * BATCHES_A_STEP), parameters)

    for epoch in range(arguments.epochs):
        chosen = [item for item, loss in losses.items() if loss > LEARNED or chance.random() < 0.3]
        learner.prepare([tokens for tokens, _ in chosen])
        _report(f"epoch {epoch + 1}: {len(chosen)} examples, {sum(len(t) for t, _ in chosen)} tokens")
        steps = _steps(chosen, chance)
        for number, step in enumerate(steps):
            progress = (epoch + number / len(steps)) / arguments.epochs
            warm = min(1, (number + 1) / 30) if epoch == 0 else 1
            optimiser.param_groups[0]["lr"] = arguments.rate * warm * (1 - progress)
            for parameter, *parts in zip(parameters, *learner.pool.map(gradients, step), strict=True):
                parameter.grad = sum(parts)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            if number % 50 == 49:
                recent = [losses[item] for s in steps[number - 49 : number + 1] for b in s for item in b]
                loss = sum(recent) / len(recent)
                _report(f"epoch {epoch + 1}, step {number + 1} of {len(steps)}: loss {loss:.3f}")
                learner.save(arguments.work / "latest.safetensors")
        learner.save(arguments.work / f"seed-{arguments.seed}-epoch-{epoch + 1}.safetensors")


def _steps(items: list[Item], chance: random.Random) -> list[list[list[Item]]]:
    """Batches of like length, so that little is padding, and a step's batches end together."""
    ordered = sorted(items, key=lambda item: len(item[0]) * chance.uniform(0.95, 1.05))
    batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    steps = [batches[at : at + BATCHES_A_STEP] for at in range(0, len(batches), BATCHES_A_STEP)]
    chance.shuffle(steps)
    return steps


def _report(message: str) -> None:
    print(time.strftime("%H:%M:%S"), message, flush=True)


if __name__ == "__main__":
    main()
