"""Connectionist temporal classification: the likelihood of a labelling over all its alignments, and a decoder."""

from __future__ import annotations

import functools
import math
from typing import Any

from sporec._core.checks import check_bool, one_of
from sporec._core.tensors.custom_vjp import custom_vjp, stopped
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.indexing import along_axis
from sporec._ops.array.shaping import copy, padded, sliced, stack, swapaxes
from sporec._ops.math.arithmetic import clamp, maximum, where
from sporec._ops.math.elementary import exp, log
from sporec._ops.math.reductions import argmax, reduce
from sporec._ops.math.scans import running, true_indices
from sporec._ops.nn.class_losses import ensure, reduced
from sporec._ops.operands import as_tensor, dims, expanded, require_shape, widened
from sporec._ops.registry import operator, operator_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Dim


def checked_lengths(lengths: Any, count: Dim, most: Dim, name: str) -> Tensor:
    given = require_shape(as_tensor(lengths), (count,), name)
    if not given.dtype.is_integer:
        raise DTypeError(f"{name} must be integers, got {given._type}")
    given = as_tensor(given, dtypes.int64)
    ensure(
        (given >= 0) & (given <= from_dim(most)), ErrorTemplate(ValueError, f"{name} must lie in 0 to {{}}", (most,))
    )
    return given


def time_batch_classes(scores: Tensor) -> tuple[Dim, ...]:
    if scores.ndim != 3:
        raise ShapeError(f"the scores must be [time, batch, classes], got {scores._type}")
    return dims(scores)


def _log_of_sum(*logs: Tensor) -> Tensor:
    """Impossible paths are -inf, and must not make the gradient NaN."""
    peak = stopped(functools.reduce(maximum, logs))
    peak = where(peak == -math.inf, 0, peak)
    first, *rest = (exp(part - peak) for part in logs)
    total = sum(rest, first)
    return where(total == 0, -math.inf, log(where(total == 0, 1, total)) + peak)


def shifted(x: Tensor, count: int, fill: float) -> Tensor:
    """`x`, moved `count` places up its last axis."""
    return sliced(padded(x, [(count, 0)], fill), x.ndim - 1, 0, dims(x)[-1])


def _advanced(alpha: Tensor, stays: Tensor, skips: Tensor) -> Tensor:
    never = -math.inf
    return _log_of_sum(
        where(stays, alpha, never), shifted(alpha, 1, never), where(skips, shifted(alpha, 2, never), never)
    )


