"""Which sizes and numbers of a function's arguments change between calls, and so become run-time values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sporec._core.primitives import control
from sporec._core.tensors.tensor import Tensor
from sporec.frontend import Traced, boundary
from sporec.frontend.dynamic_shapes import OPEN_KINDS, DynamicPlaces, MutableFloat, MutableInt, Path, Place
from sporec.typeinfer import sizes

STEADY_AFTER_CALLS = 100  # on code with open sizes; then that shape gets code of its own
MOST_STEADY_SHAPES = 8
MOST_COUNTED_SHAPES = 1024


def _leaves(value: Any, path: Path, declared: Any) -> Iterator[tuple[Path, Any]]:
    if boundary.is_structure(value):
        for key, item, inner in boundary.parts_of(value, declared):
            yield from _leaves(item, (*path, key), inner)
    elif not isinstance(declared, Tensor):
        yield path, value


@dataclass
class Call:
    """A call's sizes and numbers, apart from the rest of its form."""

    form: Hashable
    values: dict[Place, Any]

    @staticmethod
    def of(args: tuple[Any, ...], kwargs: dict[str, Any], signature: Sequence[Any] | None) -> Call:
        declared, form, values = dict[Any, Any](enumerate(signature or ())), list[Hashable](), dict[Place, Any]()
        for name, argument in [*enumerate(args), *kwargs.items()]:
            for path, leaf in _leaves(argument, (name,), declared.get(name)):
                if isinstance(leaf, Tensor):
                    form.append((path, leaf.dtype, leaf.ndim))
                    values.update((Place(path, axis), size) for axis, size in enumerate(leaf.shape))
                elif kind := OPEN_KINDS.get(type(leaf)):
                    form.append((path, kind))
                    values[Place(path)] = leaf
        return Call(tuple(form), values)

    @property
    def sizes(self) -> dict[Place, int]:
        return {place: size for place, size in self.values.items() if place.axis is not None}


@dataclass
class History:
    """What the calls of one form have shown."""

    first: dict[Place, Any]
    changed: set[Place] = field(default_factory=set)
    needed: set[Place] = field(default_factory=set)  # as Python values
    steady: list[dict[Place, int]] = field(default_factory=list)

    def dynamic_places(self, call: Call) -> DynamicPlaces:
        for place, value in call.values.items():
            if isinstance(value, MutableInt | MutableFloat) or value != self.first[place]:
                self.changed.add(place)
        wanted = self.changed - self.needed - (call.sizes.keys() if call.sizes in self.steady else set())
        # Sizes that change in step are one size, such as the batch of the data and that of the labels.
        return {
            place: place if place.axis is None else (self.first[place], value)
            for place, value in call.values.items()
            if place in wanted
        }

    def widest(self, call: Call, attempt: Callable[[DynamicPlaces], Traced | None]) -> Traced | None:
        """The trace with as many dynamic_places as the function allows, or None if that is none."""
        wanted = self.dynamic_places(call)
        if not wanted or (best := attempt(wanted)):
            return best if wanted else None
        kept: DynamicPlaces = {}
        for label in dict.fromkeys(wanted.values()):
            group = {place: label for place in wanted if wanted[place] == label}
            more = {**kept, **group}
            if len(more) < len(wanted) and (traced := attempt(more)):
                kept, best = more, traced
            else:  # 0 and 1 are often special, as for `squeeze`, and say little about other values
                self.needed.update(place for place in group if call.values[place] not in (0, 1))
        return best

    def counter(self, call: Call, traced: Traced) -> Callable[..., bool]:
        """A function of the open sizes of each call, which says when a shape has earned code of its own."""
        counts, fixed, symbols = Counter[tuple[int, ...]](), call.sizes, traced.arguments.open_sizes

        def is_steady(*values: int) -> bool:
            if len(self.steady) >= MOST_STEADY_SHAPES:
                return False
            if len(counts) > MOST_COUNTED_SHAPES:
                counts.clear()
            counts[values] += 1
            if counts[values] <= STEADY_AFTER_CALLS:
                return False
            del counts[values]
            if (shape := fixed | dict(zip(symbols, values, strict=True))) not in self.steady:
                self.steady.append(shape)
            return True

        return is_steady


def may_fail_harmlessly(traced: Traced) -> bool:
    """Whether it has open numbers and checks on values, and no effect that a second try would repeat."""
    has_numbers = any(place.axis is None for place in traced.arguments.dynamic_places)
    has_checks = any(node.primitive is control.check for node in traced.graph.walk())
    return has_numbers and has_checks and not traced.host_steps and not traced.results.written_back


def agrees(opened: Traced, fixed: Traced) -> bool:
    """Whether opening has left the call's meaning alone, and moved no work to Python.

    Code that the front end does not follow can tell a run-time number from Python's, and then takes another path.
    """

    def lines(traced: Traced) -> set[Hashable]:
        origins = (node.origin for node in traced.graph.walk() if node.inputs)
        return {(origin.file, origin.line) for origin in origins if origin}

    def covers(ours: Any, theirs: Any) -> bool:
        match ours, theirs:
            case _, boundary.Chosen(_, options):
                return all(covers(ours, option) for option in options)
            case boundary.Chosen(_, options), _:
                return any(covers(option, theirs) for option in options)
            case boundary.Structure(model, items), boundary.Structure(other_model, others):
                same_keys = list(model) == list(other_model) if isinstance(model, dict) else len(items) == len(others)
                return type(model) is type(other_model) and same_keys and all(map(covers, items, others))
            case boundary.Viewed(base), boundary.Viewed(other_base):
                return covers(base, other_base)
            case boundary.AsNumber(at), boundary.Constant(value):
                return type(opened.graph.results[at].type.dtype.numpy.type().item()) is type(value)
            case (boundary.Output(a), boundary.Output(b)) | (boundary.AsNumber(a), boundary.AsNumber(b)):
                (dtype, shape), other = opened.graph.results[a].type, fixed.graph.results[b].type
                known = [sizes.substitute(size, opened.arguments.present) for size in shape]
                equal = (x == y or not sizes.is_static(x, y) for x, y in zip(known, other.shape, strict=True))
                return dtype is other.dtype and len(shape) == len(other.shape) and all(equal)
        return type(ours) is type(theirs)

    return (
        not opened.guards.sees_types
        and len(opened.host_steps) <= len(fixed.host_steps)
        and lines(fixed) <= lines(opened)
        and covers(opened.results.recipe, fixed.results.recipe)
    )
