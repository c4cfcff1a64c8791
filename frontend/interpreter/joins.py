"""What a variable holds where paths of the program meet: after a branch, and at the top of a loop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sporec._core.ir.graph import Value
from sporec._core.primitives import control
from sporec._core.tensors import number
from sporec._core.tensors.aliasing import STALE, TracedStorage, TracedView
from sporec._core.tensors.number import Number
from sporec._core.tensors.tensor import Tensor, from_view, like, value_of, view_of
from sporec._core.tensors.trace import Region, Trace
from sporec.frontend.guards import PLAIN, is_users, same
from sporec.typeinfer.dtypes import EXACT_FOR, int64
from sporec.typeinfer.shapes import TensorType

UNBOUND: Any = type("Unbound", (), {})()
IRRELEVANT: Any = type("Irrelevant", (), {})()  # on this path nothing will read the variable


@dataclass(eq=False)
class Choice:
    """One of several values that have no common type. `tag` says which, at run time."""

    tag: Number
    options: list[Any]


def rebuilt(model: Any, items: list[Any]) -> Any:
    """A tuple, list or dict like `model`, holding `items`."""
    if isinstance(model, dict):
        return type(model)(zip(model, items, strict=True))
    return model._make(items) if hasattr(model, "_make") else type(model)(items)


def items_of(container: Any) -> list[Any]:
    return list(container.values() if isinstance(container, dict) else container)


def _is_record(value: Any) -> bool:
    """Whether this is an object of the user's that consists of its attributes alone."""
    classes = type(value).__mro__[:-1]
    return bool(classes) and all(is_users(cls) and not {"__slots__", "__new__"} & vars(cls).keys() for cls in classes)


@dataclass
class _Variant:
    """The candidates of one structure and type. A leaf that differs among them is passed through the graph."""

    example: Any
    leaves: list[Any]
    varies: list[bool]
    sources: list[list[TracedStorage]]
    containers: set[int] = field(default_factory=set)


