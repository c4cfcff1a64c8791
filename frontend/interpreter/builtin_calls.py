"""Python's built-ins, for arguments whose value is known only at run time."""

from __future__ import annotations

import builtins
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

from sporec._core.primitives import control, scalar
from sporec._core.tensors import number
from sporec._core.tensors.number import Number, from_dim
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import Trace, current
from sporec._ops.operands import as_dim
from sporec.errors import UnknownValueError
from sporec.frontend.host.values import Operands, known
from sporec.frontend.interpreter import control_flow
from sporec.frontend.interpreter.joins import Choice
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Dim


def _trace() -> Trace:
    trace = current()
    assert trace
    return trace


def truth(value: Any) -> bool | Number:
    result: bool | Number = number.convert(value.item() if isinstance(value, Tensor) else value, bool)
    return result


def negate(value: bool | Number) -> bool | Number:
    result: bool | Number = value == 0
    return result


def _is_shape(value: Any) -> bool:
    return isinstance(value, tuple | list) and all(map(number.kind_of, value))


def equals(a: Any, b: Any) -> Any:
    if _is_shape(a) and _is_shape(b) and type(a) is type(b) and len(a) == len(b):
        return reduce(operator.and_, (truth(x is y or x == y) for x, y in zip(a, b, strict=True)), True)
    return a == b


def differs(a: Any, b: Any) -> Any:
    return negate(equals(a, b)) if _is_shape(a) and _is_shape(b) else a != b


def identical(a: Any, b: Any) -> Any:
    a, b = known(a), known(b)
    if a is not b and (isinstance(a, Number) or isinstance(b, Number)) and number.kind_of(a) is number.kind_of(b):
        return a == b
    if a is not b and isinstance(a, Tensor) and isinstance(b, Tensor) and a._traced and b._traced:
        if a._traced.storage is not b._traced.storage and a._traced.storage.roots & b._traced.storage.roots:
            raise UnknownValueError("whether these are one tensor depends on a branch or loop at run time")
    return _trace().is_same(a, b)


def contains(container: Any, item: Any) -> Any:
    if isinstance(item, Number | Tensor) and isinstance(container, tuple | list | set | frozenset | range):
        if isinstance(item, Number) or all(map(number.kind_of, container)):
            return reduce(operator.or_, (truth(item == other) for other in container), False)
    # `in` would turn the answer into a bool, which a tensor gives only at run time.
    return container.__contains__(item) if isinstance(container, Tensor) else item in container


@dataclass(frozen=True)
class Indexed:
    """A sequence whose items can be found from a run-time index."""

    count: Dim
    item: Callable[[Any], Any]

    @staticmethod
    def of(iterable: Any) -> Indexed | None:
        if isinstance(iterable, range):
            return Indexed(len(iterable), lambda at: iterable.start + at * iterable.step)
        if isinstance(iterable, Tensor) and iterable.ndim:
            return Indexed(iterable._type.shape[0], iterable.__getitem__)
        return iterable if isinstance(iterable, Indexed) else None

    def after(self, skipped: int) -> Indexed:
        return Indexed(self.count - skipped, lambda at: self.item(at + skipped))

    def __len__(self) -> int:
        return operator.index(from_dim(self.count))

    def __iter__(self) -> Iterator[Any]:
        return map(self.item, range(len(self)))


def combine(function: Any, args: list[Any]) -> Any:
    """`enumerate`, `zip` or `reversed` of such sequences, for the head of a `for`. None for other arguments."""
    sequences = args[:1] if function is enumerate else args
    parts = [part for part in map(Indexed.of, sequences) if part is not None]
    if not parts or len(parts) < len(sequences) or parts[0].count == 0:
        return None
    if function is zip:
        return Indexed(reduce(sizes.minimum, (p.count for p in parts)), lambda at: tuple(p.item(at) for p in parts))
    (part,) = parts
    if function is reversed:
        return Indexed(part.count, lambda at: part.item(from_dim(part.count) - 1 - at))
    return Indexed(part.count, lambda at: (at + sum(args[1:]), part.item(at)))


