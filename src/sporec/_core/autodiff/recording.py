"""Gradients in eager mode: a trace that computes each node as it is added, so that Python sees every value."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.autodiff.activity import spread
from sporec._core.autodiff.in_place import apply_in_place
from sporec._core.autodiff.residuals import residuals_of
from sporec._core.autodiff.selections import is_identity, is_view, writes_part
from sporec._core.ir.graph import Node, Primitive, Value
from sporec._core.primitives import arrays, control, views
from sporec._core.tensors.aliasing import TracedStorage
from sporec._core.tensors.tensor import Tensor, apply, apply_again, from_array, write
from sporec._core.tensors.trace import T, Trace, Untraced, run_in
from sporec._ops.array.shaping import copy
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import ErrorTemplate, TensorType
from sporec.typeinfer.sizes import likely

SWEEP_AFTER_ELEMENTS = 1 << 22
ELEMENTS_PER_TENSOR = 1 << 10  # a sweep looks at every live tensor, so with many it comes more rarely
_WRITES = (arrays.update, arrays.scatter)


def _reads_in_place(node: Node) -> bool:
    """Whether its first input may stay in a buffer, since neither its result nor its gradient needs that kept."""
    if node.primitive is control.custom_vjp:
        return len(node.outputs) == 1
    return is_view(node) or writes_part(node) or node.primitive is arrays.gather


def _maker_of(value: Value) -> Value | None:
    """The value for which this one's memory was made, unless that is an input's, a constant's or a part of more."""
    while (node := value.node) and node.primitive is control.custom_vjp:
        value = node.inputs[node.outputs.index(value)]
    if node is None or isinstance(node.primitive, views.View) or node.primitive is arrays.constant:
        return None
    return None if is_identity(node) or writes_part(node) else value


@dataclass(eq=False)
class _Buffer:
    """Memory that a write has made, and that only views have seen since. The next write can go straight into it."""

    size: int
    values: set[Value] = field(default_factory=set)  # those that lie in it
    viewed: set[Value] = field(default_factory=set)  # those of them that others are views of

    def is_mostly(self, value: Value) -> bool:
        return 2 * likely(value.type.size) > self.size


