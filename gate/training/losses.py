"""How wrong the model is about each example."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from gate.training.batches import Item
from gate.training.examples import NOT_ASKED
from gate.training.tagged import UNKNOWN


def answer_losses(logits: Tensor, batch: Sequence[Item]) -> Tensor:
    chances = logits.log_softmax(1)
    chances = torch.cat([chances, chances[:, :NOT_ASKED].logsumexp(1, keepdim=True)], 1)
    each = -chances[range(len(batch)), [item.label for item in batch]]
    # Some labels are wrong: past a loss of 3, an example's pull stops growing and then fades.
    return torch.where(each < 3, each, 3 + 3 * (each.clamp(min=3) / 3).log())


def remark_losses(logits: Tensor, batch: Sequence[Item]) -> Tensor:
    """For each kind: the tokens on average, and the worst where there is no remark: one alarm is enough."""
    tags = pad_sequence([torch.tensor(item.tags) for item in batch], batch_first=True, padding_value=UNKNOWN)
    each = binary_cross_entropy_with_logits(logits, (tags == 1).float(), reduction="none")
    tagged, bare = tags == 1, tags == 0
    missed = (each * tagged).sum(1) / tagged.sum(1).clamp(min=1)
    beside = 3 * (each * bare).sum(1) / bare.sum(1).clamp(min=1)
    false_alarm = (each * bare).amax(1) * ~tagged.any(1)
    return (missed + beside + false_alarm / 2).sum(1) / 2
