"""`vjp` and `jvp` as cells, which take the vector as their last argument."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sporec._core.autodiff.api import jvp, vector_product
from sporec._core.tensors.trace import attribute, call, transparent
from sporec.nn.cell import Cell

__all__ = ["Jvp", "Vjp"]
__dir__ = __all__.copy


def _require_like(vector: Any, model: Any) -> Any:
    """Returns `model`."""
    got, wanted = (f"a tuple of {len(x)}" if isinstance(x, tuple | list) else "a tensor" for x in (vector, model))
    if got != wanted:
        raise TypeError(f"the last argument must be {wanted}, got {got}")
    return model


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
        fn, inputs, vector = self._parts(args)
        _require_like(vector, inputs[0] if len(inputs) == 1 else inputs)
        return jvp(fn, inputs, vector)


class Vjp(_Product):
    """Gives `fn`'s result, and the gradients of the inputs when the last argument is that of the result."""

    @transparent
    def construct(self, *args: Any) -> Any:
        fn, inputs, vector = self._parts(args)
        return vector_product(transparent(lambda *args: _require_like(vector, call(fn, *args))), inputs, vector)