def _range(*args: Any) -> Any:
    bounds: list[Any] = [from_dim(as_dim(arg)) for arg in args]
    if not any(isinstance(bound, Number) for bound in bounds):
        return range(*bounds)
    start, stop, step = [0, *bounds, 1] if len(bounds) == 1 else [*bounds, 1][:3]
    step = range(0, 0, step).step
    count = sizes.ceildiv(sizes.relu(as_dim(stop - start if step > 0 else start - stop)), abs(step))
    return Indexed(count, lambda at: start + at * step)


def _len(value: Any) -> Any:
    indexed = None if isinstance(value, range) else Indexed.of(value)
    return len(value) if indexed is None else from_dim(indexed.count)


def _converter(kind: type) -> Callable[..., Any]:
    def convert(*args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and isinstance(args[0], Tensor | Number):
            return number.convert(args[0].item() if isinstance(args[0], Tensor) else args[0], kind)
        return kind(*args, **kwargs)

    return convert


def _extreme(function: Callable[..., Any], beats: Callable[[Any, Any], Any], on_sizes: Any) -> Callable[..., Any]:
    def better(best: Any, item: Any) -> Any:
        if isinstance(best, Choice):
            return control_flow.each_option(_trace(), best, lambda option: better(option, item))
        if isinstance(best, Tensor) or isinstance(item, Tensor) or number.kind_of(best) is not number.kind_of(item):
            return control_flow.branch(_trace(), truth(beats(item, best)), lambda: item, lambda: best)
        dims = number.dims_of(best, item)
        return from_dim(on_sizes(*dims)) if dims else number.choose(beats(item, best), item, best)

    def extreme(*args: Any, **kwargs: Any) -> Any:
        items = list(args[0] if len(args) == 1 else args)
        if kwargs or not any(isinstance(item, Tensor | Number) for item in items):
            return function(items, **kwargs)
        return reduce(better, items)

    return extreme


def _rounding(function: Callable[[Any], Any], primitive: scalar.Elementwise) -> Callable[..., Any]:
    def rounded(x: Any, *rest: Any) -> Any:
        if rest or not isinstance(x, Number):
            return function(x, *rest)
        whole = number.from_value(_trace().apply(primitive, number.value_of(x)), float) if x.kind is float else x
        return number.convert(whole, int)

    return rounded


def _sqrt(x: Any) -> Any:
    if not isinstance(x, Number):
        return math.sqrt(x)
    return number.convert(x, float) ** 0.5


def _print(*args: Any, **options: Any) -> None:
    """Printing happens at every call, in Python."""
    trace = _trace()
    operands = Operands(trace, trace.host.guards, (args, options))
    if any(trace.is_born(item) and not trace.host.guards.is_outside(item) for item in operands.objects):
        args = tuple(str(item) if any(item is x for x in operands.objects) else item for item in args)  # as it is now
        operands = Operands(trace, trace.host.guards, (args, options))

    def print(*arrays: Any) -> None:
        values, settings = operands.real(arrays)
        builtins.print(*values, **settings)

    trace.add(control.host, operands.values, function=print)


def _type(value: Any) -> type:
    return value.kind if isinstance(value, Number) else type(known(value))


def _isinstance(value: Any, classes: Any) -> bool:
    return issubclass(value.kind, classes) if isinstance(value, Number) else isinstance(known(value), classes)


INTERCEPTS: dict[Any, Callable[..., Any]] = {
    range: _range,
    len: _len,
    print: _print,
    isinstance: _isinstance,
    type: _type,
    min: _extreme(min, operator.lt, sizes.minimum),
    max: _extreme(max, operator.gt, sizes.maximum),
    round: _rounding(round, scalar.rint),
    math.floor: _rounding(math.floor, scalar.floor),
    math.ceil: _rounding(math.ceil, scalar.ceil),
    math.sqrt: _sqrt,
    **{kind: _converter(kind) for kind in (bool, int, float)},
}
_OPERATORS = {truth: bool, equals: operator.eq, differs: operator.ne}


def python_of(function: Any) -> Any:
    """What an intercept stands for. Any other function stands for itself."""
    pairs = (*INTERCEPTS.items(), *((original, own) for own, original in _OPERATORS.items()))
    return next((original for original, own in pairs if own is function), function)
