"""Replay buffers for reinforcement learning: rings of transitions, with a tensor for each part of a transition."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sporec._core.checks import check_int, check_number
from sporec._core.primitives import arrays
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import current, require, stay_eager
from sporec._ops.array.creation import iota, zeros
from sporec._ops.array.shaping import reshape
from sporec._ops.array.sorting import order_of, taken
from sporec._ops.math.arithmetic import assign, maximum, minimum, where
from sporec._ops.math.reductions import amax, amin
from sporec._ops.operands import Operand, as_shape, as_tensor, dims, require_shape
from sporec._ops.random.distributions import integers
from sporec._ops.random.sampling import chosen
from sporec._ops.random.streams import drawing, fresh_state, stream_for, unit_uniform
from sporec._ops.registry import operator_class
from sporec._ops.requirements import check_all
from sporec.errors import CompileError, DTypeError
from sporec.typeinfer.dtypes import as_dtype, float32, float64, int64
from sporec.typeinfer.shapes import Shape


def _checked(parts: Sequence[Tensor], leading: Shape, shapes: Sequence[Any], dtypes: Sequence[Any]) -> list[Tensor]:
    if not len(parts) == len(shapes) == len(dtypes):
        raise ValueError(f"got {len(parts)} tensors for a buffer of {len(shapes)} shapes and {len(dtypes)} dtypes")
    for part, dtype in zip(parts, dtypes, strict=True):
        if part.dtype is not as_dtype(dtype):
            raise DTypeError(f"this part of the buffer holds {dtype}, got {part._type}")
    pairs = zip(parts, shapes, strict=True)
    return [require_shape(part, leading + as_shape(shape), "a part of the buffer") for part, shape in pairs]


def _number(x: Operand) -> Tensor:
    return reshape(as_tensor(x, int64), ())


def _store(ring: Tensor, places: Tensor, rows: Tensor) -> None:
    assign(ring, apply(arrays.scatter, ring, places, rows))


@operator_class("BufferAppend")
def _append(
    data: Sequence[Tensor],
    exp: Sequence[Tensor],
    count: Tensor,
    head: Tensor,
    *,
    capacity: int,
    buffer_shape: Sequence[Any],
    buffer_dtype: Sequence[Any],
) -> Tensor:
    """Add a transition, or a batch of them, in place of the oldest. `head` is where the oldest lies."""
    _checked(data, (check_int("capacity", capacity),), buffer_shape, buffer_dtype)
    rows = list(exp) if exp[0].ndim == data[0].ndim else [part[None] for part in exp]
    added = dims(rows[0])[0]
    require().at_least(capacity, added, f"a buffer of {capacity} cannot take {{}} transitions at once", added)
    places = (_number(head) + _number(count) + iota(added)) % capacity
    for ring, part in zip(data, _checked(rows, (added,), buffer_shape, buffer_dtype), strict=True):
        _store(ring, places, part)
    total = count + rows[0].shape[0]
    assign(head, (head + maximum(total - capacity, 0)) % capacity)
    return assign(count, minimum(total, capacity))


@operator_class("BufferGetItem")
def _get(
    data: Sequence[Tensor],
    count: Tensor,
    head: Tensor,
    index: Operand,
    *,
    capacity: int,
    buffer_shape: Sequence[Any],
    buffer_dtype: Sequence[Any],
) -> tuple[Tensor, ...]:
    """The transition that is `index` after the oldest. A negative index counts from the newest."""
    at, held = _number(index), _number(count)
    check_all((at >= -held) & (at < held), ValueError, "the index lies beyond the transitions in the buffer")
    place = (_number(head) + where(at < 0, at + held, at)) % check_int("capacity", capacity)
    return tuple(taken(ring, place) for ring in _checked(data, (capacity,), buffer_shape, buffer_dtype))


@drawing("BufferSample")
def _sample(
    data: Sequence[Tensor],
    count: Tensor,
    head: Tensor,
    *,
    capacity: int,
    batch_size: int,
    buffer_shape: Sequence[Any],
    buffer_dtype: Sequence[Any],
    seed: int = 0,
    unique: bool = False,
) -> tuple[Tensor, ...]:
    """A batch of transitions, chosen uniformly; with `unique`, all different."""
    rings = _checked(data, (check_int("capacity", capacity),), buffer_shape, buffer_dtype)
    held = _number(count)
    if check_int("batch_size", batch_size) > capacity and unique:
        raise ValueError(f"a buffer of {capacity} has no {batch_size} different transitions")
    check_all(held >= (batch_size if unique else 1), ValueError, "the buffer holds too few transitions for a batch")
    if unique:
        keys = where(iota(capacity) < held, unit_uniform((capacity,), float64, stream_for(seed)), 1)
        ages = order_of(keys, 0, False, batch_size)
    else:
        ages = integers(0, held, (batch_size,), int64, stream_for(seed))
    return tuple(taken(ring, (_number(head) + ages) % capacity) for ring in rings)


@dataclass(frozen=True)
class _Prioritized:
    """Its state is all in tensors, so that compiled code sees each change."""

    rings: list[Tensor]
    weights: Tensor  # each transition's priority to the power of alpha
    largest: Tensor  # of the weights so far, which a new transition gets
    pushed: Tensor
    is_open: Tensor
    stream: Tensor
    alpha: float
    beta: float


_buffers: dict[int, _Prioritized] = {}
_handles = itertools.count()


def _buffer(handle: int) -> _Prioritized:
    error_template = f"there is no replay buffer with the handle {handle}"
    if handle not in _buffers:
        raise ValueError(error_template)
    check_all(_buffers[handle].is_open, ValueError, error_template)
    return _buffers[handle]


@operator_class("PriorityReplayBufferCreate")
def _create(
    *, capacity: int, alpha: float, beta: float, shapes: Sequence[Any], dtypes: Sequence[Any], seed0: int, seed1: int
) -> Tensor:
    """Make a buffer that is sampled by priority, and return its handle."""
    if current():
        raise CompileError("a replay buffer must be created outside compiled code")
    rings = [
        zeros((check_int("capacity", capacity), *shape), dtype) for shape, dtype in zip(shapes, dtypes, strict=True)
    ]
    stream = fresh_state((check_int("seed0", seed0, 0), check_int("seed1", seed1, 0)) if seed0 or seed1 else None)
    state = zeros(capacity, float64), Tensor(1, float64), Tensor(0, int64), Tensor(True), stream
    _buffers[handle := next(_handles)] = _Prioritized(
        rings, *state, check_number("alpha", alpha), check_number("beta", beta)
    )
    return Tensor([handle], int64)


@operator_class("PriorityReplayBufferPush")
def _push(transition: Sequence[Tensor], *, handle: int) -> Tensor:
    """Add a transition, at the highest priority so far."""
    buffer = _buffer(handle)
    parts = _checked(transition, (), [ring.shape[1:] for ring in buffer.rings], [ring.dtype for ring in buffer.rings])
    place = reshape(buffer.pushed % buffer.weights.shape[0], (1,))
    for ring, part in zip([*buffer.rings, buffer.weights], [*parts, buffer.largest], strict=True):
        _store(ring, place, part[None])
    assign(buffer.pushed, buffer.pushed + 1)
    return Tensor([handle], int64)


@operator_class("PriorityReplayBufferSample")
def _sample_by_priority(
    *, handle: int, batch_size: int, shapes: Sequence[Any], dtypes: Sequence[Any]
) -> tuple[Tensor, ...]:
    """A batch's positions, its importance weights, of which the largest possible is 1, and its transitions."""
    buffer = _buffer(handle)
    check_all(buffer.pushed > 0, ValueError, "the buffer holds no transition to sample")
    places = chosen(buffer.weights, batch_size, True, buffer.stream)
    least = amin(where(buffer.weights > 0, buffer.weights, buffer.largest))
    importance = as_tensor((least / taken(buffer.weights, places)) ** buffer.beta, float32)
    rings = _checked(buffer.rings, dims(buffer.weights), shapes, dtypes)
    return places, importance, *(taken(ring, places) for ring in rings)


@operator_class("PriorityReplayBufferUpdate")
def _reprioritize(indices: Tensor, priorities: Tensor, *, handle: int) -> Tensor:
    """Give the transitions at some positions new priorities."""
    buffer = _buffer(handle)
    places = as_tensor(reshape(indices, (-1,)), int64)
    held = minimum(buffer.pushed, buffer.weights.shape[0])
    check_all((places >= 0) & (places < held), ValueError, "an index lies beyond the transitions in the buffer")
    check_all(priorities >= 0, ValueError, "a priority cannot be negative")
    given = as_tensor(require_shape(reshape(priorities, (-1,)), dims(places), "priorities"), float64)
    weights = maximum(given, 1e-7) ** buffer.alpha  # so that every transition keeps a chance
    _store(buffer.weights, places, weights)
    assign(buffer.largest, maximum(buffer.largest, amax(weights)))
    return Tensor([handle], int64)


@operator_class("PriorityReplayBufferDestroy")
def _destroy(*, handle: int) -> Tensor:
    """Close a buffer. Outside compiled code, that also gives up its memory."""
    stay_eager("it gives up a replay buffer")
    assign(_buffer(handle).is_open, False)
    if not current():
        del _buffers[handle]
    return Tensor([handle], int64)
