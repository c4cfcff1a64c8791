"""What a checkpoint holds, in either format: named arrays and strings."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sporec.runtime.memory import aligned_empty
from sporec.typeinfer.dtypes import as_dtype

Entry: TypeAlias = "NDArray[Any] | str"
Choice: TypeAlias = Callable[[str], bool]


class CheckpointError(ValueError):
    """A file cannot be read as a checkpoint."""


def unsupported_dtype(name: str, dtype: str) -> CheckpointError:
    return CheckpointError(f"{name!r} has the dtype {dtype!r}, which is not supported; choice_func can leave it out")


def little_endian(array: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(array, array.dtype.newbyteorder("<"), order="C")


def decode(name: str, dtype: str, shape: Sequence[int], parts: Sequence[bytes]) -> NDArray[Any]:
    """The array whose bytes are `parts`, in memory that a Parameter can own."""
    own = as_dtype(dtype).numpy
    stored = own.newbyteorder("<")
    found = sum(map(len, parts))
    needed = math.prod(shape) * stored.itemsize
    if found != needed or any(size < 0 for size in shape):
        raise CheckpointError(
            f"it is cut or damaged: {name!r} is {dtype}{list(shape)}, which takes {needed} bytes, but has {found}"
        )
    values = np.frombuffer(b"".join(parts), "uint8" if dtype == "bool" else stored)
    array = aligned_empty(tuple(shape), own)
    array[...] = values.reshape(shape)
    return array