@followed
def _forward(emitted: Tensor, alpha: Tensor, stays: Tensor, skips: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    history = zeros(emitted.shape, emitted.dtype)
    for time in range(emitted.shape[0]):
        alpha = where(lengths > time, _advanced(alpha, stays, skips) + emitted[time], alpha)
        history[time] = where(lengths > time, stopped(alpha), -math.inf)
    return alpha, history


def alignment_loss(
    logs: Tensor, labels: Tensor, lengths: Tensor, label_lengths: Tensor, blank: Any, merges: bool = True
) -> tuple[Tensor, Tensor]:
    """Minus the log-likelihood of each row of labels, and the forward variables as [time, batch, state].

    The states are the labels with a blank before, between and after them. With `merges`, a label may last several
    steps, and so equal neighbours need the blank between them.
    """
    (steps, batch, classes), states = dims(logs), 2 * dims(labels)[1] + 1
    state, last = iota(states), 2 * label_lengths[:, None]
    is_label = (state % 2 == 1) & (state < last)
    spread = along_axis(padded(labels, [(0, 1)], 0), expanded(state // 2, (batch, states)), 1)
    symbols = where(is_label, as_tensor(spread, dtypes.int64), blank)
    error_template = ErrorTemplate(ValueError, "a label is out of range for {} classes", (classes,))
    ensure((symbols >= 0) & (symbols < from_dim(classes)), error_template)
    emitted = along_axis(logs, expanded(clamp(symbols, 0, from_dim(classes) - 1), (steps, batch, states)), 2)
    emitted = where(state <= last, emitted, -math.inf)
    stays, skips = ~is_label | merges, is_label & ((symbols != shifted(symbols, 2, -1)) | (not merges))
    start = copy(expanded(as_tensor(where(state == 0, 0.0, -math.inf), logs.dtype), (batch, states)))
    alpha, history = call(_forward, emitted, start, stays, skips, lengths[:, None])
    return -_log_of_sum(along_axis(alpha, last, 1), along_axis(shifted(alpha, 1, -math.inf), last, 1))[:, 0], history


@custom_vjp(lambda g, y, logs: g * exp(logs), by_lane=True)
def _normalizer(logs: Tensor) -> Tensor:
    """Zero, with the gradient of the total probability. MindSpore's has that term, which a log-softmax cancels."""
    return zeros(dims(logs), logs.dtype)


@operator(as_method=False)
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Any,
    target_lengths: Any,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> tuple[Tensor, Tensor]:
    """The CTC loss, and the forward variables. For the mean, each loss is first divided by its number of labels."""
    (steps, batch, _), (logs, dtype) = time_batch_classes(log_probs), widened(log_probs)
    if not targets.dtype.is_integer:
        raise DTypeError(f"the targets must be integers, got {targets._type}")
    targets = require_shape(targets, (batch, dims(targets)[-1]), "the targets")
    lengths = checked_lengths(input_lengths, batch, steps, "input_lengths")
    counts = checked_lengths(target_lengths, batch, dims(targets)[1], "target_lengths")
    losses, history = alignment_loss(logs, targets, lengths, counts, blank)
    losses = losses + reduce(
        "sum", where((iota(steps)[:, None] < lengths)[..., None], _normalizer(logs), 0), (0, 2), False
    )
    losses = where(losses == math.inf, 0, losses) if check_bool("zero_infinity", zero_infinity) else losses
    losses = losses / clamp(counts, 1) if reduction == "mean" else losses
    return reduced(losses, reduction, dtype), as_tensor(copy(swapaxes(history, 0, 1)), dtype)


@operator_class("CTCLossV2")
def _ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Any,
    target_lengths: Any,
    *,
    blank: int = 0,
    reduction: str = "none",
    zero_infinity: bool = False,
) -> tuple[Tensor, Tensor]:
    """The CTC loss of each sequence, and the forward variables."""
    one_of("reduction", reduction, "none")
    return ctc_loss(log_probs, targets, input_lengths, target_lengths, blank, reduction, zero_infinity)


@operator(as_method=False)
def ctc_greedy_decoder(inputs: Tensor, sequence_length: Tensor, merge_repeated: bool = True) -> tuple[Tensor, ...]:
    """The best path without its blanks, the last class, as sparse indices, values and shape; and minus its score."""
    steps, batch, classes = time_batch_classes(inputs)
    scores = swapaxes(inputs, 0, 1)
    inside = iota(steps) < checked_lengths(sequence_length, batch, steps, "sequence_length")[:, None]
    best = as_tensor(argmax(scores, 2), dtypes.int64)
    kept = inside & (best != from_dim(classes) - 1)
    kept = kept & (best != shifted(best, 1, -1)) if check_bool("merge_repeated", merge_repeated) else kept
    counts, (rows, times) = running("sum", as_tensor(kept, dtypes.int64), 1), true_indices(kept)
    shape = stack([as_tensor(from_dim(batch), dtypes.int64), reduce("max", counts, None, False)])
    score = reduce("sum", where(inside, reduce("max", scores, 2, False), 0), 1, True)
    return stack([rows, counts[rows, times] - 1], 1), best[rows, times], shape, -score


@operator_class("CTCGreedyDecoder")
def _ctc_greedy_decoder(inputs: Tensor, sequence_length: Tensor, *, merge_repeated: bool = True) -> tuple[Tensor, ...]:
    """The best path without its blanks, as sparse indices, values and shape; and minus its score."""
    return ctc_greedy_decoder(inputs, sequence_length, merge_repeated)
