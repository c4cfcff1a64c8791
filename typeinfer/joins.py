"""The type of a variable where paths meet: after a branch, and at the top of a loop.

Each path brings a candidate, which is a tree of containers and leaves. Candidates of one structure, with leaves of the
same types, form a variant. The graph carries the leaves that differ within a variant, and a tag if there are several
variants. A join only ever grows, so a loop has found its types when a round adds nothing.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sporec.typeinfer.dtypes import EXACT_FOR, int64
from sporec.typeinfer.shapes import TensorType

Signature = object  # only hashed and compared
TAG_TYPE = TensorType(int64, ())


def is_scalar(value: object) -> bool:
    """Whether this is a Python number that the graph can carry exactly."""
    return type(value) in (bool, float) or (type(value) is int and abs(value) < 1 << 63)


def scalar_type(kind: type) -> TensorType:
    return TensorType(EXACT_FOR[kind], ())


class Inspector(Protocol):
    """What a join has to ask about values, which only the front end knows."""

    def children(self, value: object) -> Mapping[object, object] | Sequence[object] | None:
        """What a container holds, if it is joined item by item. None for a leaf."""

    def signature(self, leaf: object) -> Signature:
        """Equal for leaves that one value in the graph can stand for."""

    def type_of(self, leaf: object) -> TensorType:
        """The type of that value."""

    def is_invariant(self, leaf: object, first: object) -> bool:
        """Whether a leaf is still the first candidate's, and exists outside the paths."""


class Candidate(NamedTuple):
    value: object
    signature: Signature  # its structure, and the types of its leaves
    leaves: list[object]
    containers: set[int]  # the ids of what was taken apart


@dataclass
class Variant:
    """The candidates of one signature."""

    first: Candidate
    varies: list[bool]  # for each leaf

    @property
    def varying(self) -> list[int]:
        return [at for at, varies in enumerate(self.varies) if varies]


class JoinType:
    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self.variants: dict[Signature, Variant] = {}

    def flatten(self, value: object) -> Candidate:
        leaves: list[object] = []
        containers: set[int] = set()
        return Candidate(value, self._signature(value, leaves, containers), leaves, containers)

    def _signature(self, value: object, leaves: list[object], containers: set[int]) -> Signature:
        children = self.inspector.children(value)
        if children is None:
            leaves.append(value)
            return self.inspector.signature(value)
        containers.add(id(value))
        keys = tuple(children) if isinstance(children, Mapping) else None
        items = children.values() if isinstance(children, Mapping) else children
        return type(value), keys, tuple(self._signature(item, leaves, containers) for item in items)

    def widen(self, candidate: Candidate) -> bool:
        """Take one more candidate. Returns whether that made the type more general."""
        grew = candidate.signature not in self.variants
        if grew:
            self.variants[candidate.signature] = Variant(candidate, [False] * len(candidate.leaves))
        variant = self.variants[candidate.signature]
        for at, leaf in enumerate(candidate.leaves):
            if not variant.varies[at] and not self.inspector.is_invariant(leaf, variant.first.leaves[at]):
                variant.varies[at] = True
                grew = True
        return grew

    @property
    def has_tag(self) -> bool:
        return len(self.variants) > 1

    def tag_of(self, candidate: Candidate) -> int:
        return list(self.variants).index(candidate.signature)

    @property
    def carried(self) -> list[object]:
        """An example of each leaf that goes through the graph."""
        return [variant.first.leaves[at] for variant in self.variants.values() for at in variant.varying]

    def types(self) -> list[TensorType]:
        """Of the values in the graph: the tag, if there is one, and then what is carried."""
        tag = [TAG_TYPE] if self.has_tag else []
        return [*tag, *map(self.inspector.type_of, self.carried)]
