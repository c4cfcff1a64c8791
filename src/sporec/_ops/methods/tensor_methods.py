"""Tensor's methods that are about the tensor itself, and have no operator: its layout, its dtype, new ones like it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from sporec._core.checks import check_bool
from sporec._core.tensors.parameter import replace_content
from sporec._core.tensors.tensor import Tensor, is_dense
from sporec._ops.array.creation import full
from sporec._ops.array.shaping import reshape
from sporec._ops.operands import as_tensor, dims, unpacked
from sporec._ops.registry import method
from sporec.typeinfer.dtypes import DType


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


@method("type_as")
def type_as(self: Tensor, other: Tensor) -> Tensor:
    """The values in the dtype of `other`."""
    return as_tensor(self, _tensor(other).dtype)


@method("view_as", "reshape_as")
def view_as(self: Tensor, other: Tensor) -> Tensor:
    """The values in the shape of `other`."""
    return reshape(self, dims(_tensor(other)))


def _tensor(other: Any) -> Tensor:
    if not isinstance(other, Tensor):
        raise TypeError(f"expected a Tensor, got {type(other).__name__}")
    return other


@method("assign_value")
def assign_value(self: Tensor, value: Tensor) -> Tensor:
    """Take on the values, shape and dtype of another tensor."""
    replace_content(self, _tensor(value))
    return self


@method("set_dtype")
def set_dtype(self: Tensor, dtype: DType) -> DType:
    """Convert this very tensor."""
    if dtype is not self.dtype:
        replace_content(self, Tensor(self, dtype))
    return dtype


@method("init_data")
def init_data(self: Tensor) -> Tensor:
    """The tensor itself, since initialisers have run by the time it exists."""
    return self


@method("value")
def value(self: Tensor) -> Tensor:
    """The same memory, as a plain Tensor."""
    return self[...]


@method("is_contiguous")
def is_contiguous(self: Tensor) -> Any:
    """Whether the elements lie in row-major order, without gaps."""
    return is_dense(self)


@method("stride")
def stride(self: Tensor, dim: int | None = None) -> Any:
    """How many elements lie between neighbours along each axis, or along one."""
    steps = [step // self.itemsize for step in self.strides]
    return steps if dim is None else steps[dim]


@method("set_const_arg")
def set_const_arg(self: Tensor, const_arg: bool = True) -> Tensor:
    """Keep the hint that this argument will not change. No result depends on it."""
    self.const_arg = check_bool("const_arg", const_arg)
    return self


method("ndimension")(Tensor.dim)
method("nelement")(Tensor.numel)


@method("register_hook")
def _refuse_tensor_hook(tensor: Tensor, hook: Callable[..., Any]) -> NoReturn:
    # Gradients belong to a function's graph, in which a tensor's earlier uses are already fixed.
    raise NotImplementedError(
        "Tensor.register_hook is not supported; write x = ops.InsertGradientOf(hook)(x) where x is made, "
        "or use Cell.register_backward_hook"
    )