class Recording(Trace):
    is_eager, most_nodes = True, math.inf

    def __init__(self) -> None:
        super().__init__()
        self._computed: dict[Value, Tensor] = {}
        self._buffers: dict[Value, _Buffer] = {}
        self._tensors: list[weakref.ref[Tensor]] = []
        self._unswept_elements = 0
        self._swept_nodes = 0
        self._active: set[Value] = set()  # of the swept nodes' values, those that may get a cotangent
        self._forgotten: set[Node] = set()  # since the last sweep
        self._spare: set[Value] = set()  # computed, and no gradient so far reads them

    def input(self, value: Value, tensor: Tensor) -> None:
        self._computed[value] = tensor

    def add(
        self, primitive: Primitive, inputs: Sequence[Value], types: Sequence[TensorType] = (), **attrs: Any
    ) -> Node:
        node = super().add(primitive, inputs, types, **attrs)
        for value in node.outputs:
            self._compute(value)
        return node

    def add_computed(
        self, primitive: Primitive, inputs: Sequence[Value], results: Sequence[Tensor], attrs: dict[str, Any]
    ) -> Node:
        node = Node(primitive, tuple(inputs), attrs, self.origin, block=self.block)
        outputs = [Value(result._type, node) for result in results]
        node.outputs = tuple(outputs)
        self._computed.update(zip(outputs, results, strict=True))
        self.region.graph.nodes.append(node)
        return node

    def apply(self, primitive: Primitive, *inputs: Value, **attrs: Any) -> Value:
        """Most nodes have their inputs at hand, and nothing to do with writes in place."""
        computed, buffers = self._computed, self._buffers
        tensors = [computed[value] for value in inputs if value in computed and value not in buffers]
        if len(tensors) == len(inputs) and primitive not in _WRITES:
            if (result := apply_again(primitive, tensors, attrs)) is not None:
                return self.add_computed(primitive, inputs, [result], attrs).outputs[0]
        return super().apply(primitive, *inputs, **attrs)

    def constant(self, array: Any, dtype: DType | None = None) -> Value:
        array = np.array(array, dtype.numpy if dtype else None, order="C")
        return self.add_computed(arrays.constant, (), [from_array(array)], {"array": array}).outputs[0]

    def require_visible(self, thing: Any) -> None:
        return  # there are no regions

    def concrete(self, wanted: Value) -> Tensor:
        """A real tensor, which no later write changes."""
        if wanted not in self._computed or wanted in self._buffers:
            self._compute(wanted, keeps=True)
        return self._computed[wanted]

    def _compute(self, wanted: Value, keeps: bool = False) -> None:
        """Values never change, so one that was forgotten or overwritten is simply computed again."""
        pending, computed = [(wanted, keeps)], self._computed
        with Untraced():
            while pending:
                value, keeps = pending[-1]
                if value in computed:
                    pending.pop()
                    if keeps:
                        self._keep(value)
                    continue
                node = value.node
                assert node
                inputs = node.inputs[: len(node.outputs)] if node.primitive is control.custom_vjp else node.inputs
                needs = [(source, at > 0 or not _reads_in_place(node)) for at, source in enumerate(inputs)]
                unready = [(x, keeps) for x, keeps in needs if x not in computed or (keeps and x in self._buffers)]
                if unready:
                    pending += reversed(unready)
                else:
                    self._evaluate(node, inputs)

    def _evaluate(self, node: Node, inputs: Sequence[Value]) -> None:
        results = [self._computed[value] for value in inputs]
        buffer = self._buffers.get(inputs[0]) if inputs else None
        if writes_part(node):
            in_place = buffer is not None and buffer.size == inputs[0].type.size
            if buffer and in_place:
                self._vacate(buffer, inputs[0])
            results = [(apply_in_place if in_place else apply)(node.primitive, *results, **node.attrs)]
            buffer = _Buffer(results[0].size)
        elif node.primitive is control.compiled_call:
            results = node.attrs["subgraph"].forward(tuple(results), node.attrs["sizes"])
        elif node.primitive is arrays.constant:
            results = [from_array(node.attrs["array"])]
        elif node.primitive is not control.custom_vjp and not (buffer and is_identity(node)):
            results = [apply(node.primitive, *results, **node.attrs)]
        self._computed.update(zip(node.outputs, results, strict=True))
        if buffer and node.primitive is not arrays.gather:
            buffer.viewed.add(inputs[0])
            buffer.values.update(node.outputs)
            self._buffers.update(dict.fromkeys(node.outputs, buffer))

    def _keep(self, value: Value) -> None:
        """Put a value out of the reach of later writes, at no more cost than reading it has."""
        if (buffer := self._buffers.get(value)) is None:
            return
        if buffer.is_mostly(value):
            for other in buffer.values:
                del self._buffers[other]
        else:
            self._computed[value] = copy(self._computed[value])
            buffer.values.remove(value)
            del self._buffers[value]

    def _vacate(self, buffer: _Buffer, base: Value) -> None:
        """Ahead of a write to `base`: keep the slices that may yet be read, and forget all else that lies there."""
        for value in list(buffer.values):
            if value is base or value in buffer.viewed or buffer.is_mostly(value):
                self.release(value)
            else:
                self._keep(value)

    def known(self, value: Value) -> NDArray[Any]:
        with Untraced():
            return self.concrete(value).asnumpy()

    def check(self, holds: Value, error_template: ErrorTemplate) -> None:
        if not self.known(holds).all():
            raise error_template.kind(error_template.message())

    def forget(self, start: int, kept: Iterable[Value]) -> None:
        self._forgotten.update(self.root.graph.nodes[max(start, self._swept_nodes) :])
        for value in {value for node in self.root.graph.nodes[start:] for value in node.outputs}.difference(kept):
            self.release(value)

    def release(self, value: Value) -> None:
        self._computed.pop(value, None)
        if buffer := self._buffers.pop(value, None):
            buffer.values.remove(value)

    def note(self, tensor: Tensor) -> None:
        self._tensors.append(weakref.ref(tensor))
        if tensor._traced and tensor._traced.parent is None:
            self._unswept_elements += math.prod(tensor._type.shape)  # type: ignore[assignment]
        if self._unswept_elements > SWEEP_AFTER_ELEMENTS + ELEMENTS_PER_TENSOR * len(self._tensors):
            if self.differentiating or self.paused:  # else it is within a custom VJP, which is about to be forgotten
                self._sweep()

    def _sweep(self) -> None:
        """Free the values that neither the program nor the backward pass can read."""
        nodes = self.root.graph.nodes
        for node in nodes[self._swept_nodes :]:
            self._spare.update(node.outputs)
            if node.primitive is control.custom_vjp and node.attrs["flows"]:  # a pullback marks its leaves so
                self._active.update(node.outputs)
            spread([node], self._active)
            if node.block or writes_part(node):  # what is computed again starts from its inputs
                self._spare.difference_update(node.inputs)
            if node not in self._forgotten and not self._active.isdisjoint(node.outputs):
                self._spare.difference_update(residuals_of(node))
        self._swept_nodes, self._unswept_elements = len(nodes), 0
        self._forgotten.clear()
        alive = [tensor for reference in self._tensors if (tensor := reference()) is not None]
        self._tensors = list(map(weakref.ref, alive))
        held = {tensor._traced.storage.state["value"] for tensor in alive if tensor._traced}
        for value in self._spare.difference(held, self._buffers):
            self._spare.remove(value)
            self.release(value)

    def born(self, thing: Any) -> Any:
        return thing  # there are no branches to undo

    def _preserve(self, inputs: dict[Value, Tensor]) -> None:
        """Copy inputs that may be written to, and forget the values that are only other names for their memory."""
        self._computed.update((value, copy(x)) for value, x in inputs.items())
        shared = set(inputs)
        for node in self.root.graph.nodes if inputs else ():
            if node.primitive is control.custom_vjp or isinstance(node.primitive, views.View):
                for source, output in zip(node.inputs, node.outputs, strict=False):
                    if source in shared:
                        shared.add(output)
                        self.release(output)

    def record(self, function: Callable[[], T], keeps_inputs: bool) -> T:
        """Call the function in this trace, and finish afterwards, however it ends."""
        try:
            result = run_in(self, function)
        except KeyboardInterrupt:
            # It can arrive halfway through any step of recording, so no list of what then fails would be complete.
            with suppress(Exception):
                self._finish(keeps_inputs)
            raise
        except BaseException:  # the user's code can raise any, and its writes so far still count
            self._finish(keeps_inputs)
            raise
        self._finish(keeps_inputs)
        return result

    def _finish(self, keeps_inputs: bool) -> None:
        """Make every tensor that is still alive a real one, and carry out the writes to inputs.

        With `keeps_inputs`, the backward pass may come after the user has changed them.
        """
        real = {stand_in._traced.storage: tensor for tensor, stand_in in self.inputs.values()}
        inputs = list(zip(real.items(), self.root.graph.parameters, strict=False))  # Ctrl-C may leave one more
        finals = {x: copy(self.concrete(storage.read())) for (storage, x), old in inputs if storage.read() is not old}
        self._preserve({old: x for (_, x), old in inputs if keeps_inputs or x in finals})
        self.inputs.clear()
        bases: dict[TracedStorage, Tensor] = real
        handed_out: set[Value | None] = set()
        for reference in self._tensors:
            if (tensor := reference()) is not None and (view := vars(tensor).pop("_traced", None)):
                if view.storage not in bases:
                    content = self.concrete(value := view.storage.read())
                    maker = _maker_of(value)
                    is_shared = keeps_inputs or maker is None or maker in handed_out
                    bases[view.storage] = copy(content) if is_shared else content
                    handed_out.add(maker)
                content = bases[view.storage]
                for step in view.steps():
                    content = apply(step.primitive, content, **step.attrs)
                tensor._adopt(apply(views.reshape, content, shape=content.shape))
        for tensor, final in finals.items():
            write(tensor, final)
