"""New tensors, and random ones. A tensor serves on every device, so any that `device` names has it."""

from __future__ import annotations

from typing import Any

from sporec._core.checks import unsupported
from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import creation
from sporec._ops.methods.placement import require_device
from sporec._ops.operands import Operand, as_shape, as_tensor, dims, promoted, unpacked
from sporec._ops.random import distributions, sampling
from sporec._ops.random.streams import Generator, stream_for
from sporec.typeinfer.dtypes import as_dtype, float32, float64, int64


def ones(size: Any, *, dtype: Any = None) -> Tensor:
    """Ones, float32 unless said."""
    return creation.ones(size, dtype)


def empty(*size: Any, dtype: Any = None, device: str | None = None, pin_memory: bool = False) -> Tensor:
    """A tensor whose values are still to be written. They start as zeros."""
    unsupported(pin_memory=pin_memory)
    require_device(device)
    return creation.zeros(unpacked(size), dtype)


def empty_like(input: Tensor, *, dtype: Any = None, device: str | None = None, pin_memory: bool = False) -> Tensor:
    """`empty` in the input's shape and dtype."""
    return empty(dims(input), dtype=dtype or input.dtype, device=device, pin_memory=pin_memory)


def linspace(start: Operand, end: Operand, steps: int, *, dtype: Any = None) -> Tensor:
    """`steps` evenly spaced values from `start` to `end`, both included."""
    values = creation.linspace(as_tensor(start, float64), as_tensor(end, float64), steps)
    return as_tensor(values, as_dtype(dtype or float32))


def rand(*size: Any, generator: Generator | None = None, dtype: Any = None, device: str | None = None) -> Tensor:
    """Uniform values from 0 up to, and without, 1."""
    require_device(device)
    return distributions.rand(unpacked(size), dtype=dtype, seed=generator)


def randn(*size: Any, generator: Generator | None = None, dtype: Any = None, device: str | None = None) -> Tensor:
    """Values of the standard normal distribution."""
    require_device(device)
    return distributions.randn(unpacked(size), dtype=dtype, seed=generator)


def rand_like(input: Tensor, *, dtype: Any = None, device: str | None = None) -> Tensor:
    """`rand` in the input's shape and dtype."""
    return rand(dims(input), dtype=dtype or input.dtype, device=device)


def randn_like(input: Tensor, *, dtype: Any = None, device: str | None = None) -> Tensor:
    """`randn` in the input's shape and dtype."""
    return randn(dims(input), dtype=dtype or input.dtype, device=device)


def _ending_in(names: tuple[str, ...], *given: Any) -> list[Any]:
    """The lower bound, which is 0 unless given, and then the arguments in `names`."""
    present = [value for value in given if value is not None]
    if len(present) < len(names):
        raise TypeError(f"the draws need {' and '.join(names)}")
    return [0, *present][-len(given) :]


def randint(
    low: Any = None,
    high: Any = None,
    size: Any = None,
    *,
    generator: Generator | None = None,
    dtype: Any = None,
    device: str | None = None,
) -> Tensor:
    """Uniform whole numbers from `low` up to, and without, `high`. `(high, size)` starts at 0."""
    require_device(device)
    low, high, size = _ending_in(("high", "size"), low, high, size)
    return distributions.integers(low, high, as_shape(size), as_dtype(dtype or int64), stream_for(generator))


def randint_like(
    input: Tensor, low: int | None = None, high: int | None = None, *, dtype: Any = None, device: str | None = None
) -> Tensor:
    """`randint` in the input's shape and dtype."""
    low, high = _ending_in(("high",), low, high)
    return randint(low, high, dims(input), dtype=dtype or input.dtype, device=device)


def normal(mean: Operand = 0.0, std: Operand = 1.0, size: Any = None, generator: Generator | None = None) -> Tensor:
    """Normal values, whose parameters broadcast against each other and `size`."""
    dtype = promoted(mean, std, to_float=True)[0].dtype
    return as_tensor(distributions.normal(() if size is None else size, mean, std, generator), dtype)


def bernoulli(input: Tensor, *, generator: Generator | None = None) -> Tensor:
    """1 with the chance that the input holds, and else 0."""
    return distributions.bernoulli(input, input, generator)


def multinomial(
    input: Tensor, num_samples: int, replacement: bool = False, *, generator: Generator | None = None
) -> Tensor:
    """Positions on the last axis, each drawn in proportion to its weight."""
    return sampling.chosen(input, num_samples, replacement, stream_for(generator))


def randperm(n: int, *, generator: Generator | None = None, dtype: Any = int64) -> Tensor:
    """The numbers below `n` in random order."""
    return sampling.randperm(n, generator, dtype=dtype)
