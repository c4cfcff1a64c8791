"""Element types."""

from __future__ import annotations

from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np

from sporec.errors import DTypeError


class DType:
    """An element type. There is one object for each, so `is` compares them."""

    def __init__(self, name: str) -> None:
        self.name = name
        alike = np.dtype("float16" if name == "bfloat16" else name)
        self.kind: str = alike.kind
        self.itemsize: int = alike.itemsize
        self.is_float = self.kind == "f"
        self.is_integer = self.kind in "iu"
        self.is_complex = self.kind == "c"

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        """ml_dtypes can take a second to import, so only a program that uses bfloat16 does that."""
        return np.dtype(import_module("ml_dtypes").bfloat16 if self is bfloat16 else self.name)

    @property
    def limits(self) -> Any:
        """NumPy's `finfo`, for bfloat16 too."""
        if not self.part.is_float:
            raise DTypeError(f"expected a float dtype, got {self.name}")
        return (import_module("ml_dtypes") if self is bfloat16 else np).finfo(self.part.numpy)

    @property
    def part(self) -> DType:
        """The dtype of the real and the imaginary part; for a real dtype, itself."""
        return (float32 if self is complex64 else float64) if self.is_complex else self

    def __repr__(self) -> str:
        return f"mindspore.{self.name}"

    def __str__(self) -> str:
        return self.name.capitalize().replace("Uint", "UInt").replace("Bfloat", "BFloat")

    def __reduce__(self) -> tuple[Any, ...]:
        return as_dtype, (self.name,)


bool_ = DType("bool")
int8, int16, int32, int64 = DType("int8"), DType("int16"), DType("int32"), DType("int64")
uint8, uint16, uint32, uint64 = DType("uint8"), DType("uint16"), DType("uint32"), DType("uint64")
float16, float32, float64 = DType("float16"), DType("float32"), DType("float64")
bfloat16, complex64, complex128 = DType("bfloat16"), DType("complex64"), DType("complex128")

SIGNED = (int8, int16, int32, int64)
INTEGERS = (*SIGNED, uint8, uint16, uint32, uint64)
HALVES = (bfloat16, float16)  # computed in float32, and rounded after each step
FLOATS = (*HALVES, float32, float64)
NUMBERS = INTEGERS + FLOATS
REALS = (bool_, *NUMBERS)  # what kernels compute with
ALL = (*REALS, complex64, complex128)


class _ByNumpy(dict[np.dtype[Any], DType]):
    def __missing__(self, key: np.dtype[Any]) -> DType:
        if key.name != bfloat16.name or key != bfloat16.numpy:
            raise KeyError(key)
        return self.setdefault(key, bfloat16)


BY_NUMPY = _ByNumpy({dtype.numpy: dtype for dtype in ALL if dtype is not bfloat16})
# What a bare Python number becomes as a tensor, and what holds it exactly.
DEFAULT_FOR: dict[type, DType] = {bool: bool_, int: int64, float: float32, complex: complex64}
EXACT_FOR: dict[type, DType] = {bool: bool_, int: int64, float: float64}


def as_dtype(spec: Any) -> DType:
    """The dtype that `spec` names: one of ours, NumPy's, a Python type or a string."""
    if isinstance(spec, DType):
        return spec
    if isinstance(spec, str) and spec == bfloat16.name:
        return bfloat16
    try:
        if spec is not None:
            return BY_NUMPY[np.dtype(spec).newbyteorder("=")]
    except (KeyError, TypeError):
        pass
    raise DTypeError(f"{spec!r} is not a supported dtype; those are {', '.join(dtype.name for dtype in ALL)}")
