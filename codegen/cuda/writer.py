"""How a CUDA kernel reaches its arguments and its memory."""

from __future__ import annotations

from collections.abc import Sequence

from sporec._core.ir.graph import Origin
from sporec.codegen.printing.writer import Writer, dtype_name
from sporec.codegen.schedule.loops import Buffer, Term, extent, volume, walk_terms
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.sizes import Atom, Dim


def fits_32_bits(dim: Dim) -> bool:
    return sizes.is_nonnegative(dim) and sizes.is_nonnegative((1 << 31) - 1 - dim)


def is_aligned(node: Term, axis: Atom, lanes: int) -> bool:
    """Whether so many steps along `axis` touch one aligned stretch of memory. Every buffer starts on 16 bytes."""
    regular = sizes.coefficient(node.index, axis) == 1 and not any(_follows(arg, axis) for arg in node.args)
    return regular and sizes.exact_quotient(node.index - axis.dim, lanes) is not None


def _follows(node: Term, axis: Atom) -> bool:
    return any(axis in sizes.symbols_in(part.index) for part in walk_terms(node))


class CudaWriter(Writer):
    def __init__(self, axes: set[Atom]) -> None:
        super().__init__(axes)
        self.arguments: list[tuple[Buffer | None, Dim]] = []

    def _argument(self, buffer: Buffer | None, dim: Dim) -> str:
        self.arguments.append((buffer, dim))
        return f"a{len(self.arguments) - 1}"

    def _open(self, buffer: Buffer, address: str) -> str:
        return f"{'small_buffer' if fits_32_bits(buffer.size) else 'buffer'}({address}, {dtype_name(buffer.dtype)})"

    def _name_of(self, atom: Atom, in_every_lane: bool) -> str | None:
        name = super()._name_of(atom, in_every_lane)
        if name is None and atom.kind == "floordiv" and not in_every_lane and all(map(fits_32_bits, atom.args)):
            return f"small_quotient({self.index(atom.args[0])}, {self.index(atom.args[1])})"
        return name

    def quotient(self, text: str, divisor: Dim, below: Dim) -> str:
        """`text // divisor`, where `text` lies in `range(below)`."""
        if divisor == 1:
            return text
        if fits_32_bits(below):
            return f"small_quotient({text}, {self.size(divisor)})"
        return f"{text if text.isidentifier() else f'({text})'} // {self.size(divisor)}"

    def unravel(self, axes: Sequence[Atom], flat: str, is_vector: bool = False) -> None:
        """Give the axes their values at the point named `flat`. With `is_vector`, lanes lie along the last."""
        for at in reversed(range(len(axes))):
            name = flat
            if at:
                name, above = self.fresh("i"), self.fresh("i")
                self.line(f"{above} = {self.quotient(flat, extent(axes[at]), volume(axes))}")
                self.line(f"{name} = {flat} - {above} * {self.size(extent(axes[at]))}")
                flat = above
            self.bind(axes[at], name, is_vector and at == len(axes) - 1)

    def shared(self, count: Dim, dtype: DType) -> str:
        name = self.fresh("t")
        self._head.lines.append(f"{name} = shared({count}, {dtype_name(dtype)})")
        return name

    def share(self, buffer: Buffer, count: Dim, first: Dim) -> None:
        """Keep `count` elements of `buffer`, from element `first` on, in the block's shared memory."""
        self._pointers[buffer] = self.shared(count, buffer.dtype), first

    def _load(self, node: Term, is_vector: bool) -> str:
        name, offset = self.pointer(node.what, node.index, "x")
        if not is_vector or not self.span:
            return f"load({name}, {self.index(offset)}, 1)"
        if is_aligned(node, self.span.axis, self.span.lanes):
            return f"load({name}, {self.index(offset)}, {self.span.lanes})"
        return f"gather({name}, {self.index(offset, in_every_lane=True)})"

    def store(self, buffer: Buffer, place: Term, value: str, origin: Origin | None) -> None:
        self._inputs(place)
        name, offset = self.pointer(buffer, place.index, "y")
        self.line(f"store({name}, {self.index(offset)}, {value}, {self.span.lanes if self.span else 1})", origin)
