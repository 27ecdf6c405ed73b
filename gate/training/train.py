"""Train the reader: `python -m gate.training.train WORK_FOLDER`. Run again, it resumes."""

import argparse
import hashlib
import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from gate.judge.reader.model_files import ADAPTER, base_model_folder
from gate.judge.reader.tokens import Vocabulary
from gate.training import listener
from gate.training.batches import TWINS, Batch, batches, finishing_batches, lesson_batches
from gate.training.contrasts import EXCHANGES
from gate.training.examples import CALLS, LEFT_OUT
from gate.training.learner import Learner
from gate.training.losses import answer_losses, remark_losses

BATCHES_A_STEP = 2
EXAMPLES_A_STEP = 16  # About.
STEPS_A_CHECKPOINT = 20
SECOND_PASS_KEPT = 0.35  # With all of it, the reader takes a brush-off that starts with "No" for an answer.
LESSONS = [("pairs-e", "pairs-f", *"ghijklm"), (TWINS, *"nop"), ("q",), tuple("rstu")]
LESSON_KEPT = 0.7  # Part of the way, as the old reader and the new make different mistakes.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoint")
    parser.add_argument("--rate", type=float, default=3e-4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--leave-out", nargs="*", default=LEFT_OUT, help="files of calls, such as hard-b")
    parser.add_argument("--teach", nargs="+", help="only teach the shipped adapter these calls or exchanges")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    for name in arguments.teach or ():
        if not (name == TWINS or (CALLS / f"{name}.jsonl").exists() or (EXCHANGES / f"{name}.txt").exists()):
            parser.error(f"Neither {CALLS} nor {EXCHANGES} has a file called {name}.")
    arguments.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # Each thread takes whole batches, which suffers less on a busy machine.
    torch.manual_seed(arguments.seed)

    folder = base_model_folder()
    vocabulary = Vocabulary(Tokenizer.from_file(str(folder / "tokenizer.json")))
    learner = Learner(folder)
    seed, lessons = arguments.seed, [arguments.teach] if arguments.teach else LESSONS

    def learn(name: str, made: Sequence[Batch], rate: float, kept: float = 1) -> None:
        _report(f"The pass {name} has {sum(len(batch.answers) for batch in made)} answers.")
        steps = [made[at : at + BATCHES_A_STEP] for at in range(0, len(made), BATCHES_A_STEP)]
        before = {key: tensor.detach().clone() for key, tensor in learner.parameters.items()}
        # Other examples, or another rate, must not resume from this checkpoint.
        digest = hashlib.sha256(repr((made, arguments.rate)).encode()).hexdigest()[:8]
        _train(learner, steps, rate * arguments.rate, arguments.work / f"{name}-{digest}.pt")
        for key, tensor in learner.parameters.items():
            tensor.data = before[key].lerp(tensor.data, kept)

    if arguments.teach:
        learner.load(ADAPTER)
    else:
        not_yet = [*arguments.leave_out, *chain(*LESSONS)]
        learn("first", batches(vocabulary, seed, not_yet), 1)
        learn("second", finishing_batches(vocabulary, seed, not_yet), 0.6, SECOND_PASS_KEPT)
    for files in lessons:
        learn("+".join(files), lesson_batches(vocabulary, seed, arguments.leave_out, files), 0.8, LESSON_KEPT)
    learner.save(arguments.output)
    if arguments.output == ADAPTER:  # The head that hears remarks fits only the adapter that it learnt on.
        listener.teach(arguments.work / "states")


def _train(learner: Learner, steps: Sequence[Sequence[Batch]], rate: float, checkpoint: Path) -> None:
    named = learner.parameters
    new = [tensor for name, tensor in named.items() if name.startswith("tagger")]
    rest = [tensor for name, tensor in named.items() if not name.startswith("tagger")]
    groups = [{"params": rest, "lr": rate}, {"params": new, "lr": 5 * rate}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99))
    schedule = get_linear_schedule_with_warmup(optimiser, 25, len(steps))
    if checkpoint.exists():
        weights, optimiser_state, schedule_state = torch.load(checkpoint)
        for name, tensor in weights.items():
            named[name].data.copy_(tensor)
        optimiser.load_state_dict(optimiser_state)
        schedule.load_state_dict(schedule_state)
    losses: dict[str, list[float]] = {"answers": [], "remarks": []}
    with ThreadPoolExecutor(BATCHES_A_STEP) as pool:
        for step in steps[schedule.last_epoch :]:
            gradients = pool.map(partial(_gradients, learner, losses), step)
            for tensor, *parts in zip(named.values(), *gradients, strict=True):
                tensor.grad = sum(parts)
            torch.nn.utils.clip_grad_norm_(named.values(), 2.0)
            optimiser.step()
            schedule.step()
            if schedule.last_epoch % STEPS_A_CHECKPOINT == 0 or schedule.last_epoch == len(steps):
                torch.save((named, optimiser.state_dict(), schedule.state_dict()), f"{checkpoint}.new")
                os.replace(f"{checkpoint}.new", checkpoint)
                learner.save(checkpoint.with_suffix(".safetensors"))
                means = ", ".join(f"{k} {torch.tensor(v[-150:]).mean():.3f}" for k, v in losses.items() if v)
                _report(f"step {schedule.last_epoch} of {len(steps)}: {means}")


def _gradients(learner: Learner, losses: dict[str, list[float]], batch: Batch) -> Sequence[Tensor]:
    answers = answer_losses(learner.answers([item.tokens for item in batch.answers]), batch.answers)
    remarks = torch.zeros(0)
    if batch.remarks:
        remarks = remark_losses(learner.tags([item.tokens for item in batch.remarks]), batch.remarks)
    losses["answers"] += answers.tolist()
    losses["remarks"] += remarks.tolist()
    return torch.autograd.grad(
        (answers.sum() + remarks.sum()) / EXAMPLES_A_STEP,
        [*learner.parameters.values()],
        materialize_grads=True,
    )


def _report(message: str) -> None:
    print(time.strftime("%H:%M:%S"), message, flush=True)


if __name__ == "__main__":
    main()
