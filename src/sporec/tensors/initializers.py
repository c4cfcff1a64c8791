"""First values for parameters."""

from __future__ import annotations

import math
from statistics import NormalDist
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


class Normal(Initializer):
    """Draws from a normal distribution. Like all here, it uses NumPy's global generator."""

    def __init__(self, sigma: float = 0.01, mean: float = 0.0) -> None:
        self.sigma, self.mean = sigma, mean

    def _initialize(self, arr: NDArray[Any]) -> None:
        arr[...] = np.random.normal(self.mean, self.sigma, arr.shape)


class Uniform(Initializer):
    """Draws evenly from between -scale and scale."""

    def __init__(self, scale: float = 0.07) -> None:
        self.scale = scale

    def _initialize(self, arr: NDArray[Any]) -> None:
        arr[...] = np.random.uniform(-self.scale, self.scale, arr.shape)


class TruncatedNormal(Initializer):
    """Draws from the part of a normal distribution that lies between the values `a` and `b`."""

    def __init__(self, sigma: float = 0.01, mean: float = 0.0, a: float = -2.0, b: float = 2.0) -> None:
        self.sigma, self.mean, self.a, self.b = sigma, mean, a, b

    def _initialize(self, arr: NDArray[Any]) -> None:
        normal = NormalDist(self.mean, self.sigma)
        low, high = normal.cdf(self.a), normal.cdf(self.b)
        if low >= high:
            raise ValueError(f"{normal} has no values between {self.a} and {self.b}")
        values = np.random.normal(self.mean, self.sigma, arr.shape)
        outside = (values < self.a) | (values > self.b)  # the inverse CDF is slow, so only these go through it
        values[outside] = [normal.inv_cdf(p) for p in np.random.uniform(low, high, outside.sum())]
        arr[...] = values


def fans(shape: tuple[int, ...]) -> tuple[int, int]:
    """For a weight of (outputs, inputs, *window): how many inputs feed an output, and the reverse."""
    if len(shape) < 2:
        raise ShapeError(f"this initialiser needs two dimensions or more, got the shape {list(shape)}")
    return math.prod(shape[1:]), shape[0] * math.prod(shape[2:])


class _He(Initializer):
    def __init__(self, negative_slope: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
        self.negative_slope, self.mode, self.nonlinearity = negative_slope, mode, nonlinearity

    def _sigma(self, shape: tuple[int, ...]) -> float:
        linear = ["linear", "sigmoid", *(f"conv{kind}{rank}d" for kind in ("", "_transpose") for rank in (1, 2, 3))]
        gains = {"tanh": 5 / 3, "relu": math.sqrt(2), "leaky_relu": math.sqrt(2 / (1 + self.negative_slope**2))}
        gains |= dict.fromkeys(linear, 1.0)
        if self.nonlinearity not in gains:
            raise ValueError(f"nonlinearity must be one of {', '.join(gains)}, got {self.nonlinearity!r}")
        if self.mode not in ("fan_in", "fan_out"):
            raise ValueError(f"mode must be 'fan_in' or 'fan_out', got {self.mode!r}")
        return gains[self.nonlinearity] / math.sqrt(fans(shape)[self.mode == "fan_out"])


class HeNormal(_He):
    """Normal, with the variance that keeps a signal's size through a layer and its activation."""

    def _initialize(self, arr: NDArray[Any]) -> None:
        Normal(self._sigma(arr.shape))(arr)


class HeUniform(_He):
    """Uniform, with the variance of HeNormal."""

    def _initialize(self, arr: NDArray[Any]) -> None:
        Uniform(math.sqrt(3) * self._sigma(arr.shape))(arr)


class _Xavier(Initializer):
    def __init__(self, gain: float = 1) -> None:
        self.gain = gain

    def _sigma(self, shape: tuple[int, ...]) -> float:
        return self.gain * math.sqrt(2 / sum(fans(shape)))


class XavierNormal(_Xavier):
    """Normal, with a variance of gain ** 2 over the mean of the two fans."""

    def _initialize(self, arr: NDArray[Any]) -> None:
        Normal(self._sigma(arr.shape))(arr)


class XavierUniform(_Xavier):
    """Uniform, with the variance of XavierNormal."""

    def _initialize(self, arr: NDArray[Any]) -> None:
        Uniform(math.sqrt(3) * self._sigma(arr.shape))(arr)


_NAMED = Zero, One, Normal, Uniform, TruncatedNormal, HeNormal, HeUniform, XavierNormal, XavierUniform
_BY_NAME: dict[str, type[Initializer]] = {cls.__name__.lower(): cls for cls in _NAMED}
_BY_NAME.update(zeros=Zero, ones=One, he_normal=HeNormal, he_uniform=HeUniform)
_BY_NAME.update(xavier_normal=XavierNormal, xavier_uniform=XavierUniform)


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
