"""Losses that cannot look at every outcome: at all alignments of a sequence, or at all of very many classes."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import check_bool, check_int
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.indexing import gather
from sporec._ops.array.shaping import concat, reshape
from sporec._ops.array.sorting import order_of
from sporec._ops.linalg.matmuls import dense
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import log
from sporec._ops.math.reductions import mean, reduce
from sporec._ops.nn.activations import log_softmax
from sporec._ops.nn.ctc import ctc_loss
from sporec._ops.operands import as_tensor, dims
from sporec._ops.random.streams import random_bits, stream_for
from sporec.nn.loss.loss import LossBase


class CTCLoss(LossBase):
    """`ops.ctc_loss`, for a batch or for one sequence."""

    def __init__(self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False) -> None:
        super().__init__(reduction)
        self.blank = check_int("blank", blank, 0)
        self.zero_infinity = check_bool("zero_infinity", zero_infinity)

    def construct(self, log_probs: Tensor, targets: Tensor, input_lengths: Any, target_lengths: Any) -> Tensor:
        how = self.blank, self.reduction, self.zero_infinity
        if log_probs.ndim != 2:
            return ctc_loss(log_probs, targets, input_lengths, target_lengths, *how)[0]
        length, count = (reshape(as_tensor(given), (1,)) for given in (input_lengths, target_lengths))
        return reshape(ctc_loss(log_probs[:, None], reshape(targets, (1, -1)), length, count, *how)[0], ())


class SampledSoftmaxLoss(LossBase):
    """Softmax cross entropy over the true classes and a sample of the others, by default uniform and distinct."""

    def __init__(
        self,
        num_sampled: int,
        num_classes: int,
        num_true: int = 1,
        sampled_values: Any = None,
        remove_accidental_hits: bool = True,
        seed: int = 0,
        reduction: str = "none",
    ) -> None:
        super().__init__(reduction)
        self.num_sampled = check_int("num_sampled", num_sampled)
        self.num_true = check_int("num_true", num_true)
        self.num_classes = check_int("num_classes", num_classes, max(num_sampled, num_true))
        if not isinstance(sampled_values, tuple | list | None):
            raise TypeError(f"sampled_values must be a tuple or list, got {type(sampled_values).__name__}")
        if sampled_values is not None and len(sampled_values) != 3:
            raise ValueError("sampled_values must hold the classes, and the expected counts of the labels and of those")
        self.sampled_values = sampled_values
        self.seed = check_int("seed", seed, 0)
        self.remove_accidental_hits = check_bool("remove_accidental_hits", remove_accidental_hits)

    def _sample(self) -> Any:
        chosen = order_of(random_bits((self.num_classes,), stream_for(self.seed)), count=self.num_sampled)
        expected = as_tensor(self.num_sampled / self.num_classes)
        return chosen, expected, expected

    def construct(self, weights: Tensor, biases: Tensor, labels: Tensor, logits: Tensor) -> Tensor:
        sampled, true_expected, sampled_expected = self.sampled_values or self._sample()
        labels = reshape(labels, (dims(logits)[0], self.num_true))
        true = reduce("sum", gather(weights, labels, 0) * logits[:, None], -1, False) + gather(biases, labels, 0)
        others = dense(logits, gather(weights, sampled, 0), gather(biases, sampled, 0))
        if self.remove_accidental_hits:
            others = where(reduce("max", labels[..., None] == sampled, 1, False), -math.inf, others)
        logs = log_softmax(concat([true - log(true_expected), others - log(sampled_expected)], 1))
        return self.get_loss(-mean(logs[:, : self.num_true], 1))
