"""Writes the body of a kernel. Each value is computed once, in the outermost loop that it depends on."""

from __future__ import annotations

import hashlib
import itertools
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sporec._core.ir.graph import Origin
from sporec._core.primitives import scalar
from sporec.codegen.schedule.loops import Buffer, Kernel, Stage, Term, load
from sporec.runtime.cache import digest_of_files
from sporec.typeinfer import dtypes, sizes
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.sizes import Atom, Dim


def title(kernel: Kernel) -> str:
    words = [node.what.name for stage in kernel.stages for node in stage.terms if node.kind == "apply"]
    reductions = [stage.reduction or "matmul" for stage in kernel.stages if stage.reduction or stage.matmul]
    return "_".join(list(dict.fromkeys([*reductions, *words]))[:4]) or "copy"


def indented(lines: list[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)


@cache
def _intrinsics_digest(device: str) -> str:
    here = Path(__file__).parents[1]
    tables = [here / "schedule/winograd.py", here / "cpu/reciprocals.py"]
    return digest_of_files([*tables, *here.glob("intrinsics/*.py"), *here.glob(f"{device}/intrinsics/*.py")])


def cache_key(device: str, body: str) -> str:
    return hashlib.sha256((_intrinsics_digest(device) + re.sub(r"(?m)^ *#.*\n", "", body)).encode()).hexdigest()


def dtype_name(dtype: DType) -> str:
    return "bool_" if dtype is dtypes.bool_ else dtype.name


@dataclass(frozen=True)
class Span:
    """The stretch of a loop that one vector covers."""

    axis: Atom
    lanes: int
    count: str | None  # how many lanes are in use, if not all

    @property
    def text(self) -> str:
        return f"{self.lanes}, {self.count}" if self.count else str(self.lanes)


@dataclass(frozen=True)
class Local:
    """A variable of the kernel."""

    name: str
    depth: int
    is_vector: bool = False


@dataclass
class Block:
    lines: list[str] = field(default_factory=list)
    known: dict[Term | Atom, Local] = field(default_factory=dict)
    last_comment: str = ""


class Writer(ABC):
    def __init__(self, axes: set[Atom]) -> None:
        self.span: Span | None = None
        self.lowest_depth: dict[Buffer, int] = {}  # loads of what the kernel itself writes must stay inside the row
        self._varying = axes  # what changes while the kernel runs; all other arithmetic is left to the plan
        self._head = Block()
        self._blocks = [Block()]
        self._outermost = 0  # the depth beyond which nothing is hoisted
        self._pointers: dict[Buffer, tuple[str, Dim]] = {}
        self._sizes: dict[Dim, str] = {}
        self._counters: dict[str, Iterator[int]] = defaultdict(itertools.count)

    def lines(self) -> list[str]:
        return self._head.lines + self._blocks[0].lines

    @property
    def depth(self) -> int:
        return len(self._blocks) - 1

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._counters[prefix])}"

    def line(self, text: str, origin: Origin | None = None, depth: int = -1) -> None:
        block = self._blocks[depth]
        if origin:
            comment = "".join(c if c.isprintable() else " " for c in f"# {origin.place}: {origin.text.strip()}")
            if comment != block.last_comment:
                block.lines.append(comment)
                block.last_comment = comment
        block.lines.append(text)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """Without a header, it only keeps what is computed in it from being used outside."""
        self._blocks.append(Block())
        yield
        body = self._blocks.pop().lines
        self._blocks[-1].lines += [header, *("    " + line for line in body)] if header else body

    def only_if(self, *conditions: str) -> AbstractContextManager[None]:
        """A block under those conditions that are not empty."""
        condition = " and ".join(filter(None, conditions))
        return self.block(f"if {condition}:") if condition else nullcontext()

    def bind(self, what: Term | Atom, name: str, is_vector: bool = False) -> Local:
        self._varying.update([what] if isinstance(what, Atom) else [])
        local = self._blocks[-1].known[what] = Local(name, self.depth, is_vector)
        return local

    def _find(self, what: Term | Atom) -> Local | None:
        return next((block.known[what] for block in reversed(self._blocks) if what in block.known), None)

    # Sizes and addresses

    @abstractmethod
    def _argument(self, buffer: Buffer | None, dim: Dim) -> str:
        """How the kernel reads a new argument: the address of a buffer's element, or a size."""

    def _open(self, buffer: Buffer, address: str) -> str:
        return f"buffer({address}, {dtype_name(buffer.dtype)})"

    def size(self, dim: Dim) -> str:
        """The name of a size that is fixed for the whole launch."""
        if isinstance(dim, int):
            return str(dim)
        if dim not in self._sizes:
            self._sizes[dim] = self.fresh("n")
            self._head.lines.append(f"{self._sizes[dim]} = {self._argument(None, dim)}")
        return self._sizes[dim]

    def index(self, dim: Dim, in_every_lane: bool = False) -> str:
        return sizes.show(dim, lambda atom: self._name_of(atom, in_every_lane))

    def _name_of(self, atom: Atom, in_every_lane: bool) -> str | None:
        if atom.symbols.isdisjoint(self._varying):
            return self.size(atom.dim)
        if atom.args:
            return None
        local = self._find(atom)
        assert local
        if in_every_lane and self.span and atom is self.span.axis:
            return f"lane_indices({local.name}, {self.span.lanes})"
        return local.name

    def pointer(self, buffer: Buffer, offset: Dim, prefix: str) -> tuple[str, Dim]:
        """The name of a buffer, and `offset` counted from there."""
        if buffer not in self._pointers:
            # The plan adds the fixed part of the first offset, so that different slices share one kernel.
            start = sizes.substitute(offset, dict.fromkeys(self._varying, 0))
            name = self.fresh(prefix)
            self._head.lines.append(f"{name} = {self._open(buffer, self._argument(buffer, start))}")
            self._pointers[buffer] = name, start
        name, start = self._pointers[buffer]
        return name, offset - start

    # Values

    def _inputs(self, node: Term) -> list[Local]:
        args = [self.value(arg) for arg in node.args]
        return args + [local for atom in sizes.symbols_in(node.index) if (local := self._find(atom))]

    def _stride(self, node: Term) -> Dim | None:
        """The distance between the elements of neighbouring lanes, if it is the same for all."""
        assert self.span
        irregular = any(self.value(arg).is_vector for arg in node.args)
        return None if irregular else sizes.coefficient(node.index, self.span.axis)

    def value(self, node: Term) -> Local:
        if found := self._find(node):
            return found
        if node.kind == "constant":
            return Local(f"{dtype_name(node.dtype)}({node.what})", 0)
        if node.kind == "lookup":
            self._varying.add(node.what)
        exponent = _exponent_beside_one(node)
        inputs = [self.value(exponent)] if exponent else self._inputs(node)
        is_vector = any(local.is_vector for local in inputs)
        depth = max([self._outermost, self.lowest_depth.get(node.what, 0), *(local.depth for local in inputs)])
        if node.kind == "load":
            text = self._load(node, is_vector)
        elif node.kind == "index":
            text = f"int64({self.index(node.index, in_every_lane=True)})"
        elif node.kind == "lookup":
            text = inputs[0].name if is_vector else f"as_index({inputs[0].name})"
        elif exponent:
            text = f"one_plus_exp({inputs[0].name})"
        else:
            text = _apply(node, self._operands(node, inputs))
        local = Local(self.fresh("k" if node.kind == "lookup" else "v"), depth, is_vector)
        self.line(f"{local.name} = {text}", node.origin, depth)
        self._blocks[depth].known[node] = local
        if node.kind == "lookup":
            self._blocks[depth].known[node.what] = local
        return local

    def _operands(self, node: Term, inputs: list[Local]) -> list[str]:
        return [local.name for local in inputs]

    @abstractmethod
    def _load(self, node: Term, is_vector: bool) -> str: ...

    @abstractmethod
    def store(self, buffer: Buffer, place: Term, value: str, origin: Origin | None) -> None: ...

    def _for_memory(self, kernel: Kernel, stage: Stage, value: Local) -> str:
        return value.name

    def put(self, kernel: Kernel, stage: Stage, value: Local, only_if: str = "") -> None:
        """Store a stage's value where it is needed, and let later loads of that place, in this block, use it."""
        assert isinstance(stage.target, Buffer)
        if stage.target in kernel.writes or stage.target in kernel.row_buffers:
            with self.only_if(only_if):
                self.store(stage.target, stage.place, self._for_memory(kernel, stage, value), stage.origin)
        if stage.whole:
            self._blocks[-1].known[load(stage.target, stage.place.index)] = value


def _exponent_beside_one(node: Term) -> Term | None:
    """The `x` of `1 + exp(x)`, which takes a third fewer instructions than its parts."""
    if node.what is scalar.add and node.dtype not in dtypes.HALVES:
        for one, power in (node.args, node.args[::-1]):
            if power.what is scalar.exp and one.kind == "constant" and float(one.what) == 1:
                return power.args[0]
    return None


def _apply(node: Term, args: list[str]) -> str:
    if node.what is scalar.cast:
        return f"{dtype_name(node.dtype)}({args[0]})"
    if node.what in (scalar.maximum, scalar.minimum) and node.dtype.is_float:
        for at, bound in enumerate(node.args):
            if bound.kind == "constant" and bound.what != "nan":  # one instruction, which passes a NaN on
                a, b = args[at], args[1 - at]
                return f"select({b} < {a}, {a}, {b})" if node.what is scalar.maximum else f"select({a} < {b}, {a}, {b})"
    text: str = node.what.expression.format(*args)
    return f"{node.dtype.name}({text})" if node.dtype in dtypes.HALVES and node.what.rounds else text
