"""`mindspore.dtype`: the element types, under all their names."""

from sporec.typeinfer.dtypes import DType as Type
from sporec.typeinfer.dtypes import as_dtype as pytype_to_dtype
from sporec.typeinfer.dtypes import (
    bfloat16,
    bool_,
    complex64,
    complex128,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    uint8,
    uint16,
    uint32,
    uint64,
)

bool = bool_
byte, short, intc, intp, int_ = int8, int16, int32, int64, int64
ubyte, ushort, uintc, uintp, uint = uint8, uint16, uint32, uint64, uint64
half, single, double, float_ = float16, float32, float64, float64


def dtype_to_nptype(type_: Type) -> type:
    """NumPy's scalar type for a dtype."""
    return type_.numpy.type


__all__ = [
    "Type",
    "bfloat16",
    "bool_",
    "byte",
    "complex64",
    "complex128",
    "double",
    "dtype_to_nptype",
    "float16",
    "float32",
    "float64",
    "float_",
    "half",
    "int8",
    "int16",
    "int32",
    "int64",
    "int_",
    "intc",
    "intp",
    "pytype_to_dtype",
    "short",
    "single",
    "ubyte",
    "uint",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "uintc",
    "uintp",
    "ushort",
]  # fmt: skip
