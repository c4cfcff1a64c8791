"""The positions of the largest or smallest values along the last axis."""

from __future__ import annotations

import numpy as np

from sporec._core.primitives.convolution import Array
from sporec._core.primitives.large import primitive
from sporec.typeinfer.dtypes import HALVES, as_dtype
from sporec.typeinfer.rules import top_k as rules

_LEAST_LENGTH_PER_RESULT = 16  # below this, sorting a whole row is as quick as choosing from it first
_FEWEST_VALUES = 1024  # below this, the calls that choose cost more than they save


def _ranking(x: Array, largest: bool) -> Array:
    if not largest:
        return np.argsort(x, kind="stable")
    return np.asarray(x.shape[-1] - 1 - np.argsort(x[..., ::-1], kind="stable")[..., ::-1])


def _exceeds(a: Array, b: Array) -> Array:
    return np.asarray((a > b) | ((a != a) & (b == b)))


def _chosen(x: Array, count: int, largest: bool) -> Array:
    """The positions of each row's `count` best values, from left to right."""
    at = x.shape[-1] - count if largest else count - 1
    threshold = np.partition(x, at)[..., at, None]
    above = _exceeds(x, threshold)
    below = _exceeds(threshold, x)
    chosen = above if largest else below
    ties = ~(above | below)
    places_left = count - chosen.sum(-1, keepdims=True)
    chosen |= ties & (ties.cumsum(-1) <= places_left)
    return np.asarray(np.flatnonzero(chosen).reshape(*x.shape[:-1], count) % x.shape[-1])


@primitive(rules.top_k)
def top_k(x: Array, count: int, largest: bool) -> Array:
    """`count` positions, the best first. Equal values keep their order, and NaN is the largest."""
    if as_dtype(x.dtype) in HALVES:
        x = x.astype(np.float32)  # NumPy does not order the NaNs of bfloat16
    if x.size < _FEWEST_VALUES or not 0 < count * _LEAST_LENGTH_PER_RESULT <= x.shape[-1]:
        return _ranking(x, largest)[..., :count]
    positions = _chosen(x, count, largest)
    order = _ranking(np.take_along_axis(x, positions, -1), largest)
    return np.take_along_axis(positions, order, -1)
