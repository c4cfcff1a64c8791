"""Tensor's methods that give its values in another dtype, or new values in its own."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import shaping
from sporec._ops.array.creation import full
from sporec._ops.operands import as_tensor, unpacked
from sporec._ops.registry import method, operator, renaming
from sporec.typeinfer.dtypes import DType


def require_tensor(other: Any) -> Tensor:
    if not isinstance(other, Tensor):
        raise TypeError(f"expected a Tensor, got {type(other).__name__}")
    return other


@method("type")
def _type(self: Tensor, dtype: Any = None) -> Tensor | str:
    """A copy with another dtype; or without one, the name of the present dtype."""
    return str(self.dtype) if dtype is None else shaping.cast(self, dtype)


@operator("TypeAs")
@renaming(input="self")
def type_as(self: Tensor, other: Tensor) -> Tensor:
    """The values in the dtype of `other`."""
    return as_tensor(self, require_tensor(other).dtype)


@method("new_full")
def new_full(self: Tensor, size: Any, fill_value: Any, *, dtype: DType | None = None) -> Tensor:
    """A tensor of one value, by default of this dtype."""
    return full(size, fill_value, dtype=dtype or self.dtype)


def _new_filled(value: int, doc: str) -> Any:
    def new(self: Tensor, size: Any, *more: Any, dtype: DType | None = None) -> Tensor:
        if more and isinstance(more[-1], DType | None):
            more, dtype = more[:-1], more[-1]
        return new_full(self, unpacked((size, *more)), value, dtype=dtype)

    new.__doc__ = doc
    return new


method("new_zeros", "new_empty")(_new_filled(0, "Zeros, by default of this dtype."))
method("new_ones")(_new_filled(1, "Ones, by default of this dtype."))