class Join:
    def __init__(self, trace: Trace, outer: Region, paths: list[Region]) -> None:
        self.trace, self.outer, self.paths = trace, outer, paths
        self.variants: dict[Hashable, _Variant] = {}
        self.is_stale = False
        self.is_split = False  # whether a container that it builds may have another name
        self.built: list[TracedStorage] = []

    def _flatten(self, value: Any, leaves: list[Any], containers: set[int]) -> Any:
        """The structure and types of `value`. A list from before the paths parted keeps its identity."""
        made_inside = type(value) in (list, dict) and self.trace.is_born(value) and not self._is_older(value)
        if made_inside or isinstance(value, tuple):
            containers.add(id(value))
            keys = tuple(value) if isinstance(value, dict) else None
            return type(value), keys, tuple(self._flatten(item, leaves, containers) for item in items_of(value))
        if _is_record(value) and self.trace.is_born(value) and not self._is_older(value):
            containers.add(id(value))
            return (
                type(value),
                tuple(vars(value)),
                tuple(self._flatten(x, leaves, containers) for x in vars(value).values()),
            )
        leaves.append(value)
        if isinstance(value, Tensor):
            return type(value), value._type
        if isinstance(value, Value):
            return Value
        if isinstance(value, Number) or type(value) in (bool, float) or (type(value) is int and abs(value) < 1 << 63):
            return number.kind_of(value)
        return (type(value), repr(value)) if isinstance(value, PLAIN) else id(value)

    def _is_older(self, thing: Any) -> bool:
        return self.trace.is_older_than(thing, self.paths)

    def _lives_outside(self, leaf: Any) -> bool:
        if isinstance(leaf, Tensor) and leaf._traced:
            attrs = tuple(value for step in leaf._traced.steps() for value in step.attrs.values())
            return self._is_older(leaf._traced.storage.state) and self.trace.sees(attrs, self.outer)
        return self.trace.sees(leaf.source if isinstance(leaf, Number) else leaf, self.outer)

    def add(self, value: Any) -> bool:
        """Take one more candidate. Returns whether that made the join more general."""
        if isinstance(value, Choice):
            return any([self.add(option) for option in value.options])  # noqa: C419  (every option must be added)
        if value is IRRELEVANT or self.is_stale:
            return False
        if value is STALE:
            self.is_stale, self.variants = True, {}
            return True
        leaves: list[Any] = []
        signature = self._flatten(value, leaves, containers := set[int]())
        grew = signature not in self.variants
        fresh = _Variant(value, leaves, [False] * len(leaves), [[] for _ in leaves], containers)
        variant = self.variants.setdefault(signature, fresh)
        for at, leaf in enumerate(leaves):
            if not variant.varies[at] and not (same(leaf, variant.leaves[at]) and self._lives_outside(leaf)):
                variant.varies[at] = grew = True
            if isinstance(leaf, Tensor) and (leaf._traced or leaf._array is not None):
                variant.sources[at].append(view_of(self.trace, leaf).storage)
        return grew

    def mutables(self, value: Any) -> list[int]:
        """The ids of the lists, dicts and objects in a candidate that `build` makes anew, with repetitions."""
        if isinstance(value, Choice | tuple):
            items = value.options if isinstance(value, Choice) else value
            return [found for item in items for found in self.mutables(item)]
        if not (type(value) in (list, dict) or _is_record(value)) or self._is_older(value):
            return []
        return [id(value), *self.mutables(tuple(items_of(vars(value) if _is_record(value) else value)))]

    @property
    def passed(self) -> list[Any]:
        """An example of each leaf that goes through the graph."""
        return [leaf for v in self.variants.values() for leaf, varies in zip(v.leaves, v.varies, strict=True) if varies]

    def types(self) -> list[TensorType]:
        return [TensorType(int64, ())] * (len(self.variants) > 1) + list(map(_type_of, self.passed))

    def values(self, value: Any) -> list[Value]:
        """The graph values that stand for a candidate, one for each of `types()`."""
        options = value.options if isinstance(value, Choice) else [] if value is IRRELEVANT else [value]
        found: dict[Hashable, list[Any]] = {}
        tag: Any = 0
        for at, option in enumerate(options if self.variants else []):
            signature = self._flatten(option, leaves := list[Any](), set())
            found[signature] = leaves
            tag = number.choose(at == 0 or value.tag == at, list(self.variants).index(signature), tag)
        values = [number.value_of(tag, int)] * (len(self.variants) > 1)
        for signature, variant in self.variants.items():
            for at in (at for at, varies in enumerate(variant.varies) if varies):
                if signature in found:
                    values.append(self._value_of(found[signature][at]))
                else:
                    values += self.trace.add(control.undefined, (), [_type_of(variant.leaves[at])]).outputs
        return values

    def _value_of(self, leaf: Any) -> Value:
        if isinstance(leaf, Tensor):
            value = value_of(self.trace, leaf)
        else:
            value = leaf if isinstance(leaf, Value) else number.value_of(leaf)
        self.trace.require_visible(value)
        return value

    def build(self, values: Iterator[Value], only: Join | None = None) -> Any:
        """The joined value, made of one graph value for each of `types()`. `only` has the candidates that can occur."""
        tag = Number(int, next(values)) if len(self.variants) > 1 else None
        options, self.built = {}, []
        for signature, variant in self.variants.items():
            sources = (only.variants if only else self.variants).get(signature, variant).sources
            parts = zip(variant.leaves, variant.varies, sources, strict=True)
            leaves = [self._leaf(leaf, next(values), origins) if varies else leaf for leaf, varies, origins in parts]
            options[signature] = self._assemble(variant.example, variant.containers, iter(leaves).__next__)
        possible = [option for signature, option in options.items() if not only or signature in only.variants]
        if tag is not None and len(possible) > 1:
            return Choice(tag, list(options.values()))
        return STALE if self.is_stale else possible[0] if possible else IRRELEVANT

    def _leaf(self, example: Any, value: Value, sources: list[TracedStorage]) -> Any:
        if isinstance(example, Tensor):
            self.built.append(TracedStorage(self.trace, value, tuple(sources)))
            return like(example, from_view(TracedView.of(self.built[-1])))
        return value if isinstance(example, Value) else Number(number.kind_of(example) or float, value)

    def _assemble(self, example: Any, containers: set[int], next_leaf: Callable[[], Any]) -> Any:
        if id(example) not in containers:
            return next_leaf()
        if _is_record(example):
            record = self.trace.born(object.__new__(type(example)))
            fields = {name: self._assemble(item, containers, next_leaf) for name, item in vars(example).items()}
            self.trace.born(vars(record)).update(fields)
            self.trace.split.update((id(record), id(vars(record))) if self.is_split else ())
            return record
        items = [self._assemble(item, containers, next_leaf) for item in items_of(example)]
        made = example if all(map(same, items, items_of(example))) else self.trace.born(rebuilt(example, items))
        self.trace.split.update([id(made)] if self.is_split and not isinstance(made, tuple) else ())
        return made


def note_shared(joins: list[Join], candidates: list[Any]) -> bool:
    """Mark the joins whose candidates on one path share a container. Returns whether any is newly marked."""
    held = [join.mutables(candidate) for join, candidate in zip(joins, candidates, strict=True)]
    uses, is_new = Counter(found for ids in held for found in ids), False
    for join, ids in zip(joins, held, strict=True):
        if not join.is_split and any(uses[found] > 1 or found in join.trace.split for found in ids):
            join.is_split = is_new = True
    return is_new


def _type_of(leaf: Any) -> TensorType:
    if isinstance(leaf, Tensor | Value):
        return leaf._type if isinstance(leaf, Tensor) else leaf.type
    return TensorType(EXACT_FOR[number.kind_of(leaf) or float], ())
