"""Arithmetic that overwrites the tensor, and with it every view of its memory."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.linalg import matmuls  # noqa: F401  (they declare the functions)
from sporec._ops.math import arithmetic, elementary, gamma  # noqa: F401  (they declare the functions)
from sporec._ops.operands import dims, require_shape
from sporec._ops.registry import FUNCTIONS, method, renaming
from sporec.errors import DTypeError

# As in NumPy, a result may be rounded to fewer bits, but not stored as a lower kind of number.
_KIND_ORDER = {"b": 0, "i": 1, "u": 1, "f": 2, "c": 3}


def _define(name: str, compute: Callable[..., Tensor]) -> None:
    @functools.wraps(compute)
    def overwrite(self: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        result = compute(self, *args, **kwargs)
        if _KIND_ORDER[result.dtype.kind] > _KIND_ORDER[self.dtype.kind]:
            raise DTypeError(f"{name}_ gives {result.dtype}, which cannot be stored in {self._type}")
        return arithmetic.assign(self, require_shape(result, dims(self), f"the result of {name}_"))

    overwrite.__name__ = overwrite.__qualname__ = f"{name}_"
    overwrite.__doc__ = f"`{name}` in place. The result keeps this tensor's shape and dtype."
    method(f"{name}_")(overwrite)


_define("add", arithmetic.add_scaled)
_define("sub", arithmetic.sub_scaled)
for _name in "mul div floor_divide clamp exp log tanh floor sign erfinv addmm".split():
    _define(_name, FUNCTIONS[_name])
_define("remainder", renaming(divisor="other")(arithmetic.remainder))
