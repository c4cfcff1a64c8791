"""What a variable holds where paths of the program meet, as values of the trace. `typeinfer.joins` has its type."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sporec._core.ir.graph import Value
from sporec._core.primitives import control
from sporec._core.tensors import number
from sporec._core.tensors.aliasing import STALE, TracedStorage, TracedView
from sporec._core.tensors.number import Number
from sporec._core.tensors.tensor import Tensor, from_view, like, value_of, view_of
from sporec._core.tensors.trace import Region, Trace
from sporec.frontend.guards import PLAIN, is_users, same
from sporec.typeinfer.joins import Candidate, JoinType, Signature, is_scalar, scalar_type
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


class _Inspector:
    """Answers for the values of a trace, at the end of some paths that parted in the region `outer`."""

    def __init__(self, trace: Trace, outer: Region, paths: list[Region]) -> None:
        self.trace = trace
        self.outer = outer
        self.paths = paths

    def is_older(self, thing: object) -> bool:
        return self.trace.is_older_than(thing, self.paths)

    def children(self, value: Any) -> Mapping[object, object] | Sequence[object] | None:
        if isinstance(value, tuple):
            return value
        is_collection = type(value) in (list, dict)
        if not (is_collection or _is_record(value)):
            return None
        if not self.trace.is_born(value) or self.is_older(value):
            return None  # what is from before the paths parted keeps its identity
        children: dict[object, object] | list[object] = value if is_collection else vars(value)
        return children

    def signature(self, leaf: object) -> Signature:
        if isinstance(leaf, Tensor):
            return type(leaf), leaf._type
        if isinstance(leaf, Value):
            return Value
        if isinstance(leaf, Number) or is_scalar(leaf):
            return number.kind_of(leaf)
        return (type(leaf), repr(leaf)) if isinstance(leaf, PLAIN) else id(leaf)

    def type_of(self, leaf: object) -> TensorType:
        if isinstance(leaf, Tensor):
            return leaf._type
        if isinstance(leaf, Value):
            return leaf.type
        return scalar_type(number.kind_of(leaf) or float)

    def is_invariant(self, leaf: object, first: object) -> bool:
        if not same(leaf, first):
            return False
        if isinstance(leaf, Tensor) and leaf._traced:
            attrs = tuple(value for step in leaf._traced.steps() for value in step.attrs.values())
            return self.is_older(leaf._traced.storage.state) and self.trace.sees(attrs, self.outer)
        return self.trace.sees(leaf.source if isinstance(leaf, Number) else leaf, self.outer)


class Join:
    def __init__(self, trace: Trace, outer: Region, paths: list[Region]) -> None:
        self.trace = trace
        self.inspector = _Inspector(trace, outer, paths)
        self.type = JoinType(self.inspector)
        self.sources: dict[Signature, list[list[TracedStorage]]] = {}  # what each leaf of each variant may alias
        self.is_stale = False
        self.is_split = False  # whether a container that it builds may have another name
        self.built: list[TracedStorage] = []

    def add(self, value: object) -> bool:
        """Take one more candidate. Returns whether that made the join more general."""
        if isinstance(value, Choice):
            return any([self.add(option) for option in value.options])  # noqa: C419  (every option must be added)
        if value is IRRELEVANT or self.is_stale:
            return False
        if value is STALE:
            self.is_stale = True
            self.type = JoinType(self.inspector)
            self.sources = {}
            return True
        candidate = self.type.flatten(value)
        grew = self.type.widen(candidate)
        sources = self.sources.setdefault(candidate.signature, [[] for _ in candidate.leaves])
        for leaf, storages in zip(candidate.leaves, sources, strict=True):
            if isinstance(leaf, Tensor) and (leaf._traced or leaf._array is not None):
                storages.append(view_of(self.trace, leaf).storage)
        return grew

    @property
    def storages(self) -> list[TracedStorage]:
        """Those of the candidates' tensors, with repetitions."""
        return [storage for sources in self.sources.values() for storages in sources for storage in storages]

    @property
    def changes_type(self) -> bool:
        """Whether it has several types, not counting that of a variable which is not yet set."""
        return len(self.type.variants.keys() - {self.inspector.signature(UNBOUND)}) > 1

    def mutables(self, value: object) -> list[int]:
        """The ids of the lists, dicts and objects in a candidate that `build` makes anew, with repetitions."""
        if isinstance(value, Choice | tuple):
            items = value.options if isinstance(value, Choice) else value
            return [found for item in items for found in self.mutables(item)]
        if not (type(value) in (list, dict) or _is_record(value)) or self.inspector.is_older(value):
            return []
        return [id(value), *self.mutables(tuple(items_of(vars(value) if _is_record(value) else value)))]

    def values(self, value: Any) -> list[Value]:
        """The graph values that stand for a candidate, one for each of `type.types()`."""
        if value is IRRELEVANT or not self.type.variants:
            options = []
        else:
            options = value.options if isinstance(value, Choice) else [value]
        present: dict[Signature, Candidate] = {}
        tag: int | Number = 0
        for at, option in enumerate(options):
            candidate = self.type.flatten(option)
            present[candidate.signature] = candidate
            tag = number.choose(at == 0 or value.tag == at, self.type.tag_of(candidate), tag)
        tag_value = number.value_of(tag, int)
        values = [tag_value] if self.type.has_tag else []
        for signature, variant in self.type.variants.items():
            for at in variant.varying:
                if signature in present:
                    values.append(self._value_of(present[signature].leaves[at]))
                else:
                    kind = self.inspector.type_of(variant.first.leaves[at])
                    values += self.trace.add(control.undefined, (), [kind]).outputs
        return values

    def _value_of(self, leaf: object) -> Value:
        if isinstance(leaf, Tensor):
            value = value_of(self.trace, leaf)
        else:
            value = leaf if isinstance(leaf, Value) else number.value_of(leaf)
        self.trace.require_visible(value)
        return value

    def build(self, values: Iterator[Value], only: Join | None = None) -> Any:
        """The joined value, made of a value for each of `type.types()`. `only` has the candidates that can occur."""
        tag = Number(int, next(values)) if self.type.has_tag else None
        occurring = (only or self).sources
        self.built = []
        options = {}
        for signature, variant in self.type.variants.items():
            first = variant.first
            sources = occurring.get(signature, self.sources[signature])
            leaves = list(first.leaves)
            for at in variant.varying:
                leaves[at] = self._leaf(leaves[at], next(values), sources[at])
            options[signature] = self._assemble(first.value, first.containers, iter(leaves))
        possible = [option for signature, option in options.items() if signature in occurring]
        if tag is not None and len(possible) > 1:
            return Choice(tag, list(options.values()))
        if self.is_stale:
            return STALE
        return possible[0] if possible else IRRELEVANT

    def _leaf(self, example: object, value: Value, sources: list[TracedStorage]) -> Tensor | Value | Number:
        if isinstance(example, Tensor):
            self.built.append(TracedStorage(self.trace, value, tuple(sources)))
            return like(example, from_view(TracedView.of(self.built[-1])))
        return value if isinstance(example, Value) else Number(number.kind_of(example) or float, value)

    def _assemble(self, example: object, containers: set[int], leaves: Iterator[object]) -> object:
        if id(example) not in containers:
            return next(leaves)
        if _is_record(example):
            record = self.trace.born(object.__new__(type(example)))
            fields = {name: self._assemble(item, containers, leaves) for name, item in vars(example).items()}
            self.trace.born(vars(record)).update(fields)
            if self.is_split:
                self.trace.split.update((id(record), id(vars(record))))
            return record
        items = [self._assemble(item, containers, leaves) for item in items_of(example)]
        made = example if all(map(same, items, items_of(example))) else self.trace.born(rebuilt(example, items))
        if self.is_split and not isinstance(made, tuple):
            self.trace.split.add(id(made))
        return made


def note_shared(joins: list[Join], candidates: list[object]) -> bool:
    """Mark the joins whose candidates on one path share a container. Returns whether any is newly marked."""
    held = [join.mutables(candidate) for join, candidate in zip(joins, candidates, strict=True)]
    uses = Counter(found for ids in held for found in ids)
    is_new = False
    for join, ids in zip(joins, held, strict=True):
        if not join.is_split and any(uses[found] > 1 or found in join.trace.split for found in ids):
            join.is_split = True
            is_new = True
    return is_new
