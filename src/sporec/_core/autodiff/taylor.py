"""Higher derivatives along a curve, by nested `jvp`. The work grows exponentially with the order."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sporec._core.autodiff.api import Tangent, Transformed
from sporec._core.tensors.custom_vjp import tensors_in
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, transparent
from sporec._ops.array.shaping import stack
from sporec._ops.operands import as_float, as_tensor, common_dtype
from sporec.errors import ShapeError


def _tensors(given: Any, name: str) -> list[Tensor]:
    items = given if isinstance(given, tuple | list) else [given]
    if not items or not all(isinstance(x, Tensor) for x in items):
        raise TypeError(f"{name} must be a Tensor, or a tuple of them")
    return list(map(as_float, items))


def _derivatives(curve: Callable[[Tensor], list[Tensor]], order: int, time: Tensor) -> list[list[Tensor]]:
    """The curve's value at `time`, and its derivatives up to `order`."""
    if order == 0:
        return [curve(time)]
    lower = transparent(lambda time: _derivatives(curve, order - 1, time))
    values, slopes = Tangent(has_aux=False)(lower, None, (time, as_tensor(1, time.dtype)), {})
    return [*values, slopes[-1]]


@dataclass(frozen=True)
class Taylor:
    order: int | None = None  # without one, a series follows the primals

    def __call__(self, function: Any, weights: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        primals = _tensors(args[0], "primals")
        series: list[Any] = [[1]] * len(primals) if self.order else _tensors(args[1], "series")
        if len(series) != len(primals) or len(set(map(len, series))) != 1 or not len(series[0]):
            raise ShapeError("each primal needs a series, and all series need the same length, of 1 or more")

        def curve(time: Tensor) -> list[Tensor]:
            def position(start: Tensor, terms: Any) -> Tensor:
                offset = as_tensor(0, start.dtype)
                for at in reversed(range(len(terms))):
                    offset = (offset + terms[at]) * as_tensor(time, start.dtype) / (at + 1)
                return start + offset

            return tensors_in(call(function, *map(position, primals, series)))

        values, *slopes = _derivatives(curve, self.order or len(series[0]), as_tensor(0, common_dtype(*primals)))
        results = slopes[-1] if self.order else list(map(stack, zip(*slopes, strict=True)))
        return (values[0], results[0]) if len(values) == 1 else (values, results)


@transparent
def jet(fn: Callable[..., Any], primals: Any, series: Any) -> Any:
    """`fn(*primals)` and its derivatives, stacked, as the inputs move with the derivatives in the rows of `series`."""
    return Transformed(fn, Taylor())(primals, series)


@transparent
def derivative(fn: Callable[..., Any], primals: Any, order: int) -> Any:
    """`fn(*primals)` and its derivative of this order, as all inputs grow at a rate of 1."""
    if type(order) is not int:
        raise TypeError(f"the order must be an int, got {type(order).__name__}")
    if order < 1:
        raise ValueError(f"the order must be 1 or more, got {order}")
    return Transformed(fn, Taylor(order))(primals)
