"""Differences, integrals and interpolation of sampled values; and polynomials, with the highest power first."""

from __future__ import annotations

import math
from typing import Any

from sporec._core.checks import check_int, one_of
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import require
from sporec._ops.array.creation import full, iota
from sporec._ops.array.shaping import concat, copy, padded
from sporec._ops.array.sorting import taken
from sporec._ops.math.arithmetic import clamp, where
from sporec._ops.math.reductions import reduce
from sporec._ops.math.scans import running
from sporec._ops.operands import as_float, as_tensor, dims, promoted, require_shape
from sporec.errors import ShapeError
from sporec.numpy._conversion import along, asarray, flat, part, public, with_rank
from sporec.numpy._searching import searchsorted
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import normalize_axes, normalize_axis


def _vector(x: Tensor) -> Tensor:
    if x.ndim > 1:
        raise ShapeError(f"expected a vector, got {x._type}")
    return with_rank(x, 1)


@public
def diff(a: Tensor, n: int = 1, axis: int = -1, prepend: Tensor | None = None, append: Tensor | None = None) -> Tensor:
    """The differences between neighbours, taken `n` times."""
    if not a.ndim:
        raise ShapeError("diff needs at least one dimension")
    axis = normalize_axis(axis, a.ndim)
    if not check_int("n", n, 0):
        return a
    edge = [1 if at == axis else size for at, size in enumerate(dims(a))]
    a = concat([x if x.ndim else full(edge, x) for x in (prepend, a, append) if x is not None], axis)
    for _ in range(n):
        later, earlier = part(a, axis, 1, None), part(a, axis, 0, -1)
        a = later != earlier if a.dtype.kind == "b" else later - earlier
    return a


@public
def ediff1d(ary: Tensor, to_end: Tensor | None = None, to_begin: Tensor | None = None) -> Tensor:
    """The differences between neighbours of the flattened tensor, between two optional ends."""
    return concat([as_tensor(flat(x), ary.dtype) for x in (to_begin, diff(flat(ary)), to_end) if x is not None])


def _slopes(f: Tensor, axis: int, spacing: Any, edge_order: int) -> Tensor:
    require().at_least(dims(f)[axis], edge_order + 1, f"axis {axis} of {{}} is too short for a gradient", f._type)
    steps = as_tensor(spacing, f.dtype)
    steps = diff(require_shape(steps, dims(f)[axis : axis + 1], "the coordinates")) if steps.ndim else steps
    steps = along(full(f.shape[axis] - 1, steps), axis, f.ndim)
    slopes = diff(f, axis=axis) / steps
    left, right = part(steps, axis, 0, -1), part(steps, axis, 1, None)
    bends = diff(slopes, axis=axis) / (left + right)  # of the parabola through each three points
    first, last = part(slopes, axis, 0, 1), part(slopes, axis, -1, None)
    if edge_order == 2:
        first, last = first - part(bends * left, axis, 0, 1), last + part(bends * right, axis, -1, None)
    return concat([first, part(slopes, axis, 0, -1) + bends * left, last], axis)


@public
def gradient(f: Tensor, *varargs: Any, axis: Any = None, edge_order: int = 1) -> Any:
    """The slopes along each axis, by central differences. A spacing is a number or the coordinates."""
    axes = range(f.ndim) if axis is None else normalize_axes(axis, f.ndim)
    if len(varargs) not in (0, 1, len(axes)):
        raise TypeError(f"gradient takes one spacing, or one for each of the {len(axes)} axes, got {len(varargs)}")
    spacings, order = (varargs or (1,)) * len(axes), one_of("edge_order", edge_order, 1, 2)
    slopes = [_slopes(as_float(f), at, spacing, order) for at, spacing in zip(axes, spacings, strict=False)]
    return slopes[0] if len(slopes) == 1 else slopes


@public
def trapz(y: Tensor, x: Tensor | None = None, dx: float = 1.0, axis: int = -1) -> Tensor:
    """The integral along an axis, by the trapezoid rule."""
    axis, y = normalize_axis(axis, y.ndim), as_float(y)
    steps = dx if x is None else along(diff(x), axis, y.ndim) if x.ndim == 1 else diff(x, axis=axis - y.ndim)
    return reduce("sum", (part(y, axis, 1, None) + part(y, axis, 0, -1)) * steps / 2, axis, False)


