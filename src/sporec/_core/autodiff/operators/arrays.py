"""The gradients of slicing, gathering and padding."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.pullback import pulled_back
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array import indexing, segments, shaping
from sporec._ops.array.creation import zeros
from sporec._ops.array.editing import masked_scatter
from sporec._ops.array.padding import Margins, from_last_axis, margin_pairs, mirror_pad, pad_v3, with_margins
from sporec._ops.array.scattering import scatter_elements
from sporec._ops.math.scans import true_places
from sporec._ops.operands import as_dim, as_dims, dims, unbroadcast
from sporec._ops.registry import operator_class
from sporec.typeinfer import dtypes
from sporec.typeinfer.shapes import TensorType, broadcast_shapes


def _transposed(forward: Callable[[Tensor], Tensor], shape: Any, dy: Tensor) -> Tensor:
    """The gradient of a linear function of a tensor of `shape`. Integers go through float64."""
    x = zeros(shape, dy.dtype if dy.dtype.kind in "fc" else dtypes.float64)
    return shaping.cast(pulled_back(forward, [x], dy)[0], dy.dtype)


def _written(dy: Tensor, shape: Any, part: Callable[[Tensor], Tensor]) -> Tensor:
    """Zeros with `dy` in a view of them."""
    view = part(result := zeros(shape, dy.dtype))
    view[...] = dy if dy.ndim < view.ndim else shaping.reshape(dy, dims(view))
    return result


@operator_class("SliceGrad")
def _slice(dy: Tensor, x: Tensor, begin: Any, size: Any) -> Tensor:
    """The gradient of Slice."""
    return _written(dy, dims(x), lambda x: shaping.slice_(x, begin, size))


@operator_class("StridedSliceGrad")
def _strided_slice(
    dy: Tensor,
    shapex: Any,
    begin: Any,
    end: Any,
    strides: Any,
    *,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> Tensor:
    """The gradient of StridedSlice."""
    masks = begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask
    return _written(dy, shapex, lambda x: indexing.strided_slice(x, begin, end, strides, *masks))


@operator_class("FlattenGrad")
def _flatten(dy: Tensor, shape: Any) -> Tensor:
    """The gradient of Flatten."""
    return shaping.reshape(dy, shape)


@operator_class("GatherDGrad")
def _gather_d(index: Tensor, grad: Tensor, *, dim: int = 0, shape: Any = None) -> Tensor:
    """The gradient of GatherD, for an input of `shape`."""
    return scatter_elements(zeros(shape, grad.dtype), dim, index, grad, "add")


@operator_class("GatherDGradV2")
def _gather_d_v2(x: Tensor, dim: int, index: Tensor, grad: Tensor) -> Tensor:
    """The gradient of GatherD."""
    return _gather_d(index, grad, dim=dim, shape=dims(x))


@operator_class("MaskedSelectGrad")
def _masked_select(x: Tensor, mask: Tensor, grad: Tensor) -> Tensor:
    """The gradient of MaskedSelect."""
    shape = broadcast_shapes(require(), "MaskedSelectGrad", [x._type, mask._type])
    return unbroadcast(masked_scatter(zeros(shape, grad.dtype), mask, grad), dims(x))


def _unpadded(dy: Tensor, margins: Margins) -> tuple[Any, ...]:
    return dims(with_margins(dy, [(-before, -after) for before, after in margins]))


@operator_class("MirrorPadGrad")
def _mirror_pad(dy: Tensor, paddings: Any, *, mode: str = "REFLECT") -> Tensor:
    """The gradient of MirrorPad."""
    shape = _unpadded(dy, margin_pairs(paddings, dy.ndim))
    return _transposed(lambda x: mirror_pad(x, paddings, mode), shape, dy)


@operator_class("PadV3Grad")
def _pad_v3(dy: Tensor, paddings: Any, *, mode: str = "reflect", paddings_contiguous: bool = True) -> Tensor:
    """The gradient of PadV3."""
    shape = _unpadded(dy, from_last_axis(paddings, paddings_contiguous))
    return _transposed(lambda x: pad_v3(x, paddings, mode=mode, paddings_contiguous=paddings_contiguous), shape, dy)


def _define_sparse_segment(name: str) -> None:
    @operator_class(f"SparseSegment{name}Grad")
    def gradient(grad: Tensor, indices: Tensor, segment_ids: Tensor, output_dim0: Any) -> Tensor:
        """The gradient of a total for each segment, for an input of `output_dim0` rows."""

        def forward(x: Tensor) -> Tensor:
            return segments.in_order(name.lower(), indexing.gather(x, indices, 0), segment_ids, grad.shape[0])

        return _transposed(forward, (as_dim(output_dim0), *dims(grad)[1:]), grad)


for _name in ("Sum", "Mean", "SqrtN"):
    _define_sparse_segment(_name)


@operator_class("DynamicBroadcastGradientArgs")
def _broadcast_axes(s0: Any, s1: Any) -> tuple[Tensor, ...]:
    """For each of two shapes that broadcast, the axes over which its gradient is summed: those where it has size 1."""
    shapes = as_dims(s0), as_dims(s1)
    rank = len(broadcast_shapes(require(), "broadcasting", [TensorType(dtypes.int64, shape) for shape in shapes]))
    filled = ([1] * (rank - len(shape)) + list(map(from_dim, shape)) for shape in shapes)
    return tuple(shaping.copy(true_places(Tensor(shape, dtypes.int64) == 1)) for shape in filled)
