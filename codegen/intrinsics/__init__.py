"""What generated source may name on every device: vectors and their arithmetic. Importing this imports Numba."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from sporec.codegen.intrinsics import arithmetic, functions, single_functions, vectors
from sporec.codegen.intrinsics.lanes import Lanes
from sporec.runtime.extending import intrinsic
from sporec.typeinfer.dtypes import float32

_OWN_IN_SINGLE = "log2 log10 erfc tan asin acos atan atan2 sinh cosh asinh acosh atanh".split()
_OWN_UNLESS_FAST = "exp exp_nonpositive expm1 log log1p tanh erf sin cos".split()


def _elementary(name: str, x: Lanes, *others: Lanes) -> Lanes:
    if x.has_fast_libm or (name in _OWN_IN_SINGLE and x.dtype is not float32):
        return x.libm(name.removesuffix("_nonpositive"), *others)
    own: Callable[..., Lanes] = getattr(single_functions if name in _OWN_IN_SINGLE else functions, name)
    return own(x, *others)


_LANEWISE: dict[str, Any] = {
    "absolute": abs,
    "multiply_add": Lanes.times_plus,
    "select": lambda condition, a, b: a.where(condition, b),
    **{name: getattr(arithmetic, name) for name in ("maximum", "minimum", "peak", "fmod", "rounding_error")},
    **{name: operator.methodcaller("llvm", name) for name in ("sqrt", "floor", "ceil", "trunc", "rint")},
}
_ELEMENTARY: dict[str, Any] = {name: partial(_elementary, name) for name in _OWN_IN_SINGLE + _OWN_UNLESS_FAST}
_ELEMENTARY["one_plus_exp"] = functions.one_plus_exp
_FOLDS: dict[str, Any] = {
    "fold_sum": operator.add,
    "fold_prod": operator.mul,
    "fold_max": arithmetic.maximum,
    "fold_peak": arithmetic.peak,
    "fold_min": arithmetic.minimum,
}
_FUNCTIONS = [
    *vectors.CONVERTERS,
    *(vectors.fill, vectors.lane_indices, vectors.lanes_below, vectors.as_index, vectors.any_lane),
    *(intrinsic(vectors.lanewise(function), name) for name, function in _LANEWISE.items()),
    *(intrinsic(vectors.lanewise(function, is_long=True), name) for name, function in _ELEMENTARY.items()),
    *(intrinsic(vectors.folding(function), name) for name, function in _FOLDS.items()),
]


def names_with(*own: Callable[..., Any]) -> dict[str, Any]:
    """The common names, and a device's own."""
    return {"inf": math.inf, "nan": math.nan, **{function.__name__: function for function in (*_FUNCTIONS, *own)}}
