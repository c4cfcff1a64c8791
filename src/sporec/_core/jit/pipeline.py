"""The stages of one compile, in order, and what can be seen of them."""

from __future__ import annotations

import itertools
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from sporec import context
from sporec._core.ir.graph import Node
from sporec._core.ir.text import show_graph, verify
from sporec._core.jit.optimize import optimize
from sporec.codegen import generate
from sporec.codegen.backend import backend_for
from sporec.codegen.schedule.planning import ScheduledPlan, Work
from sporec.frontend import Traced
from sporec.runtime.plan import Plan
from sporec.runtime.platform import selected_platform
from sporec.runtime.target import Target

_saved = itertools.count()


@dataclass(frozen=True, repr=False)
class Explanation:
    """What a function compiles to."""

    graph: str  # as it goes to the code generator
    source: str  # a Python module with every kernel
    kernels: list[str]  # their names
    fallbacks: list[str]  # every step that runs outside the kernels
    stages: dict[str, str]  # the graph after the front end and after each pass

    def __repr__(self) -> str:
        return f"{self.graph}\n{self.source}\nfallbacks: {self.fallbacks}"


@dataclass(frozen=True)
class Compiled:
    traced: Traced
    plan: Plan
    target: Target
    explanation: Explanation | None
    work: Work
    written: list[Node]  # every node that the front end made, if there is an explanation


def log(topic: str, message: str) -> None:
    if topic in os.environ.get("SPOREC_LOG", ""):
        print(f"sporec: {message}", file=sys.stderr)


def _fallbacks(traced: Traced) -> list[str]:
    steps = traced.host_steps
    names = (f"{node.attrs['function'].__name__} at {node.origin.place if node.origin else '?'}" for node in steps)
    return list(dict.fromkeys(names))


def compile_traced(title: str, traced: Traced, explain: bool = False) -> Compiled:
    save = context.get_context("save_graphs")
    target = selected_platform().device().target
    stages = {}

    def reached(stage: str) -> None:
        if explain or save:
            verify(traced.graph)
            stages[stage] = show_graph(traced.graph)

    reached("frontend")
    written = list(traced.graph.walk()) if stages else []
    optimize(traced.graph, backend_for(target), traced.weights, reached)
    plan = generate(traced.graph, traced.arguments.symbols, traced.results.written_back, traced.weights, target)
    assert isinstance(plan, ScheduledPlan) and plan.work
    work, plan.work = plan.work, None  # the plan outlives this compile, and must not keep the loops alive

    for step in _fallbacks(traced):
        log("fallbacks", f"fallback: {step}")
    explanation = None
    if stages:
        graph, kernels = next(reversed(stages.values())), [kernel.name for kernel in plan.kernels.values()]
        explanation = Explanation(graph, plan.source, kernels, _fallbacks(traced), stages)
        if save:
            _save(explanation, title)
    return Compiled(traced, plan, target, explanation, work, written)


def _save(explanation: Explanation, title: str) -> None:
    name = re.sub(r"\W+", "_", title.rpartition("<locals>.")[2])
    folder = Path(context.get_context("save_graphs_path"), f"{name}_{os.getpid()}_{next(_saved)}")
    folder.mkdir(parents=True, exist_ok=True)
    for at, (stage, text) in enumerate(explanation.stages.items()):
        (folder / f"{at:02}_{stage}.ir").write_text(text, encoding="utf-8", errors="replace")
    (folder / "kernels.py").write_text(explanation.source, encoding="utf-8")
