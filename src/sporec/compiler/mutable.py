"""`mutable`."""

from __future__ import annotations

from typing import Any, TypeVar

from sporec.tensors.number import kind_of
from sporec.tensors.tensor import Tensor

T = TypeVar("T")


def _check(data: Any, parents: tuple[Any, ...]) -> None:
    if isinstance(data, tuple | list | dict):
        if any(data is parent for parent in parents):
            raise TypeError(f"a mutable {type(data).__name__} cannot contain itself")
        for item in data.values() if isinstance(data, dict) else data:
            _check(item, (*parents, data))
    elif not isinstance(data, Tensor) and kind_of(data) is None:
        raise TypeError(f"only tensors, numbers, and containers of them can be mutable, got {type(data).__name__}")


def mutable(input_data: T, dynamic_len: bool = False) -> T:
    """Declare that an argument may change between calls; with `dynamic_len`, its length too.

    Every argument may, so this only checks it. Tensors in containers are inputs of the compiled code, and have
    gradients. Another number or length compiles again.
    """
    if not isinstance(dynamic_len, bool):
        raise TypeError(f"dynamic_len must be a bool, got {type(dynamic_len).__name__}")
    if dynamic_len and not isinstance(input_data, tuple | list):
        raise TypeError(f"only a tuple or list can have a dynamic length, got {type(input_data).__name__}")
    _check(input_data, ())
    return input_data
