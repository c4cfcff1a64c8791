"""`pad`, in each of NumPy's modes. Axes are padded in turn, so corners come from the margins before them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from sporec._core.checks import check_int, one_of
from sporec._core.tensors.number import from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, require
from sporec._ops.array.creation import full, iota
from sporec._ops.array.padding import with_margins
from sporec._ops.array.shaping import concat, copy, padded
from sporec._ops.array.sorting import sort
from sporec._ops.math.arithmetic import where
from sporec._ops.math.elementary import floor, rint
from sporec._ops.math.reductions import amax, amin, mean
from sporec._ops.operands import as_float, as_tensor, dims
from sporec.errors import ShapeError
from sporec.numpy._callbacks import apply_along_axis
from sporec.numpy._conversion import along, part, public
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import float64


def _median(x: Tensor, axis: int, keep: bool) -> Tensor:
    middle = part(sort(x, axis)[0], axis, (x.shape[axis] - 1) // 2, x.shape[axis] // 2 + 1)
    return where((x != x).any(axis, keep), np.nan, mean(as_float(middle), axis, keep))


_STATISTICS: dict[str, Callable[[Tensor, int, bool], Tensor]] = {"maximum": amax, "minimum": amin, "median": _median}
_STATISTICS["mean"] = lambda x, axis, keep: mean(as_float(x), axis, keep)
_MODES = ("constant", "empty", "edge", "wrap", "reflect", "symmetric", "linear_ramp", *_STATISTICS)


def _pairs(name: str, value: Any, rank: int) -> list[list[Any]]:
    """What is given for before and after each axis."""
    table = np.array(value.tolist() if isinstance(value, Tensor) else value, object)
    if table.ndim > 2 or any(size not in (1, full) for size, full in zip(table.shape[::-1], (2, rank), strict=False)):
        raise ShapeError(f"{name} must be one value, a pair, or a pair for each of the {rank} axes, got {value!r}")
    return [list(pair) for pair in np.broadcast_to(table, (rank, 2))]


def _continued(x: Tensor, axis: int, before: int, after: int, mode: str, odd: bool) -> Tensor:
    margins = [(before, after)] + [(0, 0)] * (x.ndim - axis - 1)
    values = with_margins(x, margins, "circular" if mode == "wrap" else mode)
    if not odd or mode in ("edge", "wrap"):
        return values
    # Each mirrored stretch is turned over, and each pair of stretches rises by twice the step from end to end.
    places = along(iota(dims(values)[axis]) - before, axis, x.ndim)
    period = from_dim(sizes.maximum(2 * (dims(x)[axis] - (mode == "reflect")), 1))
    first, last = part(x, axis, 0, 1), part(x, axis, -1, None)
    rise = as_tensor(places // period, x.dtype) * 2 * (last - first)
    return where(places % period < x.shape[axis], values, 2 * last - values) + rise


def _margin(x: Tensor, axis: int, side: int, width: int, mode: str, setting: Any) -> Tensor:
    """What goes before (side 0) or after (side 1) an axis."""
    if mode == "linear_ramp":
        edge = as_tensor(part(x, axis, -1, None) if side else part(x, axis, 0, 1), float64)
        steps = along(width - 1 - iota(width) if side else iota(width), axis, x.ndim)
        setting = steps * ((edge - setting) / max(width, 1)) + setting
        setting = floor(setting) if x.dtype.is_integer else setting
    elif mode in _STATISTICS:
        near = x if setting is None else part(x, axis, -setting, None) if side else part(x, axis, 0, setting)
        setting = _STATISTICS[mode](near, axis, True)
        setting = rint(setting) if x.dtype.is_integer else setting
    return full([width if at == axis else size for at, size in enumerate(dims(x))], setting, dtype=x.dtype)


@public
def pad(
    arr: Tensor,
    pad_width: Any,
    mode: Any = "constant",
    stat_length: Any = None,
    constant_values: Any = 0,
    end_values: Any = 0,
    reflect_type: str = "even",
    **kwargs: Any,
) -> Tensor:
    """The tensor with margins. A function for `mode` fills the margins of one vector at a time."""
    widths = [
        (check_int("a width", a, 0), check_int("a width", b, 0)) for a, b in _pairs("pad_width", pad_width, arr.ndim)
    ]
    if callable(mode):
        return _pad_by(mode, copy(padded(arr, widths, 0)), widths, kwargs)
    if kwargs:
        raise TypeError(f"only a function for mode takes further arguments, got {list(kwargs)}")
    odd = one_of("reflect_type", reflect_type, "even", "odd") == "odd"
    given = stat_length if mode in _STATISTICS else end_values if mode == "linear_ramp" else constant_values
    settings = _pairs(f"the values for the mode {one_of('mode', mode, *_MODES)}", given, arr.ndim)
    if mode in _STATISTICS and stat_length is not None:
        settings = [[check_int("stat_length", length) for length in pair] for pair in settings]
    for axis, (before, after) in enumerate(widths):
        if not before + after:
            continue
        if mode not in ("constant", "empty"):
            require().at_least(dims(arr)[axis], 1, f"the mode {mode} cannot pad an empty axis of {{}}", arr._type)
        if mode in ("edge", "wrap", "reflect", "symmetric"):
            arr = _continued(arr, axis, before, after, mode, odd)
        else:
            front, back = (_margin(arr, axis, side, widths[axis][side], mode, settings[axis][side]) for side in (0, 1))
            arr = concat([front, arr, back], axis)
    return copy(arr)


def _pad_by(function: Any, x: Tensor, widths: list[tuple[int, int]], options: dict[str, Any]) -> Tensor:
    def filled(vector: Tensor, axis: int) -> Any:
        result = call(function, vector := copy(vector), widths[axis], axis, options)
        return vector if result is None else result  # NumPy's convention is to write in place, MindSpore's to return

    for axis in range(x.ndim):
        x = apply_along_axis(filled, axis, x, axis)
    return x
