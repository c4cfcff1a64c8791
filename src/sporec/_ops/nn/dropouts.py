"""Dropout with its mask, dropout of whole channels, and activations that draw random numbers."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import check_bool, check_number
from sporec._core.tensors.custom_vjp import stopped
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.assembling import one_hot
from sporec._ops.array.shaping import copy, reshape, sliced
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import log
from sporec._ops.math.reductions import argmax, reduce
from sporec._ops.nn.activations import softmax
from sporec._ops.operands import as_shape, as_tensor, dims, expanded, widened
from sporec._ops.random.streams import dropped, open_uniform, random_bits, stream_for, unit_uniform
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import dtypes, sizes


@operator_class("Dropout")
def _dropout(x: Tensor, *, keep_prob: float = 0.5, Seed0: int = 0, Seed1: int = 0) -> tuple[Tensor, Tensor]:
    """Each value, kept with the chance `keep_prob` and divided by it; and ones where it was kept."""
    y, kept = dropped(x, 1 - check_number("keep_prob", keep_prob, 0, 1), dims(x), stream_for(Seed0, Seed1))
    return y, as_tensor(kept, x.dtype)


def _keep_chance(keep_prob: Tensor | float) -> Tensor:
    chance = as_tensor(keep_prob, dtypes.float32)
    check_all((chance > 0) & (chance <= 1), ValueError, "keep_prob must be above 0 and at most 1")
    return reshape(chance, ())


@operator_class("DropoutGenMask")
def _packed_mask(shape: Any, keep_prob: Tensor | float, *, Seed0: int = 0, Seed1: int = 0) -> Tensor:
    """For each element of a shape a bit, which is set with the chance `keep_prob`; in whole blocks of 16 bytes."""
    count = sizes.ceildiv(sizes.product(as_shape(shape)), 128) * 16
    draws = as_tensor(random_bits((count, 8), stream_for(Seed0, Seed1)), dtypes.float64)
    kept = draws < as_tensor(_keep_chance(keep_prob), dtypes.float64) * 2**32
    return reduce("sum", where(kept, _bit_values(), 0), 1, False, dtypes.uint8)


def _bit_values() -> Tensor:
    return Tensor([1 << bit for bit in range(8)], dtypes.uint8)


@operator_class("DropoutDoMask")
def _under_packed_mask(input_x: Tensor, mask: Tensor, keep_prob: Tensor | float) -> Tensor:
    """Each value whose bit of DropoutGenMask's result is set, divided by `keep_prob`; and zero for the others."""
    if mask.dtype is not dtypes.uint8:
        raise DTypeError(f"the mask must be uint8, got {mask._type}")
    (x, dtype), count = widened(input_x), input_x._type.size
    bits = reshape(reshape(mask, (mask._type.size, 1)) & _bit_values(), [8 * mask._type.size])
    require().at_least(dims(bits)[0], count, "the mask {} has too few bits for {}", mask._type, x._type)
    return as_tensor(where(reshape(sliced(bits, 0, 0, count), dims(x)) != 0, x / _keep_chance(keep_prob), 0), dtype)


def _without_channels(x: Tensor, rank: int, rate: float) -> tuple[Tensor, Tensor]:
    if x.ndim not in (rank + 1, rank + 2):
        raise ShapeError(f"{rank}-d dropout needs a tensor of {rank + 1} or {rank + 2} dimensions, got {x._type}")
    y, kept = dropped(x, rate, dims(x)[:-rank] + (1,) * rank)
    return as_tensor(y, x.dtype), kept


def channel_dropout(x: Tensor, rank: int, p: float, training: bool) -> Tensor:
    rate = check_number("p", p, 0, 1)
    return _without_channels(x, rank, rate)[0] if check_bool("training", training) and rate else x


def _define(rank: int) -> None:
    def function(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
        """In training, each channel of each sample is zero with the chance `p`, and else divided by 1 - p."""
        return channel_dropout(input, rank, p, training)

    def with_mask(x: Tensor, *, keep_prob: float = 0.5) -> tuple[Tensor, Tensor]:
        """Each channel of each sample, kept with the chance `keep_prob` and divided by it; and where it was kept."""
        y, kept = _without_channels(x, rank, 1 - check_number("keep_prob", keep_prob, 0, 1))
        return y, copy(expanded(kept, dims(x)))

    function.__name__ = function.__qualname__ = f"dropout{rank}d"
    operator(as_method=False)(function)
    if rank > 1:
        operator_class(f"Dropout{rank}D")(with_mask)


for _rank in (1, 2, 3):
    _define(_rank)


@operator(as_method=False)
def rrelu(input: Tensor, lower: float = 1 / 8, upper: float = 1 / 3) -> Tensor:
    """The input, with each negative value scaled by its own uniform draw between the bounds."""
    spread = check_number("upper", upper, check_number("lower", lower, -math.inf)) - lower
    x, dtype = widened(input)
    return as_tensor(where(x < 0, x * (lower + spread * unit_uniform(dims(x), x.dtype)), x), dtype)


@operator(as_method=False)
def gumbel_softmax(logits: Tensor, tau: float = 1.0, hard: bool = False, dim: int = -1) -> Tensor:
    """The softmax of logits with Gumbel noise. With `hard` it is one-hot, and keeps the soft gradient."""
    if check_number("tau", tau) == 0:
        raise ValueError("tau must be positive, got 0")
    x, dtype = widened(logits)
    soft = softmax((x - log(-log(open_uniform(dims(x), x.dtype)))) / tau, dim)
    if check_bool("hard", hard):
        return as_tensor(one_hot(argmax(soft, dim), x.shape[dim], axis=dim) + (soft - stopped(soft)), dtype)
    return as_tensor(soft, dtype)
