"""Calling a kernel that the compiler did not write, from within the native plan."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sporec._core.primitives.user_kernel import kernel_call
from sporec._core.tensors.custom_vjp import differentiating, marked
from sporec._core.tensors.tensor import Tensor, apply
from sporec.typeinfer.shapes import Shape, TensorType
from sporec.typeinfer.sizes import Dim


@dataclass(frozen=True, eq=False)
class UserKernel:
    """`primitives/user_kernel.py` says what the statements in `reference` and `bodies` see."""

    name: str
    reference: str
    bodies: Mapping[str, str]  # by back end
    # From the inputs' types: the result's type, the ints to pass, and the number of tasks for each back end.
    plan: Callable[..., tuple[TensorType, Shape, Mapping[str, Dim]]]
    # Takes the inputs, the result and its cotangent. Without it, a gradient is an error.
    bprop: Callable[..., Sequence[Tensor]] | None = None

    def __post_init__(self) -> None:
        if not (self.name.isascii() and self.name.isidentifier()):
            raise ValueError(f"the name of a kernel must be an identifier in ASCII, got {self.name!r}")

    def __call__(self, *inputs: Tensor) -> Tensor:
        result, sizes, tasks = self.plan(*(x._type for x in inputs))
        output = apply(
            kernel_call,
            *inputs,
            name=self.name,
            result=result,
            sizes=tuple(sizes),
            bodies=tuple(self.bodies.items()),
            tasks=tuple(tasks[backend] for backend in self.bodies),
            reference=self.reference,
        )
        if self.bprop and (trace := differentiating()):
            output = marked(trace, output, inputs, flows=False, rule=self._gradients, extras=())
        return output

    def _gradients(
        self, cotangents: list[Tensor], results: list[Tensor], inputs: list[Tensor], wanted: list[bool]
    ) -> Sequence[Tensor]:
        assert self.bprop
        return self.bprop(*inputs, *results, *cotangents)
