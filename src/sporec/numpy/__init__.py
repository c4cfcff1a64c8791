"""`mindspore.numpy`: NumPy's functions on tensors. Python's numbers become 32 bits wide."""

import pkgutil
from importlib import import_module
from math import inf, nan, pi

from sporec.numpy._conversion import PUBLIC
from sporec.typeinfer import dtypes as _dtypes

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

PINF, NINF = inf, -inf
PUBLIC |= {dtype.name: dtype for dtype in _dtypes.NUMBERS}
PUBLIC |= {"bool_": _dtypes.bool_, "int_": _dtypes.int32, "uint": _dtypes.uint32, "float_": _dtypes.float32}
globals().update(PUBLIC)
__all__ = ["NINF", "PINF", "inf", "nan", "pi", *PUBLIC]
