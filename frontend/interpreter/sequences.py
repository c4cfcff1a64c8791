"""Python's sequences, where a tensor picks an item or decides how far to read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from sporec._core.tensors import number
from sporec._core.tensors.number import Number
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import Trace
from sporec.errors import CompileError
from sporec.frontend.interpreter import control_flow
from sporec.frontend.interpreter.base import BaseInterpreter
from sporec.frontend.interpreter.builtin_calls import negate, truth
from sporec.typeinfer.shapes import ErrorTemplate

MOST_OPTIONS = 1000


def pick(trace: Trace, items: list[Any], key: Tensor | Number) -> Any:
    """`items[key]`, as a tree of branches."""
    index = key.item() if isinstance(key, Tensor) else key
    if number.kind_of(index) is float:
        raise TypeError("the index of a list or tuple must be an integer, got a float")
    if not isinstance(index, Number) or not items:
        return items[index if items else 0]
    if len(items) > MOST_OPTIONS:
        raise CompileError(f"a tensor can pick from at most {MOST_OPTIONS:,} items; index a tensor instead")
    error_template = ErrorTemplate(IndexError, f"this index is out of range for {len(items)} items")
    trace.check(number.value_of((index >= -len(items)) & (index < len(items))), error_template)
    position = index % len(items)

    def between(start: int, stop: int) -> Any:
        middle = (start + stop) // 2
        if middle == start:
            return items[start]
        return control_flow.branch(
            trace, position < middle, lambda: between(start, middle), lambda: between(middle, stop)
        )

    return between(0, len(items))


def _search(interpreter: BaseInterpreter, iterable: Any, ends: Callable[[Any], Any]) -> Any:
    """Whether some item ends the search. Those after it are not computed, as in Python."""
    items = interpreter.iterate(iterable)

    def rest() -> Any:
        for item in items:
            found = ends(interpreter.natively(truth, item))
            if isinstance(found, Number):
                interpreter.spend(iterable)
                return control_flow.branch(interpreter.trace, found, lambda: True, rest)
            if found:
                return True
        return False

    if isinstance(iterable, Iterator):
        return rest()
    found: Any = False
    for item in items:
        if (one := ends(interpreter.natively(truth, item))) is True:
            return True
        found |= one
    return found


def _any(interpreter: BaseInterpreter, iterable: Any, /) -> Any:
    if isinstance(iterable, Tensor) and iterable.ndim == 1:
        return truth((iterable != 0).any())
    return _search(interpreter, iterable, lambda holds: holds)


def _all(interpreter: BaseInterpreter, iterable: Any, /) -> Any:
    if isinstance(iterable, Tensor) and iterable.ndim == 1:
        return truth((iterable != 0).all())
    return negate(_search(interpreter, iterable, negate))


SEARCHES: dict[Any, Callable[..., Any]] = {any: _any, all: _all}
