"""Sizes and numbers of a call that are left open, so that the compiled code serves other calls too.

Unlike a size that the user declares as None, an open one has a value in the call at hand. Each question about it is
answered from that value, and the answer becomes a guard. Python therefore takes the path that it would take anyway.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from sporec._core.primitives import arrays, views
from sporec._core.tensors.trace import Trace
from sporec.runtime.memory import capacity
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Atom, Dim

Path = tuple[Any, ...]  # an argument's position or keyword, and then the indices and keys within it


class Place(NamedTuple):
    """A number among the arguments, or an axis of a tensor among them."""

    path: Path
    axis: int | None = None


DynamicPlaces = Mapping[Place, Hashable]  # sizes with equal labels share a symbol


class MutableInt(int):
    """What `mutable` makes of an int."""


class MutableFloat(float):
    """What `mutable` makes of a float."""


# The types that can be left open, and the type as which compiled code knows each.
OPEN_KINDS: dict[type, type] = {int: int, MutableInt: int, float: float, MutableFloat: float, np.float64: np.float64}


def unmarked(value: Any) -> Any:
    return OPEN_KINDS[type(value)](value) if isinstance(value, MutableInt | MutableFloat) else value


class DynamicTrace(Trace):
    def __init__(self) -> None:
        super().__init__()
        self.present: dict[Atom, int] = {}  # each open symbol's value in this call
        self.assumed: dict[Dim, None] = {}  # all are zero in each call that the graph is valid for

    def _now(self, dim: Dim) -> int | None:
        value = sizes.substitute(dim, self.present)
        return value if isinstance(value, int) and not isinstance(dim, int) else None

    def settled(self, truth: Dim) -> Dim:
        if (now := self._now(truth)) is None or not sizes.symbols_in(truth) <= self.present.keys():
            return truth
        self.assumed[truth - now] = None
        return now

    def defer(self, violation: Dim, error_template: ErrorTemplate) -> None:
        if isinstance(violation, int) or not violation.symbols <= self.present.keys():
            super().defer(violation, error_template)
        elif self._now(violation) == 0:
            self.assumed[violation] = None
        else:
            self.settled(sizes.nonzero(violation))
            raise error_template.kind(error_template.message(lambda dim: sizes.substitute(dim, self.present)))

    def assumptions(self) -> list[Dim]:
        """All that was assumed; and that the graph's tensors fit in memory, and its ints in 64 bits."""
        nodes = [node for node in self.root.graph.walk() if not isinstance(node.primitive, views.View)]
        room = {value.type.size * value.type.dtype.itemsize for node in nodes for value in node.outputs}
        numbers = {_magnitude(node.attrs["size"]) for node in nodes if node.primitive is arrays.size_value}
        for dims, limit in ((room, capacity()), (numbers, 1 << 62)):
            ceiling = _ceiling(dim for dim in dims if sizes.symbols_in(dim) <= self.present.keys())
            if self.settled(sizes.is_negative(limit - ceiling)):
                raise OverflowError("these sizes or ints are too large to be run-time values")
        return list(self.assumed)


def _ceiling(dims: Iterable[Dim]) -> Dim:
    """One polynomial that is at least each of `dims`, so that a call makes one test however large the graph is."""
    factors: dict[sizes.Monomial, int] = {}
    for monomial, factor in (term for dim in dims for term in sizes.terms_of(dim)):
        factors[monomial] = max(factors.get(monomial, 0), abs(factor))
    parts = (sizes.product(map(_absolute, monomial)) * factor for monomial, factor in factors.items())
    return sum(parts)


def _absolute(atom: Atom) -> Dim:
    return 2 * sizes.relu(atom.dim) - atom.dim


def _magnitude(dim: Dim) -> Dim:
    """A polynomial over the symbols alone, whose `_ceiling` no step in computing `dim` exceeds."""

    def bound(atom: Atom) -> Dim:
        return sum(map(_magnitude, atom.args)) if atom.args else atom.dim

    return sum(sizes.product(map(bound, monomial)) * abs(factor) for monomial, factor in sizes.terms_of(dim))
