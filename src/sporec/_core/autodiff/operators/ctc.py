"""The CTC operators that return a gradient."""

from __future__ import annotations

from typing import Any

from sporec._core.autodiff.pullback import pulled_back
from sporec._core.checks import one_of
from sporec._core.tensors.custom_vjp import stopped
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array.creation import ones, zeros
from sporec._ops.array.indexing import combine_at
from sporec._ops.array.shaping import padded
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import amax
from sporec._ops.math.scans import running
from sporec._ops.nn.activations import log_softmax
from sporec._ops.nn.class_losses import ensure
from sporec._ops.nn.ctc import alignment_loss, checked_lengths, ctc_loss, shifted, time_batch_classes
from sporec._ops.operands import as_dim, as_tensor, dims, require_shape, widened
from sporec._ops.registry import CLASSES, operator_class
from sporec.typeinfer import dtypes
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Dim


def _dense_labels(rows: Tensor, values: Tensor, batch: Dim, collapses: bool) -> tuple[Tensor, Tensor]:
    """Labels that are listed in order, with the row of each, as a matrix; and the number in each row."""
    is_first = rows != shifted(rows, 1, -1)
    kept = as_tensor(is_first | (values != shifted(values, 1, -1)) | (not collapses), dtypes.int64)
    total, counts = running("sum", kept, 0), combine_at(zeros((batch,), dtypes.int64), rows, kept, "add")
    columns = total - running("max", where(is_first, total, 0), 0)
    width = as_dim(amax(padded(counts, [(1, 0)], 0)), signed=False)
    return combine_at(zeros((batch, width), values.dtype), (rows, columns), values), counts


@operator_class("CTCLoss")
def _ctc_loss(
    x: Tensor,
    labels_indices: Tensor,
    labels_values: Tensor,
    sequence_length: Tensor,
    *,
    preprocess_collapse_repeated: bool = False,
    ctc_merge_repeated: bool = True,
    ignore_longer_outputs_than_inputs: bool = False,
) -> tuple[Tensor, Tensor]:
    """The CTC loss of each sequence of logits, whose last class is the blank; and its gradient by them."""
    (steps, batch, _), (scores, dtype) = time_batch_classes(x), widened(x)
    rows = require_shape(labels_indices, (*dims(labels_values), 2), "labels_indices")[:, 0]
    labels, counts = _dense_labels(rows, labels_values, batch, preprocess_collapse_repeated)
    lengths = checked_lengths(sequence_length, batch, steps, "sequence_length")
    if not ignore_longer_outputs_than_inputs:
        ensure(counts <= lengths, ErrorTemplate(ValueError, "a sequence is shorter than its labels"))

    def losses(scores: Tensor) -> Tensor:
        each = alignment_loss(log_softmax(scores), labels, lengths, counts, x.shape[2] - 1, ctc_merge_repeated)[0]
        return where(counts > lengths, 0, each)

    (slope,) = pulled_back(losses, [stopped(scores)], ones((batch,), scores.dtype))
    return as_tensor(losses(scores), dtype), as_tensor(stopped(slope), dtype)


CTCLoss = CLASSES["CTCLoss"]


@operator_class("CTCLossV2Grad")
def _ctc_loss_v2(
    grad_out: Tensor,
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Any,
    target_lengths: Any,
    neg_log_likelihood: Tensor,
    log_alpha: Tensor,
    *,
    blank: int,
    reduction: str = "none",
    zero_infinity: bool = False,
) -> Tensor:
    """The gradient of CTCLossV2, which computes the results of the forward pass for itself."""
    how = targets, input_lengths, target_lengths, blank, one_of("reduction", reduction, "none"), zero_infinity
    return pulled_back(lambda logs: ctc_loss(logs, *how)[0], [log_probs], grad_out)[0]
