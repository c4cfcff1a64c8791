"""`mindspore.numpy`: NumPy's functions on tensors. Python's numbers become 32 bits wide."""

from math import inf, nan, pi

from sporec.numpy import (  # noqa: F401  (they declare the functions)
    _arranging,
    _calculus,
    _callbacks,
    _creation,
    _elementwise,
    _histograms,
    _linear_algebra,
    _padding,
    _searching,
    _statistics,
    fft,
    random,
)
from sporec.numpy._conversion import PUBLIC as _PUBLIC
from sporec.typeinfer import dtypes as _dtypes

PINF, NINF = inf, -inf
_PUBLIC |= {dtype.name: dtype for dtype in _dtypes.NUMBERS}
_PUBLIC |= {"bool_": _dtypes.bool_, "int_": _dtypes.int32, "uint": _dtypes.uint32, "float_": _dtypes.float32}
globals().update(_PUBLIC)
__all__ = ["NINF", "PINF", "inf", "nan", "pi", *_PUBLIC]
__dir__ = [*__all__, "fft", "random"].copy
