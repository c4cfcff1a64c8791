"""Everything that generated CPU source may name. Importing this imports Numba."""

from __future__ import annotations

import math
import operator
from functools import partial
from typing import Any

from sporec.codegen.cpu.intrinsics import access, arithmetic, functions, tile, vectors
from sporec.codegen.cpu.intrinsics.lanes import Lanes
from sporec.runtime.native.extending import intrinsic
from sporec.runtime.native.system import words_at

_FROM_LIBM = (
    "log2",
    "log10",
    "erfc",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "asinh",
    "acosh",
    "atanh",
)
_LANEWISE: dict[str, Any] = {
    "absolute": abs,
    "exp_nonpositive": functions.exp_nonpositive,
    "select": lambda condition, a, b: a.where(condition, b),
    **{name: getattr(arithmetic, name) for name in ("maximum", "minimum", "peak", "fmod", "rounding_error")},
    **{name: getattr(functions, name) for name in ("exp", "expm1", "log", "log1p", "tanh", "erf", "sin", "cos")},
    **{name: partial(Lanes.llvm, name=name) for name in ("sqrt", "floor", "ceil", "trunc", "rint")},
    **{name: partial(lambda name, x, *others: x.libm(name, *others), name) for name in _FROM_LIBM},
}
_FOLDS: dict[str, Any] = {
    "fold_sum": operator.add,
    "fold_prod": operator.mul,
    "fold_max": arithmetic.maximum,
    "fold_peak": arithmetic.peak,
    "fold_min": arithmetic.minimum,
}
_FUNCTIONS = [
    words_at,
    *(tile.multiply_tile, tile.winograd_input, tile.winograd_output),
    *vectors.CONVERTERS,
    *(vectors.fill, vectors.lane_indices, vectors.lanes_below, vectors.as_index, vectors.any_lane),
    *(access.buffer, access.load, access.load_strided, access.gather, access.store, access.scatter, access.prefetch),
    *(intrinsic(vectors.lanewise(function), name) for name, function in _LANEWISE.items()),
    *(intrinsic(vectors.folding(function), name) for name, function in _FOLDS.items()),
]
_NAMES = {"inf": math.inf, "nan": math.nan, **{function.__name__: function for function in _FUNCTIONS}}

globals().update(_NAMES)
__all__ = list(_NAMES)
