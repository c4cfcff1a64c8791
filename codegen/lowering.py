"""From graph to stages. Views and cheap elementwise work are written into their users; the rest gets a buffer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sporec.codegen import loops
from sporec.codegen.loops import Buffer, Schedule, Stage, Step, Term, term
from sporec.ir.graph import Graph, Node, Origin, Value
from sporec.primitives import arrays, control, scalar
from sporec.primitives.scalar import Elementwise
from sporec.primitives.views import Index, View, locate_broadcast, locate_slice
from sporec.runtime.plan import Failure
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, int64
from sporec.typeinfer.shapes import Shape, ravel
from sporec.typeinfer.sizes import Atom, Dim

RECOMPUTE_COST = 3  # up to this cost, computing a value again is cheaper than storing it
LONGEST_INLINED = 48  # nodes in one expression


class _Usage:
    """How each value is used, looking through the views of it."""

    def __init__(self, graph: Graph) -> None:
        self.users: Counter[Value] = Counter()
        self.repeated: set[Value] = set()  # some of its elements are read more than once
        self.stored: set[Value] = set()  # it has to lie in memory
        self._read_from_inside: set[Value] = set()
        self._visit(graph)

    def _visit(self, region: Graph) -> None:
        own = {*region.parameters, *(value for node in region.nodes for value in node.outputs)}
        self.stored.update(region.results)
        for node in reversed(region.nodes):
            for inner in node.regions:
                self._visit(inner)
            inputs, primitive = set(node.inputs), node.primitive
            if isinstance(primitive, View):
                (source,), (view,) = node.inputs, node.outputs
                self.users[source] += 1 if view in self.stored else self.users[view]
                if primitive.repeats or view in self.repeated:
                    self.repeated.add(source)
                if view in self._read_from_inside:
                    self._read_from_inside.add(source)
            else:
                self.users.update(inputs)
                self.stored.update(self._read_from_inside.intersection(node.outputs))
            self._read_from_inside |= inputs - own
            if isinstance(primitive, Elementwise):
                size = sizes.likely(node.outputs[0].type.size)
                self.repeated.update(x for x in inputs if sizes.likely(x.type.size) < size)
            elif primitive is arrays.gather:
                self.repeated.update(inputs)
            elif primitive in (control.cond, control.loop, control.host, control.bind_size):
                self.stored.update(inputs)


def _axes(shape: Shape) -> tuple[tuple[Atom, ...], Index]:
    """Loop variables for a shape, and the index that they spell."""
    every = [None if size == 1 else sizes.symbol("i", size) for size in shape]
    return tuple(axis for axis in every if axis), tuple(axis.dim if axis else 0 for axis in every)


def _constant(dtype: DType, number: Any) -> Term:
    return term("constant", dtype, repr(number))


def _is_true(value: Value) -> bool:
    return value.node is not None and value.node.primitive is arrays.constant and bool(value.node.attrs["array"])


class _Lowering:
    def __init__(self, graph: Graph) -> None:
        self.usage = _Usage(graph)
        self.buffers = {value: Buffer(value.type.dtype, value.type.size) for value in graph.parameters}
        self.steps: list[Step] = []
        self._inlined: dict[Value, frozenset[Value]] = {}  # each value with no buffer, and all that its term is made of
        self._lookups: dict[Atom, Term] = {}
        self._terms: dict[tuple[Value, Index], Term] = {}

    # Terms

    def element(self, value: Value, index: Index) -> Term:
        if value in self.buffers:
            return self._indexed("load", value.type.dtype, self.buffers[value], ravel(index, value.type.shape))
        if (value, index) not in self._terms:
            assert value.node
            self._terms[value, index] = self._compute(value.node, index)
        return self._terms[value, index]

    def _indexed(self, kind: loops.TermKind, dtype: DType, what: Any, index: Dim) -> Term:
        found = sorted(sizes.symbols_in(index).intersection(self._lookups), key=lambda atom: atom.key)
        return term(kind, dtype, what, tuple(self._lookups[atom] for atom in found), index)

    def _looked_up(self, position: Term, size: Dim) -> Dim:
        """An index that comes from data, clamped to `range(size)`."""
        for primitive, bound in ((scalar.minimum, size - 1), (scalar.maximum, 0)):
            position = term("apply", int64, primitive, (position, term("index", int64, index=bound)))
        symbol = sizes.symbol("k", size)
        self._lookups[symbol] = term("lookup", int64, symbol, (position,))
        return symbol.dim

    def _compute(self, node: Node, index: Index) -> Term:
        primitive, (dtype, shape) = node.primitive, node.outputs[0].type
        if isinstance(primitive, View):
            return self.element(node.inputs[0], primitive.locate(index, node.inputs[0].type.shape, **node.attrs))
        if isinstance(primitive, Elementwise):
            args = tuple(self.element(x, locate_broadcast(index, x.type.shape, shape)) for x in node.inputs)
            if primitive is scalar.cast and args[0].dtype is dtype:
                return args[0]
            return term("apply", dtype, primitive, args, origin=node.origin)
        if primitive is arrays.gather:
            (table, positions), axis = node.inputs, node.attrs["axis"]
            end = axis + len(positions.type.shape)
            row = self._looked_up(self.element(positions, index[axis:end]), table.type.shape[axis])
            return self.element(table, (*index[:axis], row, *index[end:]))
        if primitive is arrays.constant:
            return _constant(dtype, node.attrs["array"].item())
        return self._indexed("index", int64, None, index[0] if primitive is arrays.iota else node.attrs["size"])

    # Buffers

    def _fill(
        self, target: Buffer | Failure, source: Value, origin: Origin | None, offset: Callable[[Index], Dim], **how: Any
    ) -> None:
        if source.type.size != 0:
            axes, index = _axes(source.type.shape)
            place = self._indexed("place", int64, None, offset(index))
            self.steps.append(Stage(target, place, self.element(source, index), axes, origin, **how))

    def _declared(self, value: Value) -> Buffer:
        self.buffers[value] = Buffer(value.type.dtype, value.type.size)
        self.steps.append(loops.Declare(self.buffers[value]))
        return self.buffers[value]

    def stored(self, value: Value) -> Buffer:
        """The buffer of a value, computed here if it has none."""
        if value in self.buffers:
            return self.buffers[value]
        assert value.node
        (dtype, shape), buffer = value.type, Buffer(value.type.dtype, value.type.size)
        if value.node.primitive is arrays.constant:
            return Buffer(dtype, buffer.size, value.node.attrs["array"])
        if buffer.size == 0:
            self.steps.append(loops.Declare(buffer))
            return buffer
        _, index = _axes(shape)
        first = self.element(value, index)
        if first.kind == "load" and first.what.size == buffer.size and first.index == ravel(index, shape):
            buffer = first.what  # only a reshape
        else:
            self._fill(buffer, value, value.node.origin, lambda index: ravel(index, shape))
        return buffer

    def assign(self, targets: Sequence[Buffer], values: Sequence[Value]) -> None:
        """Copy values to buffers as if all at once. Planning memory removes most of these copies."""
        sources = [self.stored(value) for value in values]
        overwritten = set(targets)
        for at, source in enumerate(sources):
            if source in overwritten and source is not targets[at]:
                sources[at] = Buffer(source.dtype, source.size)
                self.steps.append(loops.Copy(sources[at], source))
        self.steps += [loops.Copy(*pair) for pair in zip(targets, sources, strict=True) if pair[0] is not pair[1]]

    def _made_of(self, value: Value) -> frozenset[Value]:
        return frozenset([value]) if value in self.buffers else self._inlined[value]

    def _inline_or_store(self, node: Node) -> None:
        (value,) = node.outputs
        parts = self._inlined[value] = frozenset([value]).union(*map(self._made_of, node.inputs))
        nodes = [part.node for part in parts if part.node and part not in self.buffers]
        cost = sum(inner.primitive.cost for inner in nodes if isinstance(inner.primitive, Elementwise))
        size = sizes.likely(value.type.size)
        streams = sum(2 * sizes.likely(part.type.size) > size for part in parts if part in self.buffers)
        shared = self.usage.users[value] > 1 or (value in self.usage.repeated and size > 1)
        costly = shared and not isinstance(node.primitive, View) and (cost > RECOMPUTE_COST or streams > 1)
        is_literal = node.primitive is arrays.constant and size == 1
        needed = value in self.usage.stored or node.primitive is arrays.constant
        if not is_literal and (needed or costly or len(nodes) > LONGEST_INLINED or size == 0):
            self.buffers[value] = self.stored(value)

    # Nodes

    def region(self, graph: Graph, targets: Sequence[Buffer], results: Sequence[Value]) -> list[Step]:
        outer, self.steps = self.steps, []
        for node in graph.nodes:
            _RULES.get(node.primitive, _Lowering._inline_or_store)(self, node)
        self.assign(targets, results)
        steps, self.steps = self.steps, outer
        return steps

    def _reduce(self, node: Node) -> None:
        (source,), (result,), reduced = node.inputs, node.outputs, node.attrs["axes"]
        if result.type.size == 0:
            self._declared(result)
            return
        axes, index = _axes(source.type.shape)
        inner = {index[at] for at in reduced}
        kept = [position for at, position in enumerate(index) if at not in reduced]
        self.buffers[result] = Buffer(result.type.dtype, result.type.size)
        stage = Stage(
            self.buffers[result],
            term("place", int64, index=ravel(kept, result.type.shape)),
            self.element(source, index),
            tuple(axis for axis in axes if axis.dim not in inner),
            node.origin,
            node.attrs["kind"],
            tuple(axis for axis in axes if axis.dim in inner),
        )
        self.steps.append(stage)

    def _write_part(self, node: Node, part: Value, starts: Shape, steps: tuple[int, ...]) -> None:
        shape = node.outputs[0].type.shape

        def offset(index: Index) -> Dim:
            return ravel(locate_slice(index, shape, starts, steps, part.type.shape), shape)

        self._fill(self.buffers[node.outputs[0]], part, node.origin, offset, whole=False)

    def _concat(self, node: Node) -> None:
        self._declared(node.outputs[0])
        axis, rank = node.attrs["axis"], len(node.outputs[0].type.shape)
        starts: list[Dim] = [0] * rank
        for part in node.inputs:
            self._write_part(node, part, tuple(starts), (1,) * rank)
            starts[axis] += part.type.shape[axis]

    def _copy_base(self, node: Node) -> Buffer:
        """Start the result as a copy of the first input. The copy is free unless that input is read afterwards."""
        (base, *others), (result,) = node.inputs, node.outputs
        source = self.buffers[base] = self.stored(base)
        for other in others:
            if any(self.buffers.get(part) is source for part in self._made_of(other)):
                early = Buffer(other.type.dtype, other.type.size)
                self.steps.append(loops.Copy(early, self.stored(other)))
                self.buffers[other] = early
        self.buffers[result] = Buffer(source.dtype, source.size)
        self.steps.append(loops.Copy(self.buffers[result], source))
        return self.buffers[result]

    def _update(self, node: Node) -> None:
        self._copy_base(node)
        self._write_part(node, node.inputs[1], **node.attrs)

    def _scatter(self, node: Node) -> None:
        target, (base, positions, rows) = self._copy_base(node), node.inputs

        def offset(index: Index) -> Dim:
            row = self._looked_up(self.element(positions, index[:1]), base.type.shape[0])
            return ravel((row, *index[1:]), base.type.shape)

        self._fill(target, rows, node.origin, offset, whole=False, serial=True)

    def _check(self, node: Node) -> None:
        self._fill(Failure(node.attrs["complaint"], node.origin), node.inputs[0], node.origin, lambda index: 0)

    def _check_size(self, node: Node) -> None:
        self.steps.append(loops.SizeCheck(node.attrs["violation"], Failure(node.attrs["complaint"], node.origin)))

    def _bind_size(self, node: Node) -> None:
        source = self.stored(node.inputs[0])
        self.steps.append(loops.BindSize(node.attrs["symbol"], source))

    def _host(self, node: Node) -> None:
        operands = [(value.type, self.stored(value)) for value in node.inputs]
        self.steps.append(loops.Host(node.attrs["function"], operands))

    def _undefined(self, node: Node) -> None:
        self._declared(node.outputs[0])

    def _nested(self, graph: Graph, targets: Sequence[Buffer], results: Sequence[Value]) -> list[Step]:
        # A buffer that an outer value gets inside the region exists only there.
        buffers, terms = dict(self.buffers), self._terms
        self._terms = {}
        steps = self.region(graph, targets, results)
        self.buffers, self._terms = buffers, terms
        return steps

    def _cond(self, node: Node) -> None:
        condition, results = self.stored(node.inputs[0]), [Buffer(v.type.dtype, v.type.size) for v in node.outputs]
        blocks = [self._nested(arm, results, arm.results) for arm in node.regions]
        self.steps.append(loops.Branch(condition, blocks))
        self.buffers.update(zip(node.outputs, results, strict=True))

    def _loop(self, node: Node) -> None:
        (body,) = node.regions
        skip = int(_is_true(node.inputs[0]) and _is_true(body.results[0]))  # only the count ends it
        state = [Buffer(value.type.dtype, value.type.size) for value in node.inputs]
        self.assign(state[skip:], node.inputs[skip:])
        self.buffers.update(zip(body.parameters, state[1:], strict=True))
        block = self._nested(body, state[skip:], body.results[skip:])
        self.steps.append(loops.Loop(None if skip else state[0], node.attrs["index"], node.attrs["count"], [block]))
        self.buffers.update(zip(node.outputs, state[1:], strict=True))


_RULES = {
    arrays.reduce: _Lowering._reduce,
    arrays.concat: _Lowering._concat,
    arrays.update: _Lowering._update,
    arrays.scatter: _Lowering._scatter,
    control.check: _Lowering._check,
    control.check_size: _Lowering._check_size,
    control.bind_size: _Lowering._bind_size,
    control.host: _Lowering._host,
    control.undefined: _Lowering._undefined,
    control.cond: _Lowering._cond,
    control.loop: _Lowering._loop,
}


def lower(graph: Graph, written_back: Mapping[int, int]) -> Schedule:
    """`written_back` maps the position of a result to that of the parameter which it overwrites."""
    lowering = _Lowering(graph)
    inputs = [lowering.buffers[value] for value in graph.parameters]
    targets = [
        inputs[written_back[at]] if at in written_back else Buffer(value.type.dtype, value.type.size)
        for at, value in enumerate(graph.results)
    ]
    outputs = [buffer for at, buffer in enumerate(targets) if at not in written_back]
    return Schedule(inputs, outputs, lowering.region(graph, targets, graph.results))
