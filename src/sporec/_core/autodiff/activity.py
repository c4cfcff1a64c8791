"""Which values depend on what is being differentiated, and which ones a cotangent can reach."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

from sporec._core.autodiff.rules import RULES
from sporec._core.ir.graph import Node, Value
from sporec._core.primitives import control
from sporec.typeinfer.dtypes import bool_


def _missing(name: str, /, *_: Any, **__: Any) -> None:
    raise NotImplementedError(f"{name} has no gradient; use stop_gradient to go without one")


def rules_of(node: Node) -> list[tuple[int, Any]]:
    """The position and the rule of each input that has a gradient."""
    rules = RULES.get(node.primitive, [partial(_missing, node.primitive.name)] * len(node.inputs))
    rules = [rules] * len(node.inputs) if callable(rules) else rules
    return [(at, rule) for at, rule in enumerate(rules) if rule]


def spread(nodes: Sequence[Node], active: set[Value]) -> None:
    """Add to `active` what the nodes compute from it. Integers count, as they have gradients in MindSpore."""

    def follow(targets: Iterable[Value], sources: Iterable[Value]) -> None:
        active.update([target for target, source in zip(targets, sources, strict=False) if source in active])

    for node in nodes:
        if node.primitive is control.cond:
            for arm in node.regions:
                spread(arm.nodes, active)
                follow(node.outputs, arm.results)
        elif node.primitive is control.loop:
            (body,), known = node.regions, -1
            follow(body.parameters, node.inputs[1:])
            while known != len(active):
                known = len(active)
                spread(body.nodes, active)
                follow(body.parameters, body.results[1:])
            follow(node.outputs, body.parameters)
        elif node.primitive is control.compiled_call:
            reached = node.attrs["subgraph"].active_outputs(tuple([value in active for value in node.inputs]))
            active.update(compress(node.outputs, reached))
        elif not active.isdisjoint(node.inputs):
            if node.primitive is control.custom_vjp:
                follow(node.outputs, node.inputs if node.attrs["flows"] else ())
                sources = node.inputs[len(node.outputs) :]
            else:
                sources = tuple(node.inputs[at] for at, _ in rules_of(node))
            if not active.isdisjoint(sources):
                active.update(value for value in node.outputs if value.type.dtype is not bool_)


def reach(nodes: Sequence[Node], reached: set[Value]) -> None:
    """Add to `reached` the values that its cotangents can flow back to."""

    def follow(targets: Iterable[Value], sources: Iterable[Value]) -> None:
        reached.update([source for target, source in zip(targets, sources, strict=False) if target in reached])

    for node in reversed(nodes):
        if reached.isdisjoint(node.outputs):
            continue
        if node.primitive is control.cond:
            for arm in node.regions:
                follow(node.outputs, arm.results)
                reach(arm.nodes, reached)
        elif node.primitive is control.loop:
            (body,), known = node.regions, -1
            follow(node.outputs, body.parameters)
            while known != len(reached):
                known = len(reached)
                follow(body.parameters, body.results[1:])
                reach(body.nodes, reached)
            follow(body.parameters, node.inputs[1:])
        elif node.primitive is control.custom_vjp:
            follow(node.outputs, node.inputs if node.attrs["flows"] else ())
            reached.update(node.inputs[len(node.outputs) :])
        else:
            reached.update(node.inputs[at] for at, _ in rules_of(node))
