"""From graph to stages. Views and cheap elementwise work are written into their users; the rest gets a buffer."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sporec.codegen import loops, nests
from sporec.codegen.loops import Buffer, Schedule, Stage, Step, Term, Tile, term
from sporec.codegen.usage import Usage, prepared_values
from sporec.ir.graph import Graph, Node, Origin, Value
from sporec.primitives import arrays, control, scalar
from sporec.primitives.scalar import Elementwise
from sporec.primitives.views import Index, View, locate_broadcast, locate_slice
from sporec.runtime.plan import Failure
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, int64
from sporec.typeinfer.shapes import Shape, ravel, unravel
from sporec.typeinfer.sizes import Atom, Dim

RECOMPUTE_COST = 3  # up to this cost, computing a value again is cheaper than storing it
LONGEST_INLINED = 48  # nodes in one expression

Order = tuple[int, ...]  # a value's axes, from the one that is outermost in memory
ChooseTile = Callable[[DType, Dim, Dim], Tile]  # for a product of so many rows and columns


def _axes(shape: Shape, order: Order | None = None) -> tuple[tuple[Atom, ...], Index]:
    """Loop variables for a shape, outermost first, and the index that they spell."""
    every = [None if size == 1 else sizes.symbol("i", size) for size in shape]
    nest = every if order is None else [every[at] for at in order]
    return tuple(axis for axis in nest if axis), tuple(axis.dim if axis else 0 for axis in every)


def _constant(dtype: DType, number: Any) -> Term:
    return term("constant", dtype, repr(number))


def _cost(node: Node) -> int:
    copies = node.primitive is scalar.cast and node.inputs[0].type.dtype is node.attrs["dtype"]
    return node.primitive.cost if isinstance(node.primitive, Elementwise) and not copies else 0


def _is_true(value: Value) -> bool:
    return value.node is not None and value.node.primitive is arrays.constant and bool(value.node.attrs["array"])


class _Lowering:
    def __init__(self, graph: Graph, weights: Collection[int], choose_tile: ChooseTile) -> None:
        self.usage, self.choose_tile = Usage(graph), choose_tile
        self.prepared = prepared_values(graph, [graph.parameters[at] for at in weights], self.usage)
        self.preparation: list[Step] = []
        self.orders: dict[Value, Order] = {}  # of the values that are not stored row by row
        self._packed: dict[tuple[Value, int], Buffer] = {}
        self.buffers = {value: Buffer(value.type.dtype, value.type.size) for value in graph.parameters}
        self.steps: list[Step] = []
        self._inlined: dict[Value, frozenset[Value]] = {}  # each value with no buffer, and all that its term is made of
        self._lookups: dict[Atom, Term] = {}
        self._terms: dict[tuple[Value, Index], Term] = {}

    # Terms

    def offset(self, value: Value, index: Index) -> Dim:
        order = self.orders.get(value, range(len(index)))
        return ravel([index[axis] for axis in order], tuple(value.type.shape[axis] for axis in order))

    def natural_order(self, value: Value) -> Order:
        """The order in which the largest tensor that `value` is computed from lies in memory."""
        axes, index = _axes(value.type.shape)
        loads = [node for node in loops.walk_terms(self.element(value, index)) if node.kind == "load"]
        whole = [node for node in loads if sizes.symbols_in(node.index).issuperset(axes)]
        strides = [sizes.coefficient(whole[0].index, axis) for axis in axes] if whole else [None]
        if None in strides:
            return tuple(range(len(index)))
        reach = {axis.dim: abs(sizes.likely(stride or 0)) for axis, stride in zip(axes, strides, strict=True)}
        moved = iter(sorted((at for at, i in enumerate(index) if i != 0), key=lambda at: -reach[index[at]]))  # type: ignore[index]
        return tuple(at if i == 0 else next(moved) for at, i in enumerate(index))

    def _lay_out(self, value: Value, order: Order) -> None:
        if order != tuple(sorted(order)) and value not in self.usage.stored:
            self.orders[value] = order

    def element(self, value: Value, index: Index) -> Term:
        if value in self.buffers:
            return self._indexed("load", value.type.dtype, self.buffers[value], self.offset(value, index))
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
        self,
        target: Buffer | Failure,
        source: Value,
        origin: Origin | None,
        offset: Callable[[Index], Dim],
        order: Order | None = None,
        **how: Any,
    ) -> None:
        if source.type.size != 0:
            axes, index = _axes(source.type.shape, order)
            place = self._indexed("place", int64, None, offset(index))
            self.steps.append(Stage(target, place, self.element(source, index), axes, origin, **how))

    def _declared(self, value: Value) -> Buffer:
        self.buffers[value] = Buffer(value.type.dtype, value.type.size)
        self.steps.append(loops.Declare(self.buffers[value]))
        return self.buffers[value]

    def stored(self, value: Value) -> Buffer:
        """The buffer of a value, row by row, computed here if it has none."""
        if value in self.buffers and value not in self.orders:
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

    def _move(self, value: Value, buffer: Buffer) -> None:
        self.buffers[value] = buffer
        self.orders.pop(value, None)

    def _store_naturally(self, value: Value) -> None:
        assert value.node
        if value.node.primitive is not arrays.constant and value.type.size != 0:
            self._lay_out(value, self.natural_order(value))
        if value in self.orders:
            buffer = Buffer(value.type.dtype, value.type.size)
            self._fill(buffer, value, value.node.origin, lambda index: self.offset(value, index), self.orders[value])
        else:
            buffer = self.stored(value)
        self.buffers[value] = buffer

    def _made_of(self, value: Value) -> frozenset[Value]:
        return frozenset([value]) if value in self.buffers else self._inlined[value]

    def _inline_or_store(self, node: Node) -> None:
        (value,) = node.outputs
        parts = self._inlined[value] = frozenset([value]).union(*map(self._made_of, node.inputs))
        nodes = [part.node for part in parts if part.node and part not in self.buffers]
        cost = sum(map(_cost, nodes))
        size = sizes.likely(value.type.size)
        streams = sum(2 * sizes.likely(part.type.size) > size for part in parts if part in self.buffers)
        shared = self.usage.users[value] > 1 or (value in self.usage.repeated and size > 1)
        costly = shared and not isinstance(node.primitive, View) and (cost > RECOMPUTE_COST or streams > 1)
        is_literal = node.primitive is arrays.constant and size == 1
        needed = value in self.usage.stored or node.primitive is arrays.constant
        if not is_literal and (needed or costly or len(nodes) > LONGEST_INLINED or size == 0):
            self._store_naturally(value)

    # Nodes

    @contextmanager
    def _preparing(self, is_prepared: bool) -> Iterator[None]:
        steps, self.steps = self.steps, self.preparation if is_prepared else self.steps
        yield
        self.steps = steps

    def region(self, graph: Graph, targets: Sequence[Buffer], results: Sequence[Value]) -> list[Step]:
        outer, self.steps = self.steps, []
        for node in graph.nodes:
            with self._preparing(not self.prepared.isdisjoint(node.outputs)):
                _RULES.get(node.primitive, _Lowering._inline_or_store)(self, node)
        self.assign(targets, results)
        steps, self.steps = self.steps, outer
        return steps

    def _reduce(self, node: Node) -> None:
        (source,), (result,), reduced = node.inputs, node.outputs, node.attrs["axes"]
        if result.type.size == 0:
            self._declared(result)
            return
        remaining = [at for at in range(len(source.type.shape)) if at not in reduced]
        order = self.natural_order(source) if source.type.size != 0 else remaining
        self._lay_out(result, tuple(remaining.index(at) for at in order if at in remaining))
        outer = [remaining[at] for at in self.orders.get(result, range(len(remaining)))]
        axes, index = _axes(source.type.shape, (*outer, *reduced))
        inner = {index[at] for at in reduced}
        kept = tuple(index[at] for at in remaining)
        self.buffers[result] = Buffer(result.type.dtype, result.type.size)
        stage = Stage(
            self.buffers[result],
            term("place", int64, index=self.offset(result, kept)),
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

    def _pad(self, node: Node) -> None:
        (source,), (result,), margins = node.inputs, node.outputs, node.attrs["margins"]
        if node.attrs["dense"] and all(margin == (0, 0) for margin in margins):
            self.buffers[result] = self.stored(source)
            return
        if not node.attrs["dense"] and source.type.size != 0:
            self._lay_out(result, self.natural_order(source))
        target, order = self._declared(result), self.orders.get(result, tuple(range(len(margins))))

        def offset(index: Index) -> Dim:
            return self.offset(result, tuple(i + before for i, (before, _) in zip(index, margins, strict=True)))

        self._fill(target, source, node.origin, offset, order, whole=False)
        shape = [result.type.shape[axis] for axis in order]
        for at, (before, after) in enumerate(margins[axis] for axis in order):
            count, unit = sizes.product(shape[:at]), sizes.product(shape[at + 1 :])
            for start, width in ((0, before), (shape[at] - after, after)):
                if width != 0:
                    run = start * unit, count, shape[at] * unit, width * unit
                    self.steps.append(loops.Fill(target, *run, node.attrs["fill"]))

    def _pack(self, right: Value, width: int, origin: Origin | None) -> Buffer:
        """The right side of a product, in panels of `width` columns."""
        if (right, width) not in self._packed:
            *batch, depth, columns = right.type.shape
            full, rest = sizes.seal(columns // width), sizes.seal(columns % width)
            each = sizes.ceildiv(columns, width) * depth * width
            packed = self._packed[right, width] = Buffer(right.type.dtype, sizes.product(batch) * each)
            self.steps.append(loops.Declare(packed))
            if rest != 0:  # stray bits could be subnormal numbers, which are slow
                last = each - depth * width, sizes.product(batch), each, sizes.nonzero(rest) * depth * width
                self.steps.append(loops.Fill(packed, *last, 0))
            for first, count, used in ((0, full, width), (full, 1, rest)):
                axes, (*outer, panel, k, j) = _axes((*batch, count, depth, used))
                if loops.volume(axes) != 0:
                    offset = ravel(outer, tuple(batch)) * each + ((first + panel) * depth + k) * width + j
                    value = self.element(right, (*outer, k, (first + panel) * width + j))
                    self.steps.append(
                        Stage(packed, term("place", int64, index=offset), value, axes, origin, whole=False)
                    )
        return self._packed[right, width]

    def _matmul(self, node: Node) -> None:
        (left, right), (result,) = node.inputs, node.outputs
        (dtype, (*batch, rows, columns)), depth = result.type, left.type.shape[-1]
        target = self._declared(result) if result.type.size == 0 else Buffer(dtype, result.type.size)
        self.buffers[result] = target
        if result.type.size == 0:
            return

        def in_batch(operand: Value, index: Sequence[Dim]) -> Index:
            return locate_broadcast(tuple(index), operand.type.shape[:-2], tuple(batch))

        if columns == 1 or depth == 0 or (rows == 1 and right not in self.prepared):  # packing would not pay
            axes, (*outer, i, j, k) = _axes((*batch, rows, columns, depth))
            factors = (
                self.element(left, (*in_batch(left, outer), i, k)),
                self.element(right, (*in_batch(right, outer), k, j)),
            )
            place = term("place", int64, index=self.offset(result, (*outer, i, j)))
            value, inner = term("apply", dtype, scalar.multiply, factors, origin=node.origin), int(depth != 1)
            kept, reduced = axes[: len(axes) - inner], axes[len(axes) - inner :]
            self.steps.append(Stage(target, place, value, kept, node.origin, "plain_sum", reduced))
            return

        tile = self.choose_tile(dtype, rows, columns)
        with self._preparing(right in self.prepared):
            packed = self._pack(right, tile.columns, node.origin)
        group, row, column, step = (sizes.symbol("i", size) for size in (sizes.product(batch), rows, columns, depth))
        outer = list(unravel(group.dim, tuple(batch)))
        index = (*in_batch(left, outer), row.dim, step.dim)
        if (walk := nests.regular_walk(self.element(left, index), step)) is None:
            self._move(left, self.stored(left))
            walk = (step,), self.element(left, index)
        each = sizes.ceildiv(columns, tile.columns) * right.type.shape[-2] * tile.columns
        start = ravel(in_batch(right, outer), right.type.shape[:-2]) * each
        product = loops.Product(Buffer(dtype, target.size), (group, row, column), *walk, packed, start, tile)
        axes, (flat,) = _axes((target.size,))
        place = term("place", int64, index=flat)
        self.steps.append(Stage(target, place, loops.load(product.sums, flat), axes, node.origin, product=product))

    def _copy_base(self, node: Node) -> Buffer:
        """Start the result as a copy of the first input. The copy is free unless that input is read afterwards."""
        (base, *others), (result,) = node.inputs, node.outputs
        source = self.stored(base)
        self._move(base, source)
        for other in others:
            if any(self.buffers.get(part) is source for part in self._made_of(other)):
                early = Buffer(other.type.dtype, other.type.size)
                self.steps.append(loops.Copy(early, self.stored(other)))
                self._move(other, early)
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
        before = dict(self.buffers), dict(self.orders), dict(self._packed), self._terms
        self._terms = {}
        steps = self.region(graph, targets, results)
        self.buffers, self.orders, self._packed, self._terms = before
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
    arrays.matmul: _Lowering._matmul,
    arrays.pad: _Lowering._pad,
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


def lower(
    graph: Graph, written_back: Mapping[int, int], weights: Collection[int], stale: Atom, choose_tile: ChooseTile
) -> Schedule:
    """`written_back` maps the position of a result to that of the parameter which it overwrites.

    `weights` are the positions of the parameters that stay as they are, except before calls where `stale` is not 0.
    """
    lowering = _Lowering(graph, weights, choose_tile)
    inputs = [lowering.buffers[value] for value in graph.parameters]
    targets = [
        inputs[written_back[at]] if at in written_back else Buffer(value.type.dtype, value.type.size)
        for at, value in enumerate(graph.results)
    ]
    outputs = [buffer for at, buffer in enumerate(targets) if at not in written_back]
    steps = lowering.region(graph, targets, graph.results)
    read = {buffer for step in loops.walk_steps(steps) for buffer in loops.reads_of(step)}
    kept = [buffer for step in lowering.preparation for buffer in loops.writes_of(step) if buffer in read]
    return Schedule(inputs, outputs, [loops.Branch(stale, [lowering.preparation, []]), *steps] if kept else steps, kept)
