"""Branches and loops that are decided at run time.

Each runs its Python once in a region of its own, notes what that changed, and undoes it. The changes are then joined.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

from sporec._core.ir.graph import Node, Value
from sporec._core.primitives import control
from sporec._core.tensors import number
from sporec._core.tensors.number import Number
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import Region, Trace
from sporec.errors import CompileError, LimitError, UnknownValueError
from sporec.frontend.guards import same
from sporec.frontend.interpreter.joins import IRRELEVANT, UNBOUND, Choice, Join, note_shared
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import ErrorTemplate
from sporec.typeinfer.sizes import Dim

MOST_ROUNDS = 6  # of tracing a loop's body, for the types of its variables to settle


class Variables(dict[str, Any]):
    """The variables of a function. Only these may be unbound on some paths, or hold a Choice."""


class Raised(Exception):
    """The program raises `error` here. Under a run-time condition that is a check, and not a failure to compile."""

    def __init__(self, error: BaseException | None) -> None:
        self.error = error  # None if the graph already raises on every path
        if error is not None and vars(error).get("origin"):  # it is being raised again
            self.origin = vars(error)["origin"]


def throw(error: BaseException) -> NoReturn:
    raise Raised(error)


@dataclass(frozen=True, eq=False)
class _Place:
    container: Any
    key: Any

    def __hash__(self) -> int:
        return hash((id(self.container), self.key))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Place) and self.container is other.container and self.key == other.key

    def get(self, container: Any = None) -> Any:
        container = self.container if container is None else container
        return container.get(self.key, UNBOUND) if isinstance(container, Variables) else container[self.key]

    def set(self, trace: Trace, value: Any) -> None:
        if isinstance(value, Choice) and not isinstance(self.container, Variables):
            raise CompileError("an item of a list or dict changes its type or shape, depending on a tensor")
        trace.touch(self.container)
        self.container[self.key] = value


def _overwrite(container: Any, content: Any) -> None:
    container.clear()
    (container.update if isinstance(container, dict | set) else container.extend)(content)


@dataclass
class _Path:
    region: Region
    raises: bool = False
    final: dict[int, Any] = field(default_factory=dict)  # each changed container's content at the end

    def get(self, place: _Place) -> Any:
        return IRRELEVANT if self.raises else place.get(self.final.get(id(place.container)))

    def changes(self) -> Iterator[_Place]:
        for container, before in () if self.raises else self.region.saved.values():
            after = self.final[id(container)]
            is_mapping = isinstance(after, dict)
            reshaped = list(before) != list(after) if is_mapping else len(before) != len(after)
            if (reshaped and not isinstance(after, Variables)) or (isinstance(after, set) and before != after):
                raise CompileError(f"a {type(after).__name__} cannot grow or shrink in a branch or loop on a tensor")
            for key in {**before, **after} if is_mapping else () if isinstance(after, set) else range(len(after)):
                place = _Place(container, key)
                if not same(place.get(before), place.get(after)):
                    yield place

    @contextmanager
    def entered(self, trace: Trace) -> Iterator[None]:
        """Trace into this path, with Python's state as the path has left it so far."""
        trace.region = self.region
        for container, _ in self.region.saved.values():
            _overwrite(container, self.final[id(container)])
        try:
            yield
        except Raised as raised:
            self.raises = True
            if raised.error:
                text = str(raised.error).replace("{", "{{").replace("}", "}}")
                trace.origin = getattr(raised, "origin", trace.origin)
                trace.defer(1, ErrorTemplate(type(raised.error), text))  # type: ignore[arg-type]
        except Exception as error:  # the user's code can raise any
            vars(error)["is_conditional"] = True  # eager mode may never come here, so no `try` may act on it
            raise
        finally:
            assert self.region.parent
            trace.region = self.region.parent
            for container, before in self.region.saved.values():
                self.final[id(container)] = copy.copy(container)
                _overwrite(container, before)


