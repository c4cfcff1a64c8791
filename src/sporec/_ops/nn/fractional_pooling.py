"""Pooling that shrinks by a ratio which is not whole, over regions that are placed at random."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import check_number, one_of
from sporec._core.primitives import arrays
from sporec._core.primitives.pooling import NOWHERE
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor, apply
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import iota
from sporec._ops.array.shaping import padded, reshape
from sporec._ops.array.sorting import order_of
from sporec._ops.math.arithmetic import minimum, where
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running
from sporec._ops.nn.pooling import first_max, require_poolable
from sporec._ops.nn.window_pooling import at_places
from sporec._ops.operands import as_tensor, dims, positive_ints, require_shape, widened
from sporec._ops.random.streams import fresh_state, random_bits, unit_uniform
from sporec._ops.registry import operator, operator_class
from sporec.errors import ShapeError
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.sizes import Dim


def _scaled(length: Dim, ratio: float) -> Dim:
    from fractions import Fraction  # it is slow to import

    exact = Fraction(ratio).limit_denominator(10**6)
    return length * exact.numerator // exact.denominator


def _first_largest(x: Tensor, places: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    """The best of the flat places in a plane that the last `rank` axes of `places` list, and where it is."""
    values, within = at_places(x, places, rank), tuple(range(-rank, 0))
    hits = (values == reduce("max", values, within, True)) | (values != values)
    winners = reduce("min", where(hits, places, NOWHERE), within, False)
    return at_places(x, winners, rank), winners


def fractional_max_pool(
    rank: int, x: Tensor, kernel_size: Any, output_size: Any, output_ratio: Any, samples: Tensor | None
) -> tuple[Tensor, Tensor]:
    """Windows of one size, spread evenly from a random offset for each plane. Returns the values and their indices."""
    if (output_size is None) == (output_ratio is None):
        raise ValueError("exactly one of output_size and output_ratio must be given")
    require_poolable(x, rank)
    lead, plane, sides = dims(x)[:-rank], dims(x)[-rank:], positive_ints(kernel_size, rank, "kernel_size")
    if output_size is None:
        ratios = output_ratio if isinstance(output_ratio, tuple | list) else (output_ratio,) * rank
        counts = [_scaled(n, check_number("output_ratio", ratio, 0, 1)) for n, ratio in zip(plane, ratios, strict=True)]
    else:
        counts = list(positive_ints(output_size, rank, "output_size"))
    samples = unit_uniform((*lead, rank)) if samples is None else widened(samples)[0]
    samples = samples[0] if samples.ndim > len(lead) + 1 else samples
    samples, places = require_shape(samples, (*lead, rank), "the random samples"), as_tensor(0)
    for axis, (length, side, count) in enumerate(zip(plane, sides, counts, strict=True)):
        for margin in (count - 1, length - side + 1 - count):
            require().at_least(margin, 0, f"{{}} windows of {side} do not fit in {{}}", count, x._type)
        offset = samples[..., 1 - axis if rank == 2 else axis, None]  # an image's first sample is for its width
        last, index = from_dim(length - side), iota(count)
        step = as_tensor(last / from_dim(sizes.maximum(count - 1, 1)), offset.dtype)
        starts = as_tensor((index + offset) * step, dtypes.int64) - as_tensor(offset * step, dtypes.int64)
        starts = where(index == from_dim(count - 1), last, minimum(starts, last))
        shape = (*lead, *[1] * axis, count, *[1] * (rank - 1), side, *[1] * (rank - axis - 1))
        places = places * from_dim(length) + reshape(starts[..., None] + iota(side), shape)
    return _first_largest(x, places, rank)


def _define_fixed(rank: int, name: str, layout: str) -> None:
    def function(
        input: Tensor,
        kernel_size: Any,
        output_size: Any = None,
        output_ratio: Any = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> Any:
        """The largest value in windows that are spread from a random offset, and if asked its flat index."""
        found = fractional_max_pool(rank, input, kernel_size, output_size, output_ratio, _random_samples)
        return found if return_indices else found[0]

    function.__name__ = function.__qualname__ = f"fractional_max_pool{rank}d"
    operator(as_method=False)(function)

    @operator_class(name)
    def as_class(x: Tensor, random_samples: Tensor, *, ksize: Any, output_shape: Any, data_format: str = layout) -> Any:
        """The largest value in windows that are spread from the given offsets, and its flat index."""
        one_of("data_format", data_format, layout)
        return fractional_max_pool(rank, x, ksize, output_shape, None, random_samples)


_define_fixed(2, "FractionalMaxPoolWithFixedKsize", "NCHW")
_define_fixed(3, "FractionalMaxPool3DWithFixedKsize", "NCDHW")


def _bounds(length: Dim, count: Dim, evenly: bool, stream: Tensor | None) -> Tensor:
    """Where `count` regions, which differ in length by at most one, start; and the end of the last."""
    total, parts = from_dim(length), from_dim(count)
    if evenly:
        offset = as_tensor(random_bits((), stream), dtypes.int64) % parts
        return as_tensor((iota(count + 1) * total + offset) // parts)
    longer = as_tensor(order_of(random_bits((count,), stream)) < total % parts, dtypes.int64)
    return running("sum", padded(longer + total // parts, [(1, 0)], 0), 0)


def pool_between(kind: str, x: Tensor, bounds: list[Tensor], widths: list[Dim], overlapping: bool) -> Tensor:
    """The "max" or "mean" of each region of NHWC images. No region is longer than its axis' entry of `widths`."""
    y = x if kind == "max" else as_tensor(x, dtypes.float64) if x.dtype.is_integer else widened(x)[0]
    counts = as_tensor(1)
    for axis, (edges, width) in enumerate(zip(bounds, widths, strict=True), 1):
        places = edges[:-1, None] + iota(width + overlapping)
        last = minimum(edges[1:, None] - (not overlapping), x.shape[axis] - 1)
        values = apply(arrays.gather, y, minimum(places, last), axis=axis)
        inside = reshape(places <= last, dims(places) + (1,) * (3 - axis))
        if kind == "max":
            y = first_max(where(inside, values, arrays.identity("max", x.dtype)), (axis + 1,))
        else:
            y = reduce("sum", where(inside, values, 0), axis + 1, False)
            counts = counts * reduce("sum", inside, 1, False, dtypes.int64)
    return y if kind == "max" else as_tensor(y / counts, x.dtype)


