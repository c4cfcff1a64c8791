"""Counting values in bins. Counts are float32, as in MindSpore."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_int
from sporec._core.tensors.number import kind_of
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import searching
from sporec._ops.array.shaping import reshape
from sporec._ops.math.reductions import amax, amin
from sporec._ops.operands import as_float, as_tensor, dims, require_shape
from sporec._ops.requirements import check_all
from sporec.errors import ShapeError
from sporec.numpy._conversion import along, asarray, flat, public
from sporec.numpy._creation import spaced
from sporec.numpy._searching import searchsorted
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.dtypes import float32, float64, int64
from sporec.typeinfer.promotion import promote


def _counted_as(weights: Tensor | None) -> dtypes.DType:
    return float32 if weights is None else as_float(weights).dtype


@public
def bincount(x: Tensor, weights: Tensor | None = None, minlength: int = 0, length: int | None = None) -> Tensor:
    """How often each whole number occurs. With `length`, larger ones are left out."""
    counts = searching.bincount(x, weights, minlength if length is None else length)
    return as_tensor(counts[:length], _counted_as(weights))


@public
def histogram_bin_edges(a: Tensor, bins: Any = 10, range: Any = None, weights: Tensor | None = None) -> Tensor:
    """The edges of the bins: `bins` itself, or that many equal bins over `range` or the values."""
    if isinstance(bins, str):
        raise NotImplementedError(f"bins must be a number or the edges; the estimator {bins!r} is not supported")
    if weights is not None:
        require_shape(weights, dims(a), "the weights")
    if not kind_of(bins) and (edges := asarray(bins)).ndim:
        if edges.ndim > 1:
            raise ShapeError(f"the edges of bins must be a vector, got {edges._type}")
        check_all(edges[1:] >= edges[:-1], ValueError, "the edges of bins must not fall")
        return edges
    bounds = range if range is not None else (0, 1) if a._type.size == 0 else (amin(a), amax(a))
    low, high = (as_tensor(bound, float64) for bound in bounds)
    check_all((low <= high) & (high - low).isfinite(), ValueError, "the range must be finite, and not fall")
    widening = (low == high) * 0.5
    count = check_int("bins", bins.item() if isinstance(bins, Tensor) else bins)
    return as_tensor(spaced(low - widening, high + widening, count + 1)[0], promote([a.dtype, float32]))


@public
def histogramdd(
    sample: Any, bins: Any = 10, range: Any = None, weights: Tensor | None = None, density: bool = False
) -> tuple[Tensor, list[Tensor]]:
    """The counts on a grid of bins, and its edges. `sample` has a row for each point, or is a list of coordinates."""
    if isinstance(sample, tuple | list):
        columns = [asarray(column) for column in sample]
    else:
        columns = [points] if (points := asarray(sample)).ndim == 1 else list(points.T)
    rank = len(columns)
    bins, ranges = [bins] * rank if kind_of(bins) else list(bins), [None] * rank if range is None else range
    if not len(bins) == len(ranges) == rank:
        raise ValueError(f"bins and range need an entry for each of the {rank} coordinates")
    edges = [histogram_bin_edges(*each) for each in zip(columns, bins, ranges, strict=True)]
    slots = as_tensor(0)
    for column, edge in zip(columns, edges, strict=True):  # with a slot on each side for what falls outside
        place = searchsorted(edge, require_shape(column, dims(columns[0]), "each coordinate"), "right")
        slots = slots * (edge.size + 1) + place - as_tensor(column == edge[-1], int64)
    amounts = as_tensor(1 if weights is None else require_shape(weights, dims(slots), "the weights"), float64)
    shape = [dims(edge)[0] + 1 for edge in edges]
    counts = reshape(searching.totals(slots, amounts, sizes.product(shape)), shape)[(slice(1, -1),) * rank]
    if density:
        counts = counts / counts.sum()
        for axis, edge in enumerate(edges):
            counts = counts / along(edge[1:] - edge[:-1], axis, rank)
    return as_tensor(counts, _counted_as(weights)), edges


@public
def histogram(
    a: Tensor, bins: Any = 10, range: Any = None, weights: Tensor | None = None, density: bool = False
) -> tuple[Tensor, Tensor]:
    """The counts in each bin, and the edges. The last bin includes its right edge."""
    weights = None if weights is None else flat(require_shape(weights, dims(a), "the weights"))
    counts, (edges,) = histogramdd([flat(a)], [bins], [range], weights, density)
    return counts, edges


@public
def histogram2d(
    x: Tensor, y: Tensor, bins: Any = 10, range: Any = None, weights: Tensor | None = None, density: bool = False
) -> tuple[Tensor, ...]:
    """The counts of points on a grid of bins, and its edges along x and y."""
    counts, edges = histogramdd(
        [x, y], bins if kind_of(bins) or len(bins) == 2 else [bins] * 2, range, weights, density
    )
    return counts, *edges
