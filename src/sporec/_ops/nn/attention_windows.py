"""Which keys each query sees, as the flash attention operators say it: by lengths, and by a sparse mode.

Every mode comes down to a run of keys for each query, which the primitive takes as a window.
"""

from __future__ import annotations

from functools import reduce as fold
from typing import Any, NamedTuple

from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import concat, reshape, stack
from sporec._ops.math.arithmetic import maximum, minimum, where
from sporec._ops.math.reductions import reduce
from sporec._ops.operands import as_dim, as_dims, as_tensor, dims, expanded
from sporec._ops.requirements import check_all
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import broadcast_shapes
from sporec.typeinfer.sizes import Dim

UNLIMITED = 2147483647  # tokens
DEFAULT_MASK, ALL_MASK, LEFT_UP_CAUSAL, RIGHT_DOWN_CAUSAL, BAND, PREFIX = range(6)
COMPRESSED_MODES = (LEFT_UP_CAUSAL, RIGHT_DOWN_CAUSAL, BAND)


class Lengths(NamedTuple):
    each: Tensor  # int64, of the shape (batch or 1, 1, 1, 1)
    longest: Dim

    @property
    def may_differ(self) -> bool:
        return dims(self.each)[0] != 1


def size_as_tensor(size: Dim) -> Tensor:
    return as_tensor(from_dim(size), int64)


def integers(name: str, given: Any) -> Tensor:
    """A Tensor, a tuple or a list of integers as a vector."""
    if isinstance(given, tuple | list) and given:
        return stack(list(map(size_as_tensor, as_dims(given))))
    if not isinstance(given, Tensor):
        raise TypeError(f"{name} must be a Tensor, or a tuple or list of some ints, got {type(given).__name__}")
    if given.dtype.kind not in "iu":
        raise DTypeError(f"{name} must hold integers, got {given._type}")
    if given.ndim > 1:
        raise ShapeError(f"{name} must be a vector, got {given._type}")
    return reshape(as_tensor(given, int64), (given._type.size,))


def lengths_of(name: str, given: Any, batch: Dim, capacity: Dim) -> Lengths:
    """One length for all sequences, or one for each. Without any, all are full."""
    if given is None:
        return Lengths(reshape(size_as_tensor(capacity), (1, 1, 1, 1)), capacity)
    each, out_of_range = integers(name, given), f"{name} must lie between 0 and {{}}"
    (count,) = dims(each)
    require().stretches(count, batch, f"{name} needs one length, or one for each of {{}} sequences", batch)
    if isinstance(given, Tensor) and count != 1:
        check_all(each >= 0, ValueError, out_of_range, capacity)
        known = [as_dim(reduce("max", each, 0, False), signed=False)]
    else:  # these take no kernel
        known = [as_dim(each)] if isinstance(given, Tensor) else list(as_dims(given))
    for length in known:
        require().at_least(length, 0, out_of_range + ", got {}", capacity, length, kind=ValueError)
        require().at_least(capacity, length, out_of_range + ", got {}", capacity, length, kind=ValueError)
    return Lengths(reshape(each, (count, 1, 1, 1)), sizes.relu(fold(sizes.maximum, known)))


class Window(NamedTuple):
    """The keys from `start` up to `stop`. Each broadcasts to (batch, 1, queries, 1), or is None for no limit."""

    start: Tensor | None = None
    stop: Tensor | None = None

    def within(self, other: Window) -> Window:
        starts, stops = ([x for x in pair if x is not None] for pair in zip(self, other, strict=True))
        return Window(fold(maximum, starts) if starts else None, fold(minimum, stops) if stops else None)

    def masks(self, keys: Dim) -> list[Tensor]:
        """The window as the primitive takes it, if it limits anything."""
        if self.start is None:
            return [] if self.stop is None else [self.stop]
        stop = size_as_tensor(keys) if self.stop is None else self.stop
        shape = broadcast_shapes(require(), "a window", [self.start._type, stop._type])
        return [concat([expanded(self.start, shape), expanded(stop, shape)], -1)]


def check_band(mode: int, before: int, after: int) -> None:
    if mode in (DEFAULT_MASK, BAND) and before + after < 0:
        raise ValueError(f"pre_tokens={before} and next_tokens={after} leave no key to attend to")


def sparse_window(mode: int, position: Tensor, surplus: Tensor, before: int, after: int) -> Window:
    """For queries at `position`, in sequences that have `surplus` more keys than queries."""
    if mode == ALL_MASK:
        return Window()
    diagonal = position if mode in (DEFAULT_MASK, LEFT_UP_CAUSAL) else position + surplus
    if mode not in (DEFAULT_MASK, BAND):
        return Window(stop=diagonal + 1)
    start = diagonal - before if before < UNLIMITED else None
    return Window(start, diagonal + (after + 1) if after < UNLIMITED else None)


def _spans(name: str, ends: Tensor, total: Dim) -> tuple[Tensor, Tensor]:
    """The start and the length of each sequence, from the running total of the lengths."""
    order = iota(dims(ends)[0])
    starts = where(order > 0, ends[maximum(order - 1, 0)], 0)
    is_valid = (starts <= ends) & (ends[-1] == from_dim(total))
    check_all(is_valid, ValueError, f"{name} must be a running total of lengths that ends at {{}}", total)
    return starts, ends - starts


def packed_window(
    mode: int, query_ends: Any, key_ends: Any, queries: Dim, keys: Dim, before: int, after: int
) -> Window:
    """For sequences that lie end to end. Each query sees only keys of its own."""
    query_ends, key_ends = integers("actual_seq_qlen", query_ends), integers("actual_seq_kvlen", key_ends)
    message = "actual_seq_qlen and actual_seq_kvlen must be equally long, got {} and {}"
    require().equal(dims(query_ends)[0], dims(key_ends)[0], message, query_ends._type, key_ends._type)
    spans = (*_spans("actual_seq_qlen", query_ends, queries), *_spans("actual_seq_kvlen", key_ends, keys))
    position = iota(queries)[:, None]
    sequence = reduce("sum", as_tensor(query_ends <= position, int64), 1, True)
    first_query, query_count, first_key, key_count = (x[sequence] for x in spans)
    own = sparse_window(mode, position - first_query + first_key, key_count - query_count, before, after)
    return own.within(Window(first_key, first_key + key_count))
