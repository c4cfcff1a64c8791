"""Continuous distributions. Each is a standard one, moved and stretched."""

from __future__ import annotations

import inspect
import math
from typing import Any, ClassVar

from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import current
from sporec._ops.math.arithmetic import maximum, minimum, where
from sporec._ops.math.elementary import atan, cos, erfc, exp, expm1, log, log1p, sqrt, tan
from sporec._ops.operands import as_shape, as_tensor, dims, widened
from sporec._ops.random.intervals import float_below, rounded_finite, rounded_positive, rounded_within
from sporec._ops.random.streams import stream_of_object, unit_uniform
from sporec.nn.cell import Cell
from sporec.typeinfer.dtypes import as_dtype, float32, float64

_LOG_OF_TWO_PI = math.log(2 * math.pi)


class Distribution(Cell):
    """Each method takes the distribution's parameters last. Those that it is not given are the constructor's.

    A subclass describes its standard form, as functions of `z = (value - location) / scale`.
    """

    _names: ClassVar[tuple[str, ...]]
    _moments: ClassVar[dict[str, float]]  # of the standard form; one that does not exist is missing

    def __init__(self, parameters: tuple[Any, ...], seed: int | None, dtype: Any, name: str) -> None:
        super().__init__()
        self.dtype = as_dtype(dtype)
        self.name = name
        self.seed = seed
        if not self.dtype.is_float:
            raise TypeError(f"{name} needs a float dtype, got {self.dtype}")
        self._given = tuple(None if x is None else self._cast(x) for x in parameters)
        self._stream = None if seed is None else stream_of_object(seed)
        if all(x is not None for x in self._given) and not current():
            scale = self._placed(*self._given)[1].asnumpy()
            if not ((scale > 0) & (scale < math.inf)).all():
                raise ValueError(f"{name} needs a spread that is positive and finite, from {' and '.join(self._names)}")

    def _cast(self, value: Any) -> Tensor:
        tensor = as_tensor(value, self.dtype)
        return tensor if tensor.dtype is self.dtype else tensor.astype(self.dtype)

    def _placed(self, *parameters: Any) -> tuple[Tensor, Tensor]:
        """The location and the scale."""
        return parameters[0], parameters[1]

    def _log_density(self, z: Tensor) -> Tensor:
        raise NotImplementedError

    def _below(self, z: Tensor) -> Tensor:
        raise NotImplementedError

    def _above(self, z: Tensor) -> Tensor:
        return self._below(-z)

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        """A draw, from one that is uniform strictly between 0 and 1."""
        raise NotImplementedError

    def _rounded(self, draws: Tensor, *parameters: Tensor) -> Tensor:
        """Draws in the distribution's dtype, and still within its support."""
        return rounded_finite(draws, self.dtype)

    def _arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        kind = inspect.Parameter
        signature = inspect.Signature([kind(name, kind.POSITIONAL_OR_KEYWORD, default=None) for name in self._names])
        passed = signature.bind(*args, **kwargs).arguments
        chosen = []
        for name, own in zip(self._names, self._given, strict=True):
            if passed.get(name) is None and own is None:
                raise TypeError(f"{self.name} needs {name}, which its constructor was not given")
            chosen.append(own if passed.get(name) is None else self._cast(passed[name]))
        return chosen

    def _chosen(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Tensor, Tensor]:
        return self._placed(*self._arguments(args, kwargs))

    def _standard(self, value: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Tensor, Tensor]:
        location, scale = self._chosen(args, kwargs)
        return (self._cast(value) - location) / scale, scale

    def log_prob(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        z, scale = self._standard(value, args, kwargs)
        return self._log_density(z) - log(scale)

    def prob(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        return exp(self.log_prob(value, *args, **kwargs))

    def cdf(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        return self._below(self._standard(value, args, kwargs)[0])

    def log_cdf(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        return log(self.cdf(value, *args, **kwargs))

    def survival_function(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        return self._above(self._standard(value, args, kwargs)[0])

    def log_survival(self, value: Any, *args: Any, **kwargs: Any) -> Tensor:
        return log(self.survival_function(value, *args, **kwargs))

    def _moment(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[float, Tensor, Tensor]:
        if name not in self._moments:
            raise ValueError(f"the {type(self).__name__} distribution has no {name}")
        location, scale = self._chosen(args, kwargs)
        return self._moments[name], location, scale + location * 0

    def mean(self, *args: Any, **kwargs: Any) -> Tensor:
        standard, location, scale = self._moment("mean", args, kwargs)
        return location + scale * standard

    def mode(self, *args: Any, **kwargs: Any) -> Tensor:
        standard, location, scale = self._moment("mode", args, kwargs)
        return location + scale * standard

    def var(self, *args: Any, **kwargs: Any) -> Tensor:
        standard, _, scale = self._moment("variance", args, kwargs)
        return scale * scale * standard

    def sd(self, *args: Any, **kwargs: Any) -> Tensor:
        return sqrt(self.var(*args, **kwargs))

    def entropy(self, *args: Any, **kwargs: Any) -> Tensor:
        standard, _, scale = self._moment("entropy", args, kwargs)
        return log(scale) + standard

    def _uniform(self, shape: Any) -> Tensor:
        return maximum(unit_uniform(shape, float64, self._stream), 2.0**-60)

    def sample(self, shape: Any = (), *args: Any, **kwargs: Any) -> Tensor:
        """Draws of this shape for each element of the parameters, whose axes come last."""
        parameters = self._arguments(args, kwargs)
        location, scale = self._placed(*(widened(x)[0] for x in parameters))
        whole = (*as_shape(shape), *dims(location + scale))
        standard = as_tensor(self._from_uniform(self._uniform(whole), whole), scale.dtype)
        return self._rounded(location + scale * standard, *parameters)

    def construct(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """Call the method of this name."""
        return getattr(self, name)(*args, **kwargs)


class Normal(Distribution):
    _names = ("mean", "sd")
    _moments: ClassVar = {"mean": 0, "mode": 0, "variance": 1, "entropy": (1 + _LOG_OF_TWO_PI) / 2}

    def __init__(
        self, mean: Any = None, sd: Any = None, seed: int | None = None, dtype: Any = float32, name: str = "Normal"
    ) -> None:
        super().__init__((mean, sd), seed, dtype, name)

    def _log_density(self, z: Tensor) -> Tensor:
        return (z * z + _LOG_OF_TWO_PI) / -2

    def _below(self, z: Tensor) -> Tensor:
        return erfc(z / -math.sqrt(2)) / 2

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        return sqrt(-2 * log(u)) * cos(2 * math.pi * self._uniform(shape))


class Cauchy(Distribution):
    _names = ("loc", "scale")
    _moments: ClassVar = {"mode": 0, "entropy": math.log(4 * math.pi)}

    def __init__(
        self, loc: Any = None, scale: Any = None, seed: int | None = None, dtype: Any = float32, name: str = "Cauchy"
    ) -> None:
        super().__init__((loc, scale), seed, dtype, name)

    def _log_density(self, z: Tensor) -> Tensor:
        return -log1p(z * z) - math.log(math.pi)

    def _below(self, z: Tensor) -> Tensor:  # the first form keeps its digits far out in the tail
        return where(z < -1, atan(-1 / z), atan(z) + math.pi / 2) / math.pi

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        return tan((u - 0.5) * math.pi)


class Logistic(Distribution):
    _names = ("loc", "scale")
    _moments: ClassVar = {"mean": 0, "mode": 0, "variance": math.pi**2 / 3, "entropy": 2}

    def __init__(
        self, loc: Any = None, scale: Any = None, seed: int | None = None, dtype: Any = float32, name: str = "Logistic"
    ) -> None:
        super().__init__((loc, scale), seed, dtype, name)

    def _log_density(self, z: Tensor) -> Tensor:
        return -abs(z) - 2 * log1p(exp(-abs(z)))

    def _below(self, z: Tensor) -> Tensor:
        below: Tensor = z.sigmoid()
        return below

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        return log(u) - log1p(-u)


class Uniform(Distribution):
    _names = ("low", "high")
    _moments: ClassVar = {"mean": 0.5, "variance": 1 / 12, "entropy": 0}

    def __init__(
        self, low: Any = None, high: Any = None, seed: int | None = None, dtype: Any = float32, name: str = "Uniform"
    ) -> None:
        super().__init__((low, high), seed, dtype, name)

    def _placed(self, *parameters: Any) -> tuple[Tensor, Tensor]:
        return parameters[0], parameters[1] - parameters[0]

    def _log_density(self, z: Tensor) -> Tensor:
        return where((z < 0) | (z > 1), -math.inf, z * 0)

    def _below(self, z: Tensor) -> Tensor:
        return minimum(maximum(z, 0), 1)

    def _above(self, z: Tensor) -> Tensor:
        return self._below(1 - z)

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        return u

    def _rounded(self, draws: Tensor, *parameters: Tensor) -> Tensor:
        low, high = parameters
        return rounded_within(draws, low, float_below(high, self.dtype), self.dtype)


class Exponential(Distribution):
    _names = ("rate",)
    _moments: ClassVar = {"mean": 1, "mode": 0, "variance": 1, "entropy": 1}

    def __init__(
        self, rate: Any = None, seed: int | None = None, dtype: Any = float32, name: str = "Exponential"
    ) -> None:
        super().__init__((rate,), seed, dtype, name)

    def _placed(self, *parameters: Any) -> tuple[Tensor, Tensor]:
        return parameters[0] * 0, 1 / parameters[0]

    def _log_density(self, z: Tensor) -> Tensor:
        return where(z < 0, -math.inf, -z)

    def _below(self, z: Tensor) -> Tensor:
        return -expm1(-maximum(z, 0))

    def _above(self, z: Tensor) -> Tensor:
        return exp(-maximum(z, 0))

    def _from_uniform(self, u: Tensor, shape: Any) -> Tensor:
        return -log(u)

    def _rounded(self, draws: Tensor, *parameters: Tensor) -> Tensor:
        return rounded_positive(draws, self.dtype)
