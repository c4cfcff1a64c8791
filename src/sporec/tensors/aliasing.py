"""Tensors inside a trace. Graph values never change, so a write gives the storage a new value, and its views follow."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from sporec.errors import UnknownValueError
from sporec.ir.graph import Origin, Value
from sporec.primitives import arrays, views
from sporec.primitives.views import View
from sporec.tensors.trace import Trace
from sporec.typeinfer.shapes import Shape, TensorType, dense_strides

STALE = object()


class TracedStorage:
    """A storage that comes out of a branch or loop may be the same memory as others: those with a root in common.

    Which it is shows only at run time. A write to it therefore makes the others stale, and reading those is an error.
    """

    def __init__(self, trace: Trace, value: Value, sources: tuple[TracedStorage, ...] = ()) -> None:
        self.trace, self.type, self.was_written = trace, value.type, False
        self.written_at: Origin | None = None
        self.state: dict[str, Any] = trace.born({"value": value})
        self.roots: frozenset[TracedStorage] = frozenset([self]).union(*(source.roots for source in sources))
        trace.entangled += [self, *sources] if sources else []

    def read(self) -> Value:
        if self.state["value"] is STALE:
            error = UnknownValueError(
                "a tensor was written to that may or may not be this one, depending on a branch or loop at run time;"
                " write to a .copy() of it"
            )
            vars(error)["origin"] = self.written_at
            raise error
        value: Value = self.state["value"]
        return value

    def write(self, trace: Trace, value: Value) -> None:
        self.was_written = True
        reachable = set(trace.region.chain())  # a storage from a finished arm, or an earlier try at a loop, is gone
        others = (s for s in trace.entangled if trace.birthplace(s.state) in reachable)
        for other in [*(s for s in others if not s.roots.isdisjoint(self.roots)), self]:
            trace.touch(other.state)
            other.written_at = trace.origin
            other.state["value"] = value if other is self else STALE


@dataclass(frozen=True)
class TracedView:
    storage: TracedStorage
    type: TensorType
    strides: Shape | None  # what they would be in eager mode, if known
    parent: TracedView | None = None
    primitive: View | None = None
    attrs: Any = None
    stops_gradient: bool = False

    @staticmethod
    def of(storage: TracedStorage) -> TracedView:
        return TracedView(storage, storage.type, dense_strides(storage.type.shape))

    @property
    def is_dense(self) -> bool:
        shape = self.type.shape
        pairs = zip(shape, self.strides or shape, dense_strides(shape), strict=True)
        return 0 in shape or (self.strides is not None and all(n == 1 or a == b for n, a, b in pairs))

    def steps(self) -> list[TracedView]:
        """The views that lead from the storage to this one."""
        chain, view = [], self
        while view.parent:
            chain.append(view)
            view = view.parent
        return chain[::-1]

    def derive(self, trace: Trace, primitive: View, attrs: dict[str, Any]) -> TracedView:
        assert primitive.infer
        kind, strides = primitive.infer(trace, self.type, **attrs), self.strides
        if primitive is views.reshape:
            adds_ones = [n for n in kind.shape if n != 1] == [n for n in self.type.shape if n != 1]
            kept = iter(stride for n, stride in zip(self.type.shape, strides or (), strict=False) if n != 1)
            if adds_ones and strides is not None:
                strides = tuple(0 if n == 1 else next(kept) for n in kind.shape)
            elif not adds_ones:
                strides = dense_strides(kind.shape)
        elif strides is not None and primitive is views.transpose:
            strides = tuple(strides[axis] for axis in attrs["order"])
        elif strides is not None:
            strides = tuple(stride * step for stride, step in zip(strides, attrs["steps"], strict=True))
        return TracedView(self.storage, kind, strides, self, primitive, attrs, trace.stops_gradients)

    def read(self, trace: Trace) -> Value:
        value = self.storage.read()
        for step in self.steps():
            assert step.primitive
            value = trace.apply(step.primitive, value, **step.attrs)
            value = trace.stopped(value) if step.stops_gradient else value
        return value

    def write(self, trace: Trace, value: Value) -> None:
        for step in reversed(self.steps()):
            assert step.parent
            if step.primitive is views.reshape:
                value = trace.apply(views.reshape, value, shape=step.parent.type.shape)
            elif step.primitive is views.transpose:
                value = trace.apply(views.transpose, value, order=tuple(np.argsort(step.attrs["order"]).tolist()))
            elif step.type != step.parent.type or set(step.attrs["steps"]) - {1}:  # else the slice is everything
                starts, steps = step.attrs["starts"], step.attrs["steps"]
                value = trace.apply(arrays.update, step.parent.read(trace), value, starts=starts, steps=steps)
        self.storage.write(trace, value)
