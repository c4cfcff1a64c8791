"""First values for parameters."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec.errors import ShapeError
from sporec.tensors.tensor import Tensor
from sporec.typeinfer.dtypes import DType, float32


class Initializer:
    """Fills an array in place. A subclass defines `_initialize`."""

    def _initialize(self, arr: NDArray[Any]) -> None:
        raise NotImplementedError(f"{type(self).__name__} does not define _initialize")

    def __call__(self, arr: NDArray[Any]) -> None:
        self._initialize(arr)


class Constant(Initializer):
    """One value everywhere."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def _initialize(self, arr: NDArray[Any]) -> None:
        arr[...] = np.asarray(self.value)


class Zero(Constant):
    """Zeros."""

    def __init__(self) -> None:
        super().__init__(0)


class One(Constant):
    """Ones."""

    def __init__(self) -> None:
        super().__init__(1)


_BY_NAME = {"zero": Zero, "zeros": Zero, "one": One, "ones": One}


def initializer(init: Any, shape: Any = None, dtype: DType = float32) -> Tensor:
    """A tensor made by `init`: an Initializer or its name, a number, or a Tensor of that shape."""
    shape = (shape,) if isinstance(shape, int) else shape
    if isinstance(init, Tensor):
        if shape is not None and init.shape != tuple(shape):
            raise ShapeError(f"the initial value {init._type} does not have the shape {list(shape)}")
        return init
    if isinstance(init, str):
        if init.lower() not in _BY_NAME:
            raise ValueError(f"the initialiser {init!r} is not supported; choose from {', '.join(_BY_NAME)}")
        init = _BY_NAME[init.lower()]()
    if not isinstance(init, Initializer | int | float):
        raise TypeError(f"init must be an Initializer, a name, a number or a Tensor, got {type(init).__name__}")
    return Tensor(shape=shape, dtype=dtype, init=init if isinstance(init, Initializer) else Constant(init))
