"""Attention, and other products of two activations."""

from __future__ import annotations

import math

from sporec._core.checks import check_bool, one_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import concat, reshape, stack, swapaxes
from sporec._ops.linalg.matmuls import dense, matmul
from sporec._ops.math.arithmetic import where
from sporec._ops.math.reductions import reduce
from sporec._ops.nn.activations import softmax
from sporec._ops.operands import as_tensor, dims, expanded, require_shape, widened
from sporec._ops.random.streams import dropout
from sporec._ops.registry import operator
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes
from sporec.typeinfer.sizes import Dim


def _repeated_heads(x: Tensor, heads: Dim) -> Tensor:
    *lead, own, length, size = dims(x)
    require().zero(heads % own, "{} query heads cannot share the heads of {}", heads, x._type)
    return reshape(expanded(x[..., None, :, :], (*lead, own, heads // own, length, size)), (*lead, heads, length, size))


@operator(as_method=False)
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """softmax(query @ key.T * scale) @ value. A bool mask keeps the keys where it is true; a float mask is added."""
    if min(query.ndim, key.ndim, value.ndim) < 2 + check_bool("enable_gqa", enable_gqa):
        raise ShapeError(f"attention needs [..., position, feature], got {query._type}, {key._type} and {value._type}")
    (q, dtype), k, v = widened(query), widened(key)[0], widened(value)[0]
    if enable_gqa:
        k, v = _repeated_heads(k, dims(q)[-3]), _repeated_heads(v, dims(q)[-3])
    scores = matmul(q, swapaxes(k, -1, -2)) * (q.shape[-1] ** -0.5 if scale is None else scale)
    if check_bool("is_causal", is_causal):
        scores = where(iota(dims(k)[-2]) <= iota(dims(q)[-2])[:, None], scores, -math.inf)
    if attn_mask is not None and attn_mask.dtype is dtypes.bool_:
        scores = where(attn_mask, scores, -math.inf)
    elif attn_mask is not None and attn_mask.dtype.is_float:
        scores = scores + as_tensor(attn_mask, scores.dtype)
    elif attn_mask is not None:
        raise DTypeError(f"a mask must hold bools or floats, got {attn_mask._type}")
    return as_tensor(matmul(dropout(softmax(scores), dropout_p), v), dtype)


@operator(as_method=False)
def rotary_position_embedding(x: Tensor, cos: Tensor, sin: Tensor, mode: int = 0) -> Tensor:
    """Pairs of features, rotated. Mode 0 pairs the two halves of the last axis, and mode 1 pairs neighbours."""
    require().zero(dims(x)[-1] % 2, "the features of {} do not form pairs", x._type)
    if one_of("mode", mode, 0, 1):
        return x * cos + reshape(stack([-x[..., 1::2], x[..., ::2]], -1), dims(x)) * sin
    half = x.shape[-1] // 2
    return x * cos + concat([-x[..., half:], x[..., :half]], -1) * sin


@operator(as_method=False)
def bidense(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """input1 @ weight[k] @ input2 + bias[k] for each output k."""
    if weight.ndim != 3 or not input1.ndim:
        raise ShapeError(f"bidense needs features and a weight of 3 dimensions, got {input1._type} and {weight._type}")
    (outputs, first, second), lead = dims(weight), dims(input1)[:-1]
    (left, dtype), right = widened(require_shape(input1, (*lead, first), "input1")), widened(input2)[0]
    mixed = dense(require_shape(right, (*lead, second), "input2"), reshape(weight, (outputs * first, second)))
    result = reduce("sum", reshape(mixed, (*lead, outputs, first)) * left[..., None, :], -1, False)
    return as_tensor(result if bias is None else result + require_shape(bias, (outputs,), "the bias"), dtype)
