"""The backward pass: it walks nodes from last to first, and applies their rules to tensors.

While compiling, those tensors add nodes to the same graph, so that the gradient is fused like any other code.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext

from sporec.autodiff import tapes
from sporec.autodiff.activity import rules_of, spread
from sporec.autodiff.cotangents import Cotangent
from sporec.autodiff.recording import Recording
from sporec.autodiff.rules import Sparse
from sporec.ir.graph import Graph, Node, Value, values_read_by
from sporec.ops.operands import expanded, zeros_of
from sporec.ops.shaping import sliced
from sporec.primitives import control, scalar, views
from sporec.tensors.replay import Replay
from sporec.tensors.tensor import Tensor, apply, from_value, value_of
from sporec.tensors.trace import Trace, current
from sporec.typeinfer import sizes
from sporec.typeinfer.sizes import Atom, Dim


class Backward:
    def __init__(self, trace: Trace, graph: Graph, nodes: Sequence[Node], leaves: Sequence[Value]) -> None:
        """`nodes` are some of `graph`, which belongs to `trace`."""
        self.trace, self.graph, self.nodes, self.leaves = trace, graph, nodes, set(leaves)
        self.active = set(leaves)
        spread(nodes, self.active)
        self.cotangents: dict[Value, Cotangent] = {}
        self._places = {node: at for at, node in enumerate(nodes) if node.block and not node.has_effect}
        self._rebuilt: dict[Value, Value] = {}
        self._block: object = None  # of the node whose rule is running

    # Cotangents

    def add(self, value: Value, part: Cotangent | Sparse) -> None:
        if value not in self.active:
            return
        if isinstance(part, Sparse):
            self.cotangents[value] = Cotangent(part.added_to(self.total(value)))
        else:
            part = part.fitted(value.type)
            self.cotangents[value] = self.cotangents[value] + part if value in self.cotangents else part

    def total(self, value: Value) -> Tensor:
        return self.cotangents[value].plain() if value in self.cotangents else zeros_of(value.type)

    # What the forward pass has computed

    def _is_dropped(self, value: Value, block: object) -> bool:
        """What a block reads from another is kept, or it would have to rebuild all the blocks before it."""
        return value.node is not None and value.node in self._places and block in (None, value.node.block)

    def saved(self, value: Value) -> Value:
        if not self._is_dropped(value, self._block):
            return value
        needed: set[Node] = set()
        pending = [value]
        while pending:
            if (part := pending.pop()) not in self._rebuilt and part.node and part.node not in needed:
                needed.add(part.node)
                pending += [read for read in values_read_by(part.node) if self._is_dropped(read, part.node.block)]
        for node in sorted(needed, key=self._places.__getitem__):
            replay = Replay(self.trace)
            dropped = (read for read in values_read_by(node) if self._is_dropped(read, node.block))
            replay.values.update((read, self._rebuilt[read]) for read in dropped)
            with self.trace.setting(is_rebuilding=True):
                outputs = replay.run(Graph([], [node], list(node.outputs)))
            self._rebuilt.update(zip(node.outputs, outputs, strict=True))
        return self._rebuilt[value]

    def tensor(self, value: Value) -> Tensor:
        if isinstance(self.trace, Recording):  # it rebuilds what it has dropped by itself
            return from_value(self.trace, value) if current() is self.trace else self.trace.concrete(value)
        return from_value(self.trace, self.saved(value))

    # Nodes

    def run(self) -> None:
        special = {control.cond: self._cond, control.loop: self._loop, control.mark: self._mark}
        for node in reversed(self.nodes):
            if any(value in self.cotangents for value in node.outputs):
                self._block, trace = node.block, current()
                rebuilds = node.block is not None or self.trace.is_rebuilding
                with trace.setting(origin=node.origin, is_rebuilding=rebuilds) if trace else nullcontext():
                    try:
                        special.get(node.primitive, self._primitive)(node)
                    except Exception as error:
                        vars(error).setdefault("origin", node.origin)
                        raise
            for value in node.outputs:
                if value not in self.leaves:
                    self.cotangents.pop(value, None)
                if isinstance(self.trace, Recording) and node.block:
                    self.trace.release(value)

    def _primitive(self, node: Node) -> None:
        primitive, g = node.primitive, self.cotangents[node.outputs[0]]
        tensors = [self.tensor(value) for value in (*node.outputs, *node.inputs)]
        moves_mask = g.mask is not None and primitive in (views.reshape, views.transpose)
        if not moves_mask and not isinstance(primitive, scalar.Elementwise):
            g = Cotangent(g.plain())
        for at, rule in rules_of(node):
            part = rule(g.value, *tensors, **node.attrs) if node.inputs[at] in self.active else None
            if isinstance(part, Tensor):
                part = Cotangent(part, g.mask)
                if moves_mask and g.mask is not None:
                    part = Cotangent(part.value, rule(expanded(g.mask, g.value._type.shape), *tensors, **node.attrs))
                elif primitive is scalar.select:
                    part = part.only(tensors[1] if at == 1 else ~tensors[1])
            if part is not None:
                self.add(node.inputs[at], part)

    def _mark(self, node: Node) -> None:
        for source, output in zip(node.inputs, node.outputs, strict=False) if node.attrs["flows"] else ():
            if output in self.cotangents:
                self.add(source, self.cotangents[output])
        arguments = node.inputs[len(node.outputs) :]
        if any(wanted := [value in self.active for value in arguments]):
            tensors = [list(map(self.tensor, values)) for values in (node.outputs, arguments)]
            parts = node.attrs["rule"](list(map(self.total, node.outputs)), *tensors, wanted, *node.attrs["extras"])
            first = self.cotangents.get(node.outputs[0])
            for value, part in zip(arguments, parts, strict=True):
                if part is not None:
                    self.add(value, Cotangent(part, first.mask if first and node.attrs.get("by_lane") else None))

    # Control flow. The backward pass of a region first runs the region again.

    def _region(
        self, region: Graph, given: Mapping[Value, Value], symbols: Mapping[Atom, Dim], leaves: Sequence[Value]
    ) -> tuple[Backward, list[Value]]:
        """The backward pass for a copy of the region, to be seeded and run; and the copy's results."""
        replay, graph = Replay(self.trace, symbols, effects=False), self.trace.region.graph
        replay.values.update(given)
        start, results = len(graph.nodes), replay.run(Graph([], region.nodes, region.results))
        return Backward(self.trace, graph, graph.nodes[start:], [given[leaf] for leaf in leaves]), results

    def _values(self, make: Callable[[Value], Tensor], values: Sequence[Value]) -> list[Value]:
        return [value_of(self.trace, make(value)) for value in values]

    def _cond(self, node: Node) -> None:
        trace, given = self.trace, {value: self.saved(value) for value in values_read_by(node)}
        leaves, arms, reached = [value for value in given if value in self.active], [], []
        for region in node.regions:
            with trace.nested() as arm:
                inner, results = self._region(region, given, {}, leaves)
                inner.cotangents.update((given[v], self.cotangents[v]) for v in leaves if v in self.cotangents)
                for output, result in zip(node.outputs, results, strict=True):
                    if output in self.cotangents:
                        inner.add(result, self.cotangents[output])
                inner.run()
                arm.results = self._values(inner.total, [given[leaf] for leaf in leaves])
            arms.append(arm)
            reached.append({leaf for leaf in leaves if given[leaf] in inner.cotangents})
        test = given[node.inputs[0]]
        backward = trace.add(control.cond, [test], [leaf.type for leaf in leaves])
        backward.regions = tuple(arms)
        masks = {(True, True): None, (True, False): from_value(trace, test), (False, True): ~from_value(trace, test)}
        for leaf, output in zip(leaves, backward.outputs, strict=True):
            if (which := (leaf in reached[0], leaf in reached[1])) in masks:
                self.cotangents[leaf] = Cotangent(from_value(trace, output), masks[which])

    def _taped(self, node: Node, given: Mapping[Value, Value]) -> tuple[list[Value], Dim]:
        """For each carried value, what it was in every round; and the number of rounds."""
        trace, graph, carried = self.trace, self.graph, len(node.outputs)
        if tapes.is_counted(node):
            rounds = sizes.relu(node.attrs["count"])
        else:
            symbol = trace.symbol("n")
            trace.add(control.bind_size, [tapes.count_rounds(graph, node)], symbol=symbol)
            rounds = symbol.dim
        if node.block or not tapes.is_counted(node):  # the tapes' length has to be known before they are filled
            replay, graph = Replay(trace, effects=False), trace.region.graph
            replay.values.update(given)
            replay.run(Graph([], [node], []))
            node = graph.nodes[-1]
        return [tapes.tape(graph, node, value, rounds) for value in node.regions[0].parameters[:carried]], rounds

    def _loop(self, node: Node) -> None:
        trace, (loop_body,), firsts, outputs = self.trace, node.regions, node.inputs[1:], node.outputs
        body = Graph(loop_body.parameters[:], loop_body.nodes[:], loop_body.results[1:])  # as it is without tapes
        given = {value: self.saved(value) for value in values_read_by(node)}
        read = values_read_by(Node(control.loop, (), {}, None, regions=(body,)))
        outer = [value for value in read if value in self.active]
        live = [at for at, value in enumerate(body.parameters) if value in self.active]
        leaves = [*(body.parameters[at] for at in live), *outer]
        stacks, rounds = self._taped(node, given)
        always, starts = trace.constant(True), self._values(self.total, [*(outputs[at] for at in live), *outer])
        with trace.nested() as graph:
            index = trace.symbol("i", rounds)
            sums = [Cotangent(from_value(trace, trace.parameter(value.type, trace.region))) for value in starts]
            for value, stack in zip(body.parameters, stacks, strict=True):
                row = sliced(from_value(trace, stack), 0, rounds - 1 - index.dim, 1)
                given[value] = value_of(trace, apply(views.reshape, row, shape=value.type.shape))
            inner, results = self._region(body, given, {node.attrs["index"]: rounds - 1 - index.dim}, leaves)
            inner.cotangents.update(zip((given[value] for value in outer), sums[len(live) :], strict=True))
            for at, cotangent in zip(live, sums, strict=False):
                inner.add(results[at], cotangent)
            inner.run()
            graph.results = [always, *self._values(inner.total, [given[leaf] for leaf in leaves])]
        backward = trace.add(control.loop, [always, *starts], [v.type for v in starts], index=index, count=rounds)
        backward.regions = (graph,)
        ends = [Cotangent(from_value(trace, value)) for value in backward.outputs]
        self.cotangents.update(zip(outer, ends[len(live) :], strict=True))
        for at, cotangent in zip(live, ends, strict=False):
            self.add(firsts[at], cotangent)
