"""Writing a graph node by node, with its control flow and its checks."""

from __future__ import annotations

from collections.abc import Sequence

from onnx import GraphProto, NodeProto, ValueInfoProto, helper

from sporec._core.aot.onnx import arrays, elementwise, large
from sporec._core.aot.onnx.builder import Builder, Inexpressible, Ref, described
from sporec._core.ir.graph import Graph, Node, Origin, Value
from sporec._core.primitives import control
from sporec.errors import CompileError
from sporec.typeinfer.dtypes import bfloat16, bool_, int32, int64


def refusal(what: str, origin: Origin | None) -> CompileError:
    message = f"an ONNX model cannot express {what}"
    return CompileError(origin.annotate(message) if origin else message)


def prune(graph: GraphProto) -> set[str]:
    """Drop the nodes that no output needs. Returns every name that is still read."""
    needed, kept = {output.name for output in graph.output}, list[NodeProto]()
    for node in reversed(graph.node):
        if not needed.isdisjoint(node.output):
            needed.update(node.input, *(prune(attr.g) for attr in node.attribute if attr.HasField("g")))
            kept.append(node)
    del graph.node[:]
    graph.node.extend(reversed(kept))
    return needed


class Writer:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.refs: dict[Value, Ref] = {}

    def write(self, graph: Graph) -> list[Ref]:
        for node in graph.nodes:
            try:
                results = self._node(node, *(self.refs[value] for value in node.inputs))
            except Inexpressible as error:
                raise refusal(str(error), node.origin) from None
            self.refs.update(zip(node.outputs, results, strict=True))
        return [self.refs[value] for value in graph.results]

    def _node(self, node: Node, *inputs: Ref) -> Sequence[Ref]:
        b, primitive = self.builder, node.primitive
        for dtype in (value.type.dtype for value in (*node.inputs, *node.outputs)):
            if dtype is bfloat16 or dtype.is_complex:
                raise Inexpressible(f"work in {dtype.name}, for which ONNX Runtime has few kernels")
        if primitive in large.RULES:
            return [large.RULES[primitive][1](b, node, *inputs)]
        if primitive in elementwise.RULES:
            return [elementwise.RULES[primitive](*inputs, **node.attrs)]
        if primitive in arrays.RULES:
            return [arrays.RULES[primitive](b, node, *inputs)]
        if primitive is control.cond:
            return self._cond(node, *inputs)
        if primitive is control.loop:
            return self._loop(node, *inputs)
        if primitive is control.bind_size:
            b.known_sizes[node.attrs["symbol"].dim] = inputs[0].reshape([1])
        elif primitive is control.check:
            self._check(node, (~inputs[0]).cast(int32).op("ReduceMax", keepdims=0) > 0)
        elif primitive is control.check_size:
            self._check(node, b.size(node.attrs["violation"]).cast(bool_))
        else:
            raise Inexpressible(f"the operation {primitive.name}")
        return []

    def _check(self, node: Node, failed: Ref) -> None:
        message = node.attrs["error_template"].message()
        self.builder.check(failed, f"{node.origin.place}: {message}" if node.origin else message)

    def _region(self, region: Graph, inputs: Sequence[ValueInfoProto] = ()) -> GraphProto:
        """Its results are the region's, and then the value that has passed through the checks."""
        results = [*self.write(region), self.builder.checked]
        shapes = [*(value.type.shape for value in region.results), (1,)]
        outputs = [described(ref.op("Identity"), shape) for ref, shape in zip(results, shapes, strict=True)]
        return helper.make_graph(self.builder.nodes, "region", inputs, outputs)

    def _add(self, kind: str, node: Node, inputs: Sequence[str], **regions: GraphProto) -> list[Ref]:
        b = self.builder
        outputs, b.checked = [b.fresh(f"/{kind}", x.type.dtype) for x in node.outputs], b.fresh("/checked", int64)
        b.nodes.append(helper.make_node(kind, inputs, [ref.name for ref in (*outputs, b.checked)], **regions))  # type: ignore[arg-type]
        return outputs

    def _cond(self, node: Node, condition: Ref) -> list[Ref]:
        # The checks of an arm depend on the condition, so that one that always fails is not folded at load time.
        checked, arms = self.builder.checked * condition.cast(int64), []
        for arm in node.regions:
            with self.builder.nested(checked):
                arms.append(self._region(arm))
        return self._add("If", node, [condition.name], then_branch=arms[0], else_branch=arms[1])

    def _loop(self, node: Node, *inputs: Ref) -> list[Ref]:
        b, (body,), count = self.builder, node.regions, node.attrs["count"]
        index, going, checked = b.fresh("/round", int64), b.fresh("/going", bool_), b.fresh("/checked", int64)
        self.refs.update((value, b.fresh("/carried", value.type.dtype)) for value in body.parameters)
        carried = [described(self.refs[value], value.type.shape) for value in body.parameters]
        with b.nested(checked):
            b.known_sizes[node.attrs["index"].dim] = index.reshape([1])
            graph = self._region(body, [described(index, ()), described(going, ()), *carried, described(checked, (1,))])
        limit = "" if count is None else b.scalar(count).name
        return self._add("Loop", node, [limit, *(ref.name for ref in (*inputs, b.checked))], body=graph)
