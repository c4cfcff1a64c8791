"""Writes a kernel as a template: which of its numbers may become arguments, and how its indices are spelled."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from sporec._core.primitives import scalar
from sporec.codegen.cpu import templates
from sporec.codegen.cpu.templates import Argument, Division, Float, Hole, Integer, Quotients, Sum, Template, Variant
from sporec.codegen.printing.writer import Block, Local, Writer
from sporec.codegen.schedule.loops import Buffer, Term, extent, volume, walk_terms
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.sizes import Atom, Dim

UNROLLED_ROUNDS = 7  # a loop as short as a window keeps its literal bounds, so that it can be unrolled


@dataclass(frozen=True, kw_only=True)
class _Counter(Local):
    """A loop's variable, or one axis of a loop over several: a sum of multiples of the variable's quotients."""

    quotients: Quotients
    factors: dict[int, int] = field(default_factory=lambda: {1: 1})  # by divisor


class TemplateWriter(Writer):
    """Writes a template. Its numbers are holes, unless the kernel's speed depends on their being literals."""

    def __init__(
        self, axes: set[Atom], totals: Collection[object] = (), long_rows: bool = False, any_size: bool = False
    ) -> None:
        """`totals` are the targets of the kernel's reductions.

        With `long_rows`, it costs next to nothing to compute terms of an index that only another kernel has.
        With `any_size`, speed hardly matters, and the form should depend on the sizes as little as it can.
        """
        super().__init__(axes)
        self.any_size = any_size
        self._totals = totals
        self._pads_indices = long_rows or any_size
        self._holes: list[Hole] = []
        self._nesting = 0  # of variants

    # Holes

    def template(self, checks: int = 0) -> Template:
        return Template(self.lines(), self._holes, checks)

    def hole(self, hole: Hole) -> str:
        self._holes.append(hole)
        return templates.placeholder(len(self._holes) - 1)

    def _argument(self, buffer: Buffer | None, dim: Dim) -> str:
        return self.hole(Argument(buffer, dim))

    def size(self, dim: Dim) -> str:
        return self.hole(Integer(dim)) if isinstance(dim, int) else super().size(dim)

    def literal(self, dim: Dim) -> str:
        """A size that kernels have to agree on, if it is known."""
        return super().size(dim)

    def is_unrolled(self, rounds: Dim) -> bool:
        return isinstance(rounds, int) and rounds <= UNROLLED_ROUNDS and not self.any_size

    def rounds(self, count: Dim) -> str:
        """The end of a loop from 0."""
        return self.literal(count) if self.is_unrolled(count) else self.size(count)

    def quotient(self, numerator: str, divisor: Dim) -> str:
        """`numerator // divisor`, to be used first in a product. The numerator must not be negative."""
        if isinstance(divisor, int) and divisor > 0:
            return self.hole(Division(numerator, divisor))
        return f"{templates.grouped(numerator)} // {self.literal(divisor)}"

    def fresh(self, prefix: str) -> str:
        return super().fresh(prefix) + (templates.variant_mark(self._nesting) if self._nesting else "")

    @contextmanager
    def variant(self) -> Iterator[None]:
        """Around lines that another kernel may replace with its own. Nothing that they define is seen outside."""
        outside = self._head, self._pointers, self._sizes, self._counters, self._outermost
        self._head, self._pointers, self._sizes = Block(), dict(self._pointers), dict(self._sizes)
        self._counters = defaultdict(itertools.count)
        self._blocks.append(Block())
        self._outermost = self.depth
        self._nesting += 1
        yield
        template = Template(self._head.lines + self._blocks.pop().lines, self._holes)
        self.line(self.hole(Variant(template, templates.variant_mark(self._nesting))))
        self._nesting -= 1
        self._head, self._pointers, self._sizes, self._counters, self._outermost = outside

    def _operands(self, node: Term, inputs: list[Local]) -> list[str]:
        return [
            f"{node.dtype.name}({self.hole(Float(arg.what))})" if self._may_be_passed(node, arg) else local.name
            for arg, local in zip(node.args, inputs, strict=True)
        ]

    def _may_be_passed(self, node: Term, operand: Term) -> bool:
        """Whether the operand is a float constant that LLVM would do nothing special with."""
        if operand.kind != "constant" or not operand.dtype is node.dtype in (dtypes.float32, dtypes.float64):
            return False
        value = abs(float(operand.what))
        if value in (0, 1) or not math.isfinite(value):
            return False
        if node.what is scalar.divide and math.frexp(value)[0] == 0.5:  # a product instead, but a mean divides rarely
            loads = [part.what for part in walk_terms(node) if part.kind == "load"]
            return bool(loads) and all(buffer in self._totals for buffer in loads)
        return node.what in (scalar.add, scalar.subtract, scalar.multiply, scalar.divide)

    # Indices

    def bind(self, what: Term | Atom, name: str, is_vector: bool = False) -> Local:
        local = super().bind(what, name, is_vector)
        if isinstance(what, Atom) and not is_vector:
            local = self._blocks[-1].known[what] = _Counter(name, self.depth, quotients=self._quotients_of(name))
        return local

    def _quotients_of(self, name: str) -> Quotients:
        quotients = Quotients(name, self.fresh("q"), self._pads_indices)
        self.line(self.hole(quotients))
        return quotients

    def unravel(self, axes: Sequence[Atom], flat: str) -> None:
        """Give the axes their values at the point named `flat`. In an index, axes that lie together cancel out."""
        quotients, above = self._quotients_of(flat), False
        self._varying.update(axes)
        for at, axis in enumerate(axes):
            length, below = extent(axis), volume(axes[at + 1 :])
            if length == 1:
                factors = {}
            elif isinstance(below, int) and below > 0 and not above:
                factors = {below: 1}
            elif isinstance(below, int) and isinstance(length, int) and below * length > 0:
                factors = {below: 1, below * length: -length}
            else:
                name, text = self.fresh("i"), self.quotient(flat, below)
                self.line(f"{name} = {text} % {self.literal(length)}" if above else f"{name} = {text}")
                self.bind(axis, name)
                above = True
                continue
            self._blocks[-1].known[axis] = _Counter("", self.depth, quotients=quotients, factors=factors)
            above |= length != 1

    def _as_quotients(self, atom: Atom) -> tuple[Quotients, dict[int, int]] | None:
        """An atom as a sum of multiples of the quotients of one variable."""
        if isinstance(local := self._find(atom), _Counter):
            return local.quotients, local.factors
        if atom.kind == "floordiv" and isinstance(divisor := atom.args[1], int) and len(atom.symbols) == 1:
            (axis,) = atom.symbols
            if isinstance(local := self._find(axis), _Counter) and local.name and atom.args[0] == axis.dim:
                return None if axis.extent is None or self.is_unrolled(axis.extent) else (local.quotients, {divisor: 1})
        return None

    def index(self, dim: Dim, in_every_lane: bool = False) -> str:
        required: dict[str, int] = defaultdict(int)
        counted: dict[str, tuple[Quotients, dict[int, int]]] = {}
        for monomial, factor in sizes.terms_of(dim):
            if len(monomial) == 1 and (found := self._as_quotients(monomial[0])):
                _, by_divisor = counted.setdefault(found[0].prefix, (found[0], defaultdict(int)))
                for divisor, multiple in found[1].items():
                    by_divisor[divisor] += factor * multiple
            else:
                term = sizes.from_terms([(monomial, 1)])
                required[super().index(term, in_every_lane) if monomial else ""] += factor
        factors = defaultdict(int, required)
        for quotients, by_divisor in counted.values():
            for divisor in sorted(filter(by_divisor.get, by_divisor)):
                factors[quotients.name(divisor)] += by_divisor[divisor]
        names = filter(None, required) if self._pads_indices else factors
        return self.hole(Sum(factors, tuple(sorted(names))))

    def _name_of(self, atom: Atom, in_every_lane: bool) -> str | None:
        local = self._find(atom)
        if not isinstance(local, _Counter) or local.name:
            return super()._name_of(atom, in_every_lane)
        names = [local.quotients.name(divisor) for divisor in local.factors]
        if len(names) < 2:
            return names[0] if names else "0"
        return f"({names[0]} - {names[1]} * {-min(local.factors.values())})"
