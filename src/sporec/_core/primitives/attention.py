"""Softmax, and attention: softmax(query @ key.T * scale, masked) @ value.

Query, key and value are (*batch, position, feature), in the dtypes that they are stored in. The scale and the masks
broadcast with the scores. The masks apply in order: a float one is added, and a bool one keeps the keys where it is
true. `AttentionOptions` lists the attributes.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.primitives import arrays
from sporec._core.primitives.large import primitive
from sporec.typeinfer.dtypes import DType, as_dtype
from sporec.typeinfer.promotion import promote
from sporec.typeinfer.rules import attention as rules

Array = NDArray[Any]

LEAST_NORMALIZER = 1e-30  # added to each row's sum; the peak adds 1, so only a row that is all masked notices it


def _reduced(kind: str, x: Array, axes: tuple[int, ...]) -> Array:
    assert arrays.reduce.evaluate
    return np.expand_dims(arrays.reduce.evaluate(x, kind, axes, as_dtype(x.dtype)), axes)


def _normalized_exp(x: Array, axes: tuple[int, ...]) -> Array:
    peak = _reduced("peak", x, axes)
    grown = np.exp(np.asarray(x - np.where(peak == -np.inf, 0, peak), order="C"))
    grown *= 1 / (_reduced("quick_sum", grown, axes) + LEAST_NORMALIZER)
    return np.asarray(grown)


@primitive(rules.softmax)
def softmax(x: Array, axes: tuple[int, ...]) -> Array:
    """Of float32 or float64. A row of nothing but -inf gives zeros."""
    return _normalized_exp(x, axes)


def _product(a: Array, b: Array, dtype: DType) -> Array:
    assert arrays.matmul.evaluate
    return np.asarray(arrays.matmul.evaluate(np.asarray(a, dtype.numpy), np.asarray(b, dtype.numpy)))


def _promoted(*operands: Array) -> list[Array]:
    dtype = promote(as_dtype(x.dtype) for x in operands)
    return [np.asarray(x, dtype.numpy) for x in operands]


@primitive(rules.attention)
def attention(query: Array, key: Array, value: Array, scale: Array, *masks: Array, **attrs: Any) -> Array:
    options = rules.AttentionOptions(**attrs)
    if options.is_grouped:
        key, value = (np.repeat(x, query.shape[-3] // x.shape[-3], axis=-3) for x in (key, value))
    scores = _product(query, key.swapaxes(-1, -2), rules.summed_in(options.score_dtype))
    scores = np.asarray(scores, options.score_dtype.numpy)
    scores = (np.divide if options.divides else np.multiply)(*_promoted(scores, scale))
    if options.is_causal:
        is_seen = np.tri(query.shape[-2], key.shape[-2], dtype=bool)
        scores = np.where(is_seen, scores, np.asarray(-np.inf, scores.dtype))
    for mask in masks:
        if mask.dtype == bool:
            scores = np.where(mask, scores, np.asarray(options.fill, scores.dtype))
        else:
            scores = np.add(*_promoted(scores, mask))
    scores = np.asarray(scores, rules.summed_in(as_dtype(scores.dtype)).numpy)
    weights = np.asarray(_normalized_exp(scores, (scores.ndim - 1,)), options.weight_dtype.numpy)
    return _product(weights, value, options.dtype)