@public
def interp(x: Tensor, xp: Tensor, fp: Tensor, left: float | None = None, right: float | None = None) -> Tensor:
    """Straight lines between the points (xp, fp), read at `x`. Beyond them, `left` and `right` or the end values."""
    x, xp, fp = promoted(x, _vector(xp), require_shape(fp, dims(xp), "fp"), to_float=True)
    require().at_least(dims(xp)[0], 1, "interp needs at least one point")
    after = searchsorted(xp, x, "right")
    low, high = (clamp(at, 0, xp.size - 1) for at in (after - 1, after))
    inside = fp[low] + (fp[high] - fp[low]) / where(low == high, 1, xp[high] - xp[low]) * (x - xp[low])
    inside = where(x < xp[0], fp[0] if left is None else left, where(x == xp[low], fp[low], inside))
    return where(x > xp[-1], fp[-1] if right is None else right, inside)


@public
def unwrap(p: Tensor, discont: float = math.pi, axis: int = -1) -> Tensor:
    """Angles, with whole turns added so that no jump exceeds both pi and `discont`."""
    p, axis = as_float(p), normalize_axis(axis, p.ndim)
    jumps = diff(p, axis=axis)
    short = (jumps + math.pi) % math.tau - math.pi
    turns = where(abs(jumps) < discont, 0, where((short == -math.pi) & (jumps > 0), math.pi, short) - jumps)
    return concat([part(p, axis, 0, 1), part(p, axis, 1, None) + running("sum", turns, axis)], axis)


def _sliding(a: Tensor, v: Tensor, mode: str, mirrored: bool) -> Tensor:
    """The products of `v` with each window of `a`. With `mirrored`, "same" leans as NumPy's correlate has it."""
    a, v = promoted(_vector(a), _vector(v))
    (n,), (m,) = dims(a), dims(v)
    short = sizes.minimum(n, m)
    require().at_least(short, 1, "neither vector may be empty, got {} and {}", a._type, v._type)
    lean = sizes.is_negative(n - m) * int(mirrored)
    cuts = {"full": (0, 0), "same": ((short - 1 + lean) // 2, short - 1), "valid": (short - 1, 2 * short - 2)}
    start, lost = cuts[one_of("mode", mode, *cuts)]
    places = iota(n + m - 1 - lost)[:, None] + iota(m) + from_dim(start)
    return reduce("sum", taken(padded(a, [(m - 1, m - 1)], 0), places) * v, 1, False)


@public
def convolve(a: Tensor, v: Tensor, mode: str = "full") -> Tensor:
    """The convolution of two vectors: "full", the "same" length as the longer, or only where "valid"."""
    return _sliding(a, _vector(v)[::-1], mode, False)


@public
def correlate(a: Tensor, v: Tensor, mode: str = "valid") -> Tensor:
    """The cross-correlation of two vectors, in the modes of `convolve`."""
    return _sliding(a, v.conj() if v.dtype.is_complex else v, mode, True)


def _aligned(*polynomials: Tensor) -> list[Tensor]:
    a, b = map(_vector, polynomials)
    return [padded(p, [(sizes.maximum(*dims(a), *dims(b)) - dims(p)[0], 0)], 0) for p in (a, b)]


@public
def polyadd(a1: Tensor, a2: Tensor) -> Tensor:
    """The sum of two polynomials."""
    a, b = _aligned(a1, a2)
    return a + b


@public
def polysub(a1: Tensor, a2: Tensor) -> Tensor:
    """The difference of two polynomials."""
    a, b = _aligned(a1, a2)
    return a - b


@public
def polymul(a1: Tensor, a2: Tensor) -> Tensor:
    """The product of two polynomials."""
    return convolve(a1, a2)


@public
def polyval(p: Tensor, x: Tensor) -> Tensor:
    """A polynomial's values, by Horner's rule."""
    p, x = promoted(_vector(p), x, to_float=True)
    total = full(dims(x), 0, dtype=x.dtype)
    for coefficient in p:
        total = total * x + coefficient
    return total


def _countdown(p: Tensor) -> Tensor:
    return as_tensor(p.size - iota(dims(p)[0]), p.dtype)


@public
def polyder(p: Tensor, m: int = 1) -> Tensor:
    """A polynomial's derivative of order `m`."""
    p = copy(_vector(p))
    for _ in range(check_int("m", m, 0)):
        p = p[:-1] * _countdown(p[:-1])
    return p


@public
def polyint(p: Tensor, m: int = 1, k: Any = None) -> Tensor:
    """A polynomial's integral of order `m`, with one constant for all steps or one for each."""
    p = copy(as_float(_vector(p)))
    constants = flat(asarray(0 if k is None else k, p.dtype))
    if constants.size != 1 and constants.size < m:
        raise ValueError(f"k must be one constant or {m} of them, got {constants.size}")
    for step in range(check_int("m", m, 0)):
        p = concat([p / _countdown(p), constants[step % constants.size, None]])
    return p
