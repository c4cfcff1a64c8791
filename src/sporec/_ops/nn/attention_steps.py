"""Attention, whole and step by step.

The decomposition, the gradient and the layers all take these same steps, so what two of them compute is merged.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from sporec._core.primitives.attention import attention, softmax
from sporec._core.tensors.tensor import Tensor, apply, value_of
from sporec._core.tensors.trace import constant_of, current, require
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import reshape, swapaxes
from sporec._ops.linalg.matmuls import matmul_in
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_tensor, dims, expanded
from sporec._ops.random.streams import dropout
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, bool_
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.rules import attention as rules
from sporec.typeinfer.rules.attention import LONGEST_WHOLE, AttentionOptions, is_window, summed_in
from sporec.typeinfer.sizes import Dim


class Weighing(NamedTuple):
    """What is computed on the way to the attention weights."""

    products: Tensor  # query @ key.T
    scaled: Tensor
    scores: Tensor  # under the masks
    probabilities: Tensor
    weights: Tensor  # the probabilities, rounded


def as_matrix(x: Tensor) -> Tensor:
    return reshape(x, (sizes.product(dims(x)[:-1]), dims(x)[-1]))


def product(dtype: DType, a: Tensor, b: Tensor) -> Tensor:
    if b.ndim > 2 or a.ndim == 2:
        return matmul_in(dtype, a, b)
    tall = matmul_in(dtype, as_matrix(a), b)  # it is faster than a batch of products
    return reshape(tall, (*dims(a)[:-1], dims(b)[-1]))


def by_group(x: Tensor, groups: Dim) -> Tensor:
    """(..., head, row, column) as (..., group, head within it, row, column)."""
    *lead, heads, rows, columns = dims(x)
    return reshape(x, (*lead, groups, heads // groups, rows, columns))


def head_product(dtype: DType, by_head: Tensor, shared: Tensor, options: AttentionOptions) -> Tensor:
    """A product with the keys or the values. The heads of a group read the same ones, which are not copied."""
    if not options.is_grouped:
        return product(dtype, by_head, shared)
    result = product(dtype, by_group(by_head, dims(shared)[-3]), shared[..., None, :, :])
    return reshape(result, (*dims(result)[:-4], dims(by_head)[-3], *dims(result)[-2:]))


def is_long(query: Tensor, key: Tensor) -> bool:
    """Whether the scores may be too many to keep."""
    excess, trace = sizes.is_negative(LONGEST_WHOLE - dims(query)[-2] * dims(key)[-2]), current()
    return (trace.settled(excess) if trace else excess) != 0


def within_window(x: Tensor, window: Tensor, fill: float) -> Tensor:
    """`x`, which lies over the scores, with `fill` outside each query's window."""
    position = expanded(iota(dims(x)[-1]), dims(x))  # a mask that the heads shared would be stored
    x = where(position < window[..., -1:], x, fill)
    return where(window[..., :1] <= position, x, fill) if dims(window)[-1] == 2 else x


def causal_mask(query: Tensor, key: Tensor) -> Tensor:
    return iota(dims(key)[-2]) <= iota(dims(query)[-2])[:, None]


def scaled_by(x: Tensor, scale: Tensor, options: AttentionOptions) -> Tensor:
    trace = current()
    known = constant_of(value_of(trace, scale)) if trace else None
    if known is not None and known.ndim == 0 and known == 1:  # as where the query was scaled beforehand
        return as_tensor(x, promote([x.dtype, scale.dtype]))
    return x / scale if options.divides else x * scale


def weigh(query: Tensor, key: Tensor, scale: Tensor, masks: Sequence[Tensor], options: AttentionOptions) -> Weighing:
    products = head_product(summed_in(options.score_dtype), query, swapaxes(key, -1, -2), options)
    products = as_tensor(products, options.score_dtype)
    scaled = scaled_by(products, scale, options)
    scores = where(causal_mask(query, key), scaled, -math.inf) if options.is_causal else scaled
    for mask in masks:
        if is_window(mask.dtype):
            scores = within_window(scores, mask, -math.inf)
        else:
            scores = where(mask, scores, options.fill) if mask.dtype is bool_ else scores + mask
    probabilities = apply(softmax, as_tensor(scores, summed_in(scores.dtype)), axes=(scores.ndim - 1,))
    return Weighing(products, scaled, scores, probabilities, as_tensor(probabilities, options.weight_dtype))


def mix(weights: Tensor, value: Tensor, options: AttentionOptions) -> Tensor:
    return head_product(options.dtype, weights, value, options)


def attend(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    scale: Tensor,
    masks: Sequence[Tensor],
    options: AttentionOptions,
    dropout_p: float = 0.0,
    training: bool = True,
    need_weights: bool = False,
) -> tuple[Tensor, Tensor | None]:
    """The result, and the weights if they are needed."""
    inputs, trace = (query, key, value, scale, *masks), current()
    drops = not 0 <= dropout_p <= 1 or (training and dropout_p > 0)  # `dropout` refuses a rate that is none
    # Eager mode merges nothing, so it would compute the weights again for the caller, or for the gradient.
    keeps_weights = need_weights if not trace else trace.is_eager and (need_weights or not is_long(query, key))
    if not drops and not keeps_weights:
        result = apply(attention, *inputs, **options._asdict())
        return result, weigh(query, key, scale, masks, options).weights if need_weights else None
    rules.attention(require(), *(x._type for x in inputs), **options._asdict())
    weights = dropout(weigh(query, key, scale, masks, options).weights, dropout_p, training)
    return mix(weights, value, options), weights if need_weights else None
