"""How a CPU kernel reaches its memory."""

from __future__ import annotations

from sporec._core.ir.graph import Origin
from sporec._core.primitives.scalar import cast
from sporec.codegen.cpu.template_writer import TemplateWriter
from sporec.codegen.printing.writer import Local, dtype_name
from sporec.codegen.schedule.loops import Buffer, Kernel, Stage, Term
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import bfloat16
from sporec.typeinfer.sizes import Dim


class CpuWriter(TemplateWriter):
    scratch_bytes: Dim = 0

    def scratch(self, buffer: Buffer, count: Dim, first: Dim = 0) -> str:
        """Put `count` elements of `buffer` in the thread's own memory, from element `first` on. Returns its name."""
        name = self.fresh("t")
        start = f"scratch + {self.size(self.scratch_bytes)}" if self.scratch_bytes != 0 else "scratch"
        self._head.lines.append(f"{name} = buffer({start}, {dtype_name(buffer.dtype)})")
        self._pointers[buffer] = name, first
        self.scratch_bytes += sizes.ceildiv(count * buffer.dtype.itemsize, 64) * 64
        return name

    def is_scratch(self, buffer: Buffer) -> bool:
        return self._pointers.get(buffer, ("",))[0].startswith("t")

    def _load(self, node: Term, is_vector: bool) -> str:
        name, offset = self.pointer(node.what, node.index, "x")
        if not is_vector or not self.span:
            return f"load({name}, {self.index(offset)}, 1)"
        stride = self._stride(node)
        if stride is None:
            return f"gather({name}, {self.index(offset, in_every_lane=True)}, {self.span.count or self.span.lanes})"
        if stride == 1:
            return f"load({name}, {self.index(offset)}, {self.span.text})"
        size = self.size if self.any_size else self.literal  # a gather with a literal stride is a third quicker
        step = size(stride) if isinstance(stride, int) else self.index(stride)
        return f"load_strided({name}, {self.index(offset)}, {step}, {self.span.text})"

    def store(self, buffer: Buffer, place: Term, value: str, origin: Origin | None) -> None:
        is_vector = any(local.is_vector for local in self._inputs(place))
        name, offset = self.pointer(buffer, place.index, "y")
        if not is_vector or not self.span:
            text = f"store({name}, {self.index(offset)}, {value}, 1)"
        elif self._stride(place) == 1:
            text = f"store({name}, {self.index(offset)}, {value}, {self.span.text})"
        else:
            offsets = self.index(offset, in_every_lane=True)
            text = f"scatter({name}, {offsets}, {value}, {self.span.count or self.span.lanes})"
        self.line(text, origin)

    def scatter_in_order(self, stage: Stage, values: Term) -> None:
        """Store a vector whose lanes may share a place; or add it, if it is not the stage's whole value."""
        assert self.span and isinstance(stage.target, Buffer)
        self._inputs(stage.place)
        own, (name, offset) = self.value(values).name, self.pointer(stage.target, stage.place.index, "y")
        offsets = f"fill(int64({self.index(offset, in_every_lane=True)}), {self.span.lanes})"
        function = "scatter" if values is stage.value else "scatter_add"
        self.line(f"{function}({name}, {offsets}, {own}, {self.span.count or self.span.lanes})", stage.origin)

    def _for_memory(self, kernel: Kernel, stage: Stage, value: Local) -> str:
        node = stage.value
        is_rounded = node.what in kernel.reads or (node.kind == "apply" and (node.what is cast or node.what.rounds))
        if is_rounded and node.dtype is bfloat16 and not stage.reduction:
            return f"upper_halves({value.name})"
        return value.name

    def prefetch(self, buffer: Buffer, offset: Dim, prefix: str) -> None:
        assert self.span
        name, offset = self.pointer(buffer, offset, prefix)
        self.line(f"prefetch({name}, {self.index(offset)}, {self.span.lanes})")
