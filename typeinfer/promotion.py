"""The dtype that an operation on several dtypes has. The rules are MindSpore's."""

from __future__ import annotations

from collections.abc import Iterable

from sporec.errors import DTypeError
from sporec.typeinfer.dtypes import (
    DEFAULT_FOR,
    HALVES,
    SIGNED,
    DType,
    bool_,
    complex64,
    complex128,
    float32,
    float64,
    uint64,
)

_RANK = {"b": 0, "i": 1, "u": 1, "f": 2, "c": 3}


def _promote_pair(a: DType, b: DType) -> DType:
    if a.is_complex or b.is_complex:
        return complex128 if float64 in (a.part, b.part) else complex64
    if a is not b and a in HALVES and b in HALVES:
        return float32
    if a.kind == b.kind:
        return a if a.itemsize >= b.itemsize else b
    if _RANK[a.kind] != _RANK[b.kind]:  # unlike NumPy, an integer never widens a float
        return a if _RANK[a.kind] > _RANK[b.kind] else b
    signed, unsigned = (a, b) if a.kind == "i" else (b, a)
    if unsigned is uint64:
        raise DTypeError(f"no integer dtype holds both {a.name} and {b.name}; cast one of them")
    return next(d for d in SIGNED if d.itemsize >= max(signed.itemsize, 2 * unsigned.itemsize))


def promote(tensors: Iterable[DType], numbers: Iterable[type] = ()) -> DType:
    """The common dtype of some tensors and Python numbers. A number counts only if it is of a higher kind."""
    result = bool_
    for dtype in tensors:
        result = _promote_pair(result, dtype)
    for number in numbers:
        if _RANK[DEFAULT_FOR[number].kind] > _RANK[result.kind]:
            result = _promote_pair(result, DEFAULT_FOR[number])
    return result