def _define_regions(name: str, kind: str) -> None:
    @operator_class(name)
    def pool(
        x: Tensor,
        *,
        pooling_ratio: Any,
        pseudo_random: bool = False,
        overlapping: bool = False,
        deterministic: bool = False,
        seed: int = 0,
        seed2: int = 0,
    ) -> tuple[Tensor, ...]:
        """NHWC images, pooled over random regions; and the bounds of the regions' rows and columns."""
        ratios = [check_number("pooling_ratio", ratio, 1) for ratio in pooling_ratio]
        if x.ndim != 4 or len(ratios) != 4 or (ratios[0], ratios[3]) != (1, 1):
            raise ShapeError(f"{name} needs NHWC images and ratios of [1, h, w, 1], got {x._type} and {ratios}")
        if (seed or seed2) and not deterministic:
            raise ValueError("seed and seed2 need deterministic=True")
        stream = fresh_state((seed, seed2)) if deterministic else None
        bounds, widths = [], []
        for length, ratio in zip(dims(x)[1:3], ratios[1:3], strict=True):
            count = _scaled(length, 1 / ratio)
            require().at_least(count, 1, f"a ratio of {ratio} leaves nothing of {{}}", x._type)
            bounds.append(_bounds(length, count, pseudo_random, stream))
            widths.append(sizes.ceildiv(length, count))
        return pool_between(kind, x, bounds, widths, overlapping), *bounds


_define_regions("FractionalMaxPool", "max")
_define_regions("FractionalAvgPool", "mean")