def branch(trace: Trace, condition: bool | Number, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    """`if_true() if condition else if_false()`."""
    if not isinstance(condition, Number):
        return if_true() if condition else if_false()
    origin, test, outer = trace.origin, number.value_of(condition, bool), trace.region
    result = _Place(trace.born(Variables()), "result")
    paths = [_Path(Region(outer)), _Path(Region(outer))]
    for path, run in zip(paths, (if_true, if_false), strict=True):
        with path.entered(trace):
            result.set(trace, run())
    trace.origin = origin
    _resize_alike(paths)
    joins = {place: Join(trace, outer, [path.region for path in paths]) for path in paths for place in path.changes()}
    for place, join in joins.items():
        for path in paths:
            join.add(path.get(place))
    for path in paths:
        ends = [path.get(place) for place in joins]
        note_shared(list(joins.values()), ends)
        with path.entered(trace):
            path.region.graph.results = _values(list(joins.values()), ends)
    node = trace.add(control.cond, [test], [kind for join in joins.values() for kind in join.type.types()])
    node.regions = tuple(path.region.graph for path in paths)
    if all(path.raises for path in paths):
        raise Raised(None)
    outputs = iter(node.outputs)
    for place, join in joins.items():
        place.set(trace, join.build(outputs))
    return result.get()


def _resize_alike(paths: list[_Path]) -> None:
    """Where every arm leaves a list with one length, or a dict with the same keys, it gets those before the join."""

    def layout(container: Any) -> Any:
        return list(container) if isinstance(container, dict) else len(container)

    going_on = [path for path in paths if not path.raises]
    for key, (container, before) in list(going_on[0].region.saved.items()) if going_on else ():
        first, *others = (layout(path.final.get(key, container)) for path in going_on)
        if type(container) in (list, dict) and first != layout(before) and all(other == first for other in others):
            blank = dict.fromkeys(first, UNBOUND) if isinstance(container, dict) else [UNBOUND] * first
            _overwrite(container, blank)
            for path in (path for path in paths if key in path.region.saved):
                path.region.saved[key] = container, blank


def _values(joins: list[Join], candidates: list[Any]) -> list[Value]:
    return [value for join, candidate in zip(joins, candidates, strict=True) for value in join.values(candidate)]


def each_option(trace: Trace, value: Any, use: Callable[[Any], Any], start: int = 0) -> Any:
    """`use(value)`, traced once for each option if the value is a Choice."""
    if not isinstance(value, Choice):
        return use(value)
    if start == len(value.options) - 1:
        return use(value.options[start])
    return branch(
        trace, value.tag == start, lambda: use(value.options[start]), lambda: each_option(trace, value, use, start + 1)
    )


def each_combination(trace: Trace, use: Callable[..., Any], *values: Any) -> Any:
    """`use(*values)`, traced once for each combination of the options of those that are a Choice."""
    at = next((at for at, value in enumerate(values) if isinstance(value, Choice)), None)
    if at is None:
        return use(*values)
    before, after = values[:at], values[at + 1 :]
    return each_option(trace, values[at], lambda one: each_combination(trace, use, *before, one, *after))


def loop(
    trace: Trace, start: bool | Number, count: Dim | None, body: Callable[[Any], bool | Number], optional: bool = False
) -> None:
    """Run `body(index)` at most `count` times, and while it returns true.

    An `optional` loop could be unrolled instead, and raises CompileError where that would be better.
    """
    origin, outer = trace.origin, trace.region
    joins: dict[_Place, Join] = {}
    rounds: list[Region] = []
    go_on: bool | Number
    for _ in range(MOST_ROUNDS):
        path, go_on = _Path(Region(outer)), False
        rounds.append(path.region)
        with path.entered(trace):
            index = trace.symbol("i", count)
            for place, join in joins.items():
                place.set(trace, join.build(trace.parameter(kind, path.region) for kind in join.type.types()))
            go_on = body(number.from_dim(index.dim))
        trace.origin = origin
        new = [place for place in path.changes() if place not in joins]
        for place in new:
            joins[place] = Join(trace, outer, rounds)
            joins[place].add(place.get())
        is_newly_shared = note_shared(list(joins.values()), [path.get(place) for place in joins])
        if not any([join.add(path.get(place)) for place, join in joins.items()] + [is_newly_shared]) and not new:
            break
    else:
        worst = max(joins, key=lambda place: len(joins[place].type.variants))
        seen = [leaf._type for leaf in joins[worst].type.carried if isinstance(leaf, Tensor)][:2]
        raise CompileError(f"{worst.key!r} changes its type or shape on every round of this loop: {seen}")

    if count is None and start is True and go_on is True and not any(map(_may_end_loop, path.region.graph.walk())):
        raise LimitError("this loop or recursion never ends")
    ends = [path.get(place) for place in joins]
    last = [Join(trace, outer, rounds) for _ in joins]
    for join, end in zip(last, ends, strict=True):
        join.add(end)
    _refuse_hidden_aliases(trace, path, list(joins.values()), last)
    if optional:
        _refuse_if_better_unrolled(path, joins)
    with path.entered(trace):
        path.region.graph.results = [number.value_of(go_on, bool), *_values(list(joins.values()), ends)]
    inputs = [number.value_of(start, bool), *_values(list(joins.values()), [place.get() for place in joins])]
    node = trace.add(control.loop, inputs, [value.type for value in inputs[1:]], index=index, count=count)
    node.regions = (path.region.graph,)
    runs = start is True and (count is None or sizes.is_nonnegative(count - 1))
    if runs and path.raises:
        raise Raised(None)
    outputs = iter(node.outputs)
    for (place, join), only in zip(joins.items(), last, strict=True):
        place.set(trace, join.build(outputs, only if runs else None))


def _may_end_loop(node: Node) -> bool:
    error_template = node.attrs.get("error_template")
    return node.primitive.has_effect and not (error_template and error_template.kind in (OverflowError, RecursionError))


def _refuse_hidden_aliases(trace: Trace, path: _Path, joins: list[Join], last: list[Join]) -> None:
    """A write to a carried tensor is safe only if each round hands on tensors that nothing else refers to."""
    for join, end in zip(joins, last, strict=True):
        if any(storage.was_written for storage in join.built):
            every = [storage for other in last for storage in other.storages]
            if any(every.count(own) > 1 or not trace.is_born_in(own.state, path.region) for own in end.storages):
                raise UnknownValueError("this loop writes to a tensor that has other names on some rounds; copy it")


def _refuse_if_better_unrolled(path: _Path, joins: dict[_Place, Join]) -> None:
    passes_tensors = any(isinstance(leaf, Tensor | Value) for join in joins.values() for leaf in join.type.carried)
    if not passes_tensors and not any(node.primitive is control.host for node in path.region.graph.walk()):
        raise CompileError("the loop is plain Python")
    if any(join.changes_type for join in joins.values()):
        raise CompileError("a variable changes its type")
