"""Gradients in eager mode: a trace that computes each node as it is added, so that Python sees every value."""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

from numpy.typing import NDArray

from sporec.ir.graph import Node, Primitive, Value
from sporec.ops.shaping import copy
from sporec.primitives import arrays, control, views
from sporec.tensors.aliasing import TracedStorage
from sporec.tensors.tensor import Tensor, apply, from_array, write
from sporec.tensors.trace import Trace, using
from sporec.typeinfer.shapes import Complaint, TensorType


class Recording(Trace):
    is_eager, most_nodes = True, math.inf

    def __init__(self) -> None:
        super().__init__()
        self._computed: dict[Value, Tensor] = {}
        self._tensors: list[weakref.ref[Tensor]] = []

    def input(self, value: Value, tensor: Tensor) -> None:
        self._computed[value] = tensor

    def add(
        self, primitive: Primitive, inputs: Sequence[Value], types: Sequence[TensorType] = (), **attrs: Any
    ) -> Node:
        node = super().add(primitive, inputs, types, **attrs)
        for value in node.outputs:
            self.concrete(value)
        return node

    def concrete(self, wanted: Value) -> Tensor:
        """A real tensor. Values never change, so one that was forgotten is simply computed again."""
        pending, computed = [wanted], self._computed
        with using(None):
            while wanted not in computed:
                node = pending[-1].node
                assert node
                inputs = node.inputs[: len(node.outputs)] if node.primitive is control.mark else node.inputs
                if missing := [value for value in inputs if value not in computed]:
                    pending.append(missing[0])
                    continue
                results = [computed[value] for value in inputs]
                if node.primitive is arrays.constant:
                    results = [from_array(node.attrs["array"])]
                elif node.primitive is not control.mark:
                    results = [apply(node.primitive, *results, **node.attrs)]
                computed.update(zip(node.outputs, results, strict=True))
                pending.pop()
        return computed[wanted]

    def known(self, value: Value) -> NDArray[Any]:
        with using(None):
            return self.concrete(value).asnumpy()

    def check(self, holds: Value, complaint: Complaint) -> None:
        if not self.known(holds).all():
            raise complaint.kind(complaint.message())

    def forget(self, start: int, kept: Iterable[Value]) -> None:
        for value in {value for node in self.root.graph.nodes[start:] for value in node.outputs}.difference(kept):
            self.release(value)

    def release(self, value: Value) -> None:
        self._computed.pop(value, None)

    def note(self, tensor: Tensor) -> None:
        self._tensors.append(weakref.ref(tensor))

    def born(self, thing: Any) -> Any:
        return thing  # there are no branches to undo

    def _preserve(self, inputs: dict[Value, Tensor]) -> None:
        """Copy inputs that may be written to, and forget the values that are only other names for their memory."""
        self._computed.update((value, copy(x)) for value, x in inputs.items())
        shared = set(inputs)
        for node in self.root.graph.nodes if inputs else ():
            if node.primitive is control.mark or isinstance(node.primitive, views.View):
                for source, output in zip(node.inputs, node.outputs, strict=False):
                    if source in shared:
                        shared.add(output)
                        self.release(output)

    def finish(self, keeps_inputs: bool) -> None:
        """Make every tensor that is still alive a real one, and carry out the writes to inputs.

        With `keeps_inputs`, the backward pass may come after the user has changed them.
        """
        real = {stand_in._traced.storage: tensor for tensor, stand_in in self.inputs.values()}
        inputs = list(zip(real.items(), self.root.graph.parameters, strict=True))
        finals = {x: copy(self.concrete(storage.read())) for (storage, x), old in inputs if storage.read() is not old}
        self._preserve({old: x for (_, x), old in inputs if keeps_inputs or x in finals})
        self.inputs.clear()
        bases: dict[TracedStorage, Tensor] = real
        for reference in self._tensors:
            if (tensor := reference()) is not None and (view := vars(tensor).pop("_traced", None)):
                if view.storage not in bases:
                    bases[view.storage] = copy(self.concrete(view.storage.read()))
                content = bases[view.storage]
                for step in view.steps():
                    content = apply(step.primitive, content, **step.attrs)
                tensor._adopt(content[...])
        for tensor, final in finals.items():
            write(tensor, final)
