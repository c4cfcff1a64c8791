"""`vjp` and `jvp` as cells, which take the vector as their last argument."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec.autodiff.api import jvp, vector_product
from sporec.nn.cell import Cell
from sporec.tensors.trace import attribute, transparent


class _Product(Cell):
    def __init__(self, fn: Callable[..., Any]) -> None:
        super().__init__(auto_prefix=False)
        if not callable(fn):
            raise TypeError(f"expected a function or a Cell, got {type(fn).__name__}")
        self.fn = fn

    def _parts(self, args: tuple[Any, ...]) -> tuple[Callable[..., Any], tuple[Any, ...], Any]:
        if len(args) < 2:
            raise TypeError(f"{type(self).__name__} takes the inputs and then the vector, got {len(args)} arguments")
        return attribute(self, "fn"), args[:-1], args[-1]


class Jvp(_Product):
    """Gives `fn`'s result, and how that changes as the inputs move along the last argument."""

    @transparent
    def construct(self, *args: Any) -> Any:
        return jvp(*self._parts(args))


class Vjp(_Product):
    """Gives `fn`'s result, and the gradients of the inputs when the last argument is that of the result."""

    @transparent
    def construct(self, *args: Any) -> Any:
        return vector_product(*self._parts(args))
