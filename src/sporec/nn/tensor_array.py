"""A list of tensors of one type, which compiled code can write to at positions that it computes."""

from __future__ import annotations

from typing import Any

from sporec.checks import flag, whole
from sporec.nn.cell import Cell
from sporec.ops.creation import zeros
from sporec.ops.operands import as_dim, as_tensor, dims, require_shape
from sporec.ops.padding import with_margins
from sporec.ops.shaping import copy
from sporec.tensors.number import from_dim
from sporec.tensors.tensor import Tensor
from sporec.tensors.trace import followed, require
from sporec.typeinfer import dtypes, sizes


def _position(index: Any) -> Any:
    require().at_least(at := as_dim(index), 0, "a position cannot be negative, got {}", at, kind=IndexError)
    return from_dim(at)


def _written(items: Tensor, index: Any, value: Any, grows: bool) -> Tensor:
    at, (length, *shape) = _position(index), dims(items)
    result = with_margins(items, [(0, sizes.relu(as_dim(at) + 1 - length) * grows)] + [(0, 0)] * len(shape))
    result[at] = require_shape(as_tensor(value, items.dtype), tuple(shape), "an element")
    return result


class TensorArray(Cell):
    """It grows as it is written to, or without `dynamic_size` has `size` elements. What was not written is zero."""

    def __init__(self, dtype: Any, element_shape: tuple[int, ...], dynamic_size: bool = True, size: int = 0) -> None:
        super().__init__()
        self.dynamic_size = flag("dynamic_size", dynamic_size)
        self._blank = self._items = zeros((0 if dynamic_size else whole("size", size, 0), *element_shape), dtype)

    @followed
    def write(self, index: Any, value: Any) -> bool:
        self._items = _written(self._items, index, value, self.dynamic_size)
        return True

    @followed
    def read(self, index: Any) -> Tensor:
        return copy(self._items[_position(index)])

    @followed
    def stack(self) -> Tensor:
        """All the elements, along a new first axis."""
        return copy(self._items)

    @followed
    def size(self) -> Tensor:
        return Tensor(self._items.shape[0], dtypes.int64)

    @followed
    def clear(self) -> bool:
        self._items = self._blank
        return True

    close = clear
