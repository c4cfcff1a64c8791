"""The same work on many small tensors, such as an optimiser's update, traced once for all their sizes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from sporec._core.ir.graph import Graph, Node, Routine, Value, values_read_by
from sporec._core.passes.calls import substitute_values
from sporec._core.passes.cleanup import drop_dead
from sporec._core.primitives import control
from sporec._core.tensors.replay import Replay
from sporec._core.tensors.tensor import Tensor, from_value, value_of, view_of
from sporec._core.tensors.trace import Trace, current
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Dim

FEWEST_CALLS = 8  # with fewer, kernels for their own sizes cost little more
LARGEST_SHARING = 1 << 16  # elements; a larger tensor is worth a kernel that is tuned to its size

Row = Sequence[Any]  # the arguments of one call
Function = Callable[..., Tensor | None]


def for_each(function: Function, rows: Sequence[Row]) -> list[Any]:
    """`[function(*row) for row in rows]`.

    The function writes to no tensor but its row's own, reads no other that a row writes, and branches on no size.
    While compiling, rows that differ only in their tensors' sizes share one routine. A row whose first tensor is
    computed in the graph does not, so that its work can fuse with that computation.
    """
    trace = current()
    if not trace or not _takes_routines(trace):
        return [function(*row) for row in rows]
    forms = list(map(_form_of, rows))
    alike: dict[Hashable, list[Row]] = defaultdict(list)
    for form, row in zip(forms, rows, strict=True):
        alike[form].append(row)
    shared = {
        form: _traced_once(trace, function, members)
        for form, members in alike.items()
        if form is not None and len(members) >= FEWEST_CALLS
    }
    pairs = zip(map(shared.get, forms), rows, strict=True)
    return [routine.call(trace, row) if routine else function(*row) for routine, row in pairs]


def _takes_routines(trace: Trace) -> bool:
    """Gradients, `vmap` and control flow have no rules for a routine's call."""
    is_transformed = trace.differentiating or trace.paused or trace.callee or trace.region is not trace.root
    return trace.allows_routines and not is_transformed


def _lies_in_memory(tensor: Tensor) -> bool:
    if (view := tensor._traced) is None:
        return True
    node = view.storage.read().node
    return view.parent is None and (node is None or node.primitive is control.routine_call)


def _open_sizes(row: Row) -> list[Dim]:
    """Those in which rows may differ. A size of 0 or 1 changes what broadcasting and reductions do, and so stays."""
    found = {size: None for x in row if isinstance(x, Tensor) for size in x._type.shape}
    return [size for size in found if size not in (0, 1)]


def _form_of(row: Row) -> Hashable | None:
    """What rows have in common if one routine serves them. None if the row shares none."""
    count = row[0]._type.size
    if not isinstance(count, int) or count > LARGEST_SHARING or not _lies_in_memory(row[0]):
        return None
    names = {size: f"n{at}" for at, size in enumerate(_open_sizes(row))}
    form: list[Hashable] = []
    for x in row:
        if isinstance(x, Tensor):
            form.append((x._type.dtype, *map(names.get, x._type.shape, x._type.shape)))
        else:
            form.append(repr(x) if isinstance(x, int | float) else id(x))
    return tuple(form)


@dataclass
class _Shared:
    """A routine, and how a row's call of it is made."""

    routine: Routine
    used: list[int]  # the positions in a row of its first parameters
    captured: list[Value]  # the other parameters: what the function reaches by itself
    written: list[int]  # the positions in a row of its first results. A further result is what the function returns.

    def call(self, trace: Trace, row: Row) -> Tensor | None:
        given = tuple(_open_sizes(row))
        types = [row[at]._type for at in self.written]
        for result in self.routine.graph.results[len(types) :]:
            values = dict(zip(self.routine.symbols, given, strict=True))
            types.append(TensorType(result.type.dtype, tuple(sizes.substitute(n, values) for n in result.type.shape)))
        inputs = [value_of(trace, row[at]) for at in self.used] + self.captured
        outputs = trace.add(control.routine_call, inputs, types, routine=self.routine, sizes=given).outputs
        for at, value in zip(self.written, outputs, strict=False):
            view_of(trace, row[at]).write(trace, value)
        return from_value(trace, outputs[-1]) if len(outputs) > len(self.written) else None


def _traced_once(trace: Trace, function: Function, rows: list[Row]) -> _Shared | None:
    """None if the work needs checks or control flow, whose sizes a plan cannot tell apart from call to call."""
    row = rows[0]
    symbols = {size: sizes.symbol("n") for size in _open_sizes(row)}
    differing = {each[0] for each in zip(*map(_open_sizes, rows), strict=True) if len(set(each)) > 1}
    opened = {size: symbols[size].dim for size in differing}  # the others stay known, which makes faster kernels
    with trace.nested() as body, trace.setting(allows_routines=False):
        parameters = {
            at: trace.parameter(TensorType(x.dtype, tuple(map(opened.get, x._type.shape, x._type.shape))), trace.region)
            for at, x in enumerate(row)
            if isinstance(x, Tensor) and (x.ndim or any(other[at] is not x for other in rows))
        }
        tensors = {at: from_value(trace, value) for at, value in parameters.items()}
        returned = function(*(tensors.get(at, x) for at, x in enumerate(row)))
        finals = {at: value_of(trace, tensor) for at, tensor in tensors.items()}
        written = [at for at in parameters if finals[at] is not parameters[at]]
        body.results = [finals[at] for at in written] + ([] if returned is None else [value_of(trace, returned)])
        assert not trace.region.saved, "the function writes to a tensor that is not in its row"
    drop_dead(body)
    if any(node.has_effect or node.regions for node in body.nodes):
        return None
    _hoist_invariants(trace, body)

    read = {*body.results, *(value for node in body.nodes for value in node.inputs)}
    used = [at for at, value in parameters.items() if value in read or at in written]
    captured = _close(body, [parameters[at] for at in used])
    written_back = {result: used.index(at) for result, at in enumerate(written)}
    return _Shared(Routine(body, tuple(symbols.values()), written_back), used, captured, written)


def _hoist_invariants(trace: Trace, body: Graph) -> None:
    """Compute once, in the outer graph, the numbers that are the same in every call, such as a step size."""
    varying, invariant = set(body.parameters), []
    for node in body.nodes:
        is_number = node.outputs[0].type.size == 1 and sizes.is_static(*node.attrs.values())
        if is_number and varying.isdisjoint(node.inputs):
            invariant.append(node)
        else:
            varying.update(node.outputs)
    computed = [node.outputs[0] for node in invariant if node.inputs]  # constants stay, as literals
    outer = Replay(trace).run(Graph([], invariant, computed))
    substitute_values(body, dict(zip(computed, outer, strict=True)))
    drop_dead(body)


def _close(body: Graph, parameters: list[Value]) -> list[Value]:
    """Give the body these parameters, and one more for each outer value that it reads. Returns those values."""
    body.parameters = parameters
    captured = values_read_by(Node(control.call, (), {}, None, regions=(body,)))
    own = {value: Value(value.type) for value in captured}
    body.parameters += own.values()
    substitute_values(body, own)
    return captured
