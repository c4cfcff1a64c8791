"""Tensor methods for shapes and indices whose arguments differ from the function's, or that have two signatures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.checks import check_bool
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import indexing, shaping, sorting
from sporec._ops.array.shaping import broadcast_to, ravel, reshape
from sporec._ops.math.arithmetic import where
from sporec._ops.methods import tensor_methods
from sporec._ops.operands import as_shape, dims, expanded, unbroadcast, unpacked, zeros_of
from sporec._ops.registry import method, operator, operator_class
from sporec._ops.spellings import renaming
from sporec.errors import ShapeError
from sporec.typeinfer.shapes import TensorType, normalize_axis

for _function in (shaping.chunk, shaping.narrow, indexing.index_select):
    method(_function.__name__)(renaming(dim="axis")(_function))
method("split")(renaming(dim="axis", split_size="split_size_or_sections")(shaping.split))
operator(as_method=False)(renaming(input="self")(tensor_methods.view_as))
operator("TypeAs", as_method=False)(renaming(input="self")(tensor_methods.type_as))


def _define_sort(function: Callable[[Tensor, int, bool], Any]) -> None:
    @method(function.__name__)
    @renaming(axis="dim")
    def in_order(self: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> Any:
        """As the function of this name. Equal values keep their order even if not `stable`."""
        check_bool("stable", stable)
        return function(self, dim, descending)


_define_sort(sorting.sort)
_define_sort(sorting.argsort)


@method("squeeze")
def _squeeze(self: Tensor, *axes: Any, axis: Any = None) -> Tensor:
    """A view without those of the given axes, or of all, that have size one."""
    return shaping.squeeze(self, unpacked(axes) if axes else axis)


@method("gather")
def _gather(self: Tensor, *args: Any, **named: Any) -> Tensor:
    """`(dim, index)` is `ops.gather_elements`, and `(input_indices, axis, batch_dims=0)` is `ops.gather`."""
    by_element = isinstance(args[0], int) if args else "dim" in named
    return indexing.gather_elements(self, *args, **named) if by_element else indexing.gather(self, *args, **named)


@operator_class("SelectView")
@method("select")
@renaming(condition="dim", y="index")
def _select(self: Tensor, dim: Any, index: Any) -> Tensor:
    """A view of one position of an axis. `(condition, y)` is this tensor where the condition holds, else `y`."""
    if isinstance(dim, Tensor):
        return where(dim, self, index)
    return self[(*[slice(None)] * normalize_axis(dim, self.ndim), index)]


@operator(as_method=False)
def take(input: Tensor, index: Tensor) -> Tensor:
    """The elements at the given positions of the flattened input."""
    return indexing.gather(ravel(input), index, 0)


@method("broadcast_to", "expand")
def _expand(self: Tensor, *size: Any, shape: Any = None) -> Tensor:
    """A copy that is repeated to fill a shape, in which -1 keeps a size."""
    return broadcast_to(self, unpacked(size) if shape is None else shape)


@operator("Expand", "DynamicBroadcastTo", as_method=False)
def expand(input_x: Tensor, size: Any) -> Tensor:
    """A copy that is repeated to fill a shape, in which -1 keeps a size."""
    return broadcast_to(input_x, size)


@operator()
@renaming(x="other")
def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """A copy that is repeated to fill the other's shape."""
    return broadcast_to(input, dims(other))


@method("type")
def _type(self: Tensor, dtype: Any = None) -> Tensor | str:
    """A copy with another dtype; or without one, the name of the present dtype."""
    return str(self.dtype) if dtype is None else shaping.cast(self, dtype)


@operator()
def t(input: Tensor) -> Tensor:
    """A view of a matrix with its axes exchanged. A vector stays as it is."""
    if input.ndim > 2:
        raise ShapeError(f"t needs at most two dimensions, got {input._type}")
    return shaping.swapaxes(input, 0, -1)


Tensor.mT = property(lambda self: shaping.swapaxes(self, -2, -1))  # type: ignore[attr-defined]


@operator_class("ConjugateTranspose")
def _conjugate_transpose(x: Tensor, perm: Any) -> Tensor:
    """The conjugate, with the axes in the given order."""
    return shaping.copy(x.permute(perm).conj())


@method("unflatten")
def unflatten(self: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """One axis as several, of which one size may be -1."""
    axis = normalize_axis(dim, self.ndim)
    return reshape(self, (*dims(self)[:axis], *sizes, *dims(self)[axis + 1 :]))


@method("sum_to_size")
def _sum_to_size(self: Tensor, *size: Any) -> Tensor:
    """The sum over the axes along which a tensor of `size` would be repeated to fill this one."""
    shape = as_shape(unpacked(size))
    expanded(zeros_of(TensorType(self.dtype, shape)), dims(self))  # which checks that it would broadcast
    return shaping.copy(unbroadcast(self, shape))
