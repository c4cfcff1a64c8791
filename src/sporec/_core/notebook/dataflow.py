"""The graph after fusion: a box for each kernel, holding the operations fused in it, and the data between boxes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sporec._core.ir.graph import Origin
from sporec._core.jit.pipeline import Compiled
from sporec._core.notebook.launches import Launch, launches_of
from sporec._core.tensors.tensor import Tensor
from sporec.codegen.schedule import loops
from sporec.codegen.schedule.loops import Buffer, Step
from sporec.frontend.boundary import is_structure
from sporec.frontend.interpreter.joins import items_of
from sporec.typeinfer.sizes import Atom


@dataclass(eq=False)
class Box:
    kind: Literal["value", "kernel", "control", "fallback"]
    title: str
    note: str = ""
    operations: list[str] = field(default_factory=list)
    sources: list[Box] = field(default_factory=list)  # always earlier boxes
    governor: Box | None = None  # the branch or loop whose body starts here


def _places(lines: Sequence[Origin]) -> str:
    """Such as "net.py:3,4"."""
    numbers = defaultdict(list)
    for origin in sorted(lines, key=lambda origin: origin.line):
        numbers[origin.place.rpartition(":")[0]].append(str(origin.line))
    return "; ".join(f"{file}:{','.join(found)}" for file, found in numbers.items())


def _kernel_box(launch: Launch, within: str) -> Box:
    names = [name if count == 1 else f"{count} {name}" for name, count in launch.operations.items()]
    note = " · ".join(filter(None, [_places(launch.lines), within]))
    return Box("kernel", launch.kernel, note, names)


def _tensor_names(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, Tensor):
        yield name
    elif is_structure(value):
        for key, item in zip(value if isinstance(value, dict) else range(len(value)), items_of(value), strict=True):
            yield from _tensor_names(f"{name}[{key!r}]", item)


class _Flow:
    def __init__(self, compiled: Compiled) -> None:
        self.launches = launches_of(compiled)
        self.boxes: list[Box] = []
        self.writers: dict[Buffer | Atom, list[Box]] = defaultdict(list)  # weights and constants have none

    def add(self, box: Box, reads: Sequence[Buffer | Atom], writes: Sequence[Buffer] = ()) -> Box:
        box.sources = list(dict.fromkeys(source for buffer in reads for source in self.writers[buffer]))
        self.boxes.append(box)
        for buffer in writes:
            self.writers[buffer].append(box)
        return box

    def block(self, steps: list[Step], within: str = "") -> None:
        for step in steps:
            reads = loops.reads_of(step)
            match step:
                case loops.Kernel() | loops.Gemm() | loops.Sort() | loops.UserLaunch():
                    self.add(_kernel_box(self.launches[step, None], within), reads, loops.writes_of(step))
                case loops.Call():
                    for inner in step.routine.steps:
                        if isinstance(inner, loops.Kernel):
                            self.add(_kernel_box(self.launches[inner, step], within), reads, step.writes)
                case loops.Copy():
                    self.writers[step.target] += self.writers[step.source]
                case loops.Host():
                    self.add(Box("fallback", step.function.__name__, "runs in Python"), reads, loops.writes_of(step))
                case loops.Branch():
                    self._governed(self.add(Box("control", "if"), reads), step.blocks, ["if true", "if false"])
                case loops.Loop():
                    self._governed(self.add(Box("control", "loop"), reads), step.blocks, ["in a loop"])

    def _governed(self, governor: Box, blocks: list[list[Step]], notes: list[str]) -> None:
        start = len(self.boxes)
        for steps, note in zip(blocks, notes, strict=True):
            self.block(steps, note)
        inside = set(self.boxes[start:])
        for box in inside:
            if not box.governor and inside.isdisjoint(box.sources):
                box.governor = governor


def boxes_of(compiled: Compiled, parameters: Sequence[str]) -> list[Box]:
    """`parameters` are the names of the function's positional ones. Weights, and their packing, are left out."""
    assert compiled.work
    flow, traced, schedule = _Flow(compiled), compiled.traced, compiled.work.schedule
    named = [
        (parameters[at] if at < len(parameters) else f"argument {at}", x) for at, x in enumerate(traced.arguments.args)
    ]
    tensors = [name for pair in [*named, *traced.arguments.kwargs.items()] for name in _tensor_names(*pair)]
    names = [
        getattr(item.tensor, "name", "a tensor") if item.position is None else tensors[item.position]
        for item in traced.inputs
    ]
    for at, (item, value) in enumerate(zip(traced.inputs, traced.graph.parameters, strict=True)):
        if item.position is not None:
            flow.add(Box("value", names[at], str(value.type)), [], [schedule.inputs[at]])
    flow.block(schedule.steps[1:] if schedule.kept else schedule.steps)
    outputs, written_back = iter(schedule.outputs), traced.results.written_back
    for at, value in enumerate(traced.graph.results):
        if at in written_back:
            flow.add(
                Box("value", f"new {names[written_back[at]]}", str(value.type)), [schedule.inputs[written_back[at]]]
            )
        else:
            flow.add(Box("value", "result", str(value.type)), [next(outputs)])
    return flow.boxes
