"""Tensor types, and the rules on shapes. What a rule cannot prove becomes a requirement to check at run time."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from sporec.errors import ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.sizes import Dim, remembered

Shape: TypeAlias = "tuple[Dim, ...]"


class TensorType(NamedTuple):
    dtype: DType
    shape: Shape

    @property
    def size(self) -> Dim:
        return math.prod(self.shape)

    def __repr__(self) -> str:
        return f"{self.dtype.name}{list(self.shape)}"


@dataclass(frozen=True)
class ErrorTemplate:
    """An error that may be raised later. `template` has a `{}` for each fact; sizes in the facts are filled in then."""

    kind: type[Exception]
    template: str
    facts: tuple[Any, ...] = ()

    def message(self, value_of: Callable[[Dim], Dim] = lambda dim: dim) -> str:
        def known(fact: Any) -> Any:
            if isinstance(fact, TensorType):
                return TensorType(fact.dtype, tuple(map(value_of, fact.shape)))
            if isinstance(fact, tuple):
                return [known(part) for part in fact]
            return value_of(fact) if isinstance(fact, sizes.Expr) else fact

        return self.template.format(*map(known, self.facts))


class Requirements:
    """Takes the conditions that a rule needs. One that is false raises at once; an open one goes to `defer`."""

    def defer(self, violation: Dim, error_template: ErrorTemplate) -> None:
        raise AssertionError("symbolic sizes exist only while a graph is built")

    def zero(self, violation: Dim, template: str, *facts: Any, kind: type[Exception] = ShapeError) -> None:
        if violation != 0:
            error_template = ErrorTemplate(kind, template, facts)
            if sizes.nonzero(violation) == 1:
                raise kind(error_template.message())
            self.defer(violation, error_template)

    def equal(self, a: Dim, b: Dim, template: str, *facts: Any) -> Dim:
        """Require two sizes to be equal, and return the better known one."""
        self.zero(a - b, template, *facts)
        return b if isinstance(b, int) else a

    def at_least(self, a: Dim, b: Dim, template: str, *facts: Any, kind: type[Exception] = ShapeError) -> None:
        if isinstance(a, int) and isinstance(b, int) and a >= b:
            return
        self.zero(sizes.is_negative(a - b), template, *facts, kind=kind)

    def stretches(self, size: Dim, target: Dim, template: str, *facts: Any) -> None:
        """Require `size` to be 1 or `target`."""
        if size != target and size != 1:
            self.zero(sizes.nonzero(size - 1) * sizes.nonzero(size - target), template, *facts)


def broadcast_shapes(require: Requirements, what: str, types: Sequence[TensorType]) -> Shape:
    shapes = [shape for _, shape in types if shape]
    if not shapes or shapes.count(shapes[0]) == len(shapes):
        return shapes[0] if shapes else ()
    template = f"{what} cannot broadcast " + " with ".join("{}" for _ in types)
    result = []
    for axis in range(-max(map(len, shapes)), 0):
        column = [shape[axis] for shape in shapes if len(shape) >= -axis]
        result.append(sizes.broadcast(*column))
        for size in column:
            require.stretches(size, result[-1], template, *types)
    return tuple(result)


def normalize_axis(axis: Any, rank: int) -> int:
    """`axis` counted from the front. A scalar accepts 0 and -1, as in MindSpore."""
    bound = max(rank, 1)
    if not -bound <= operator.index(axis) < bound:
        raise ShapeError(f"axis {axis} is out of range for a tensor of {rank} dimensions")
    return operator.index(axis) % bound


def normalize_axes(axes: Any, rank: int) -> tuple[int, ...]:
    """One axis or several, each counted from the front, in the order given."""
    result = tuple(normalize_axis(axis, rank) for axis in (axes if isinstance(axes, tuple | list) else [axes]))
    if len(set(result)) < len(result):
        raise ShapeError(f"the axes {axes} name an axis twice")
    return result if rank else ()


@remembered
def dense_strides(shape: Shape) -> Shape:
    """The strides, in elements, of a tensor that is stored row by row."""
    return tuple(sizes.product(shape[axis + 1 :]) for axis in range(len(shape)))


def ravel(index: Sequence[Dim], shape: Shape) -> Dim:
    return _ravel(tuple(index), shape)


@remembered
def _ravel(index: tuple[Dim, ...], shape: Shape) -> Dim:
    steps = (i * stride for i, stride in zip(index, dense_strides(shape), strict=True))
    return sizes.from_terms([term for step in steps for term in sizes.terms_of(step)])


@remembered
def unravel(flat: Dim, shape: Shape) -> tuple[Dim, ...]:
    index: list[Dim] = []
    for axis in reversed(range(len(shape))):
        outermost = all(size == 1 for size in shape[:axis])
        above = 0 if outermost else sizes.floordiv(flat, shape[axis])
        index.append(0 if shape[axis] == 1 else flat - above * shape[axis])
        flat = flat if shape[axis] == 1 else above
    return tuple(reversed(index))
