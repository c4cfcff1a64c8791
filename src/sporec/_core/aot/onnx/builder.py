"""Building an ONNX graph: values with Python's operators, constants, run-time sizes and checks."""

from __future__ import annotations

import functools
from collections import ChainMap, Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import NodeProto, ValueInfoProto, helper

from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import DType, as_dtype, bool_, float16, float32, int32, int64, uint32, uint64
from sporec.typeinfer.shapes import Shape
from sporec.typeinfer.sizes import Atom, Dim

_TESTS = ("Equal", "Less", "LessOrEqual", "IsNaN")


class Inexpressible(Exception):
    """What a rule cannot write. The user's line is added in one place."""


def element_type(dtype: DType) -> int:
    return helper.np_dtype_to_tensor_dtype(dtype.numpy)


@dataclass(frozen=True, eq=False)
class Ref:
    """A value of the ONNX graph. A Python number beside one takes its dtype."""

    builder: Builder
    name: str
    dtype: DType

    def op(self, kind: str, *others: Ref | float, **attrs: Any) -> Ref:
        inputs = [self, *map(self.like, others)]
        return self.builder.op(kind, inputs, bool_ if kind in _TESTS else self.dtype, **attrs)

    def like(self, other: Ref | float) -> Ref:
        return other if isinstance(other, Ref) else self.builder.constant(other, self.dtype)

    def cast(self, dtype: DType) -> Ref:
        return self if dtype is self.dtype else self.builder.op("Cast", [self], dtype, to=element_type(dtype))

    def widened(self) -> Ref:
        """The same values in one of the few dtypes for which ONNX Runtime has most of its kernels."""
        if self.dtype is float16:
            return self.cast(float32)
        return self.cast(int64 if self.dtype is uint32 else int32 if self.dtype.itemsize < 4 else self.dtype)

    def reshape(self, shape: Sequence[Dim]) -> Ref:
        return self.op("Reshape", self.builder.sizes(shape), allowzero=1)

    def transpose(self, order: Sequence[int]) -> Ref:
        return self if list(order) == sorted(order) else self.op("Transpose", perm=list(order))

    def equals(self, other: Ref | float) -> Ref:
        return self.op("Equal", other)

    def __add__(self, other: Ref | float) -> Ref:
        return self.op("Add", other)

    def __sub__(self, other: Ref | float) -> Ref:
        return self.op("Sub", other)

    def __mul__(self, other: Ref | float) -> Ref:
        return self.op("Mul", other)

    def __truediv__(self, other: Ref | float) -> Ref:
        """Integers round towards zero."""
        return self.op("Div", other)

    def __neg__(self) -> Ref:
        return self.like(0) - self if self.dtype is uint64 else self.op("Neg")

    def __abs__(self) -> Ref:
        return self.op("Abs")

    def __lt__(self, other: Ref | float) -> Ref:
        return self.op("Less", other)

    def __le__(self, other: Ref | float) -> Ref:
        return self.op("LessOrEqual", other)

    def __gt__(self, other: Ref | float) -> Ref:
        return self.like(other) < self

    def __ge__(self, other: Ref | float) -> Ref:
        return self.like(other) <= self

    def __and__(self, other: Ref | float) -> Ref:
        return self.op("And" if self.dtype is bool_ else "BitwiseAnd", other)

    def __or__(self, other: Ref | float) -> Ref:
        return self.op("Or" if self.dtype is bool_ else "BitwiseOr", other)

    def __xor__(self, other: Ref | float) -> Ref:
        return self.op("Xor" if self.dtype is bool_ else "BitwiseXor", other)

    def __invert__(self) -> Ref:
        return self.op("Not" if self.dtype is bool_ else "BitwiseNot")


def where(condition: Ref, yes: Ref | float, no: Ref | float) -> Ref:
    model = yes if isinstance(yes, Ref) else no
    assert isinstance(model, Ref)
    options = [x.cast(int64) if x.dtype is uint64 else x.widened() for x in map(model.like, (yes, no))]
    return model.builder.op("Where", [condition, *options], options[0].dtype).cast(model.dtype)


def described(ref: Ref, shape: Shape, named: Sequence[object] = ()) -> ValueInfoProto:
    """Only the `named` sizes keep their names. Others may share one, and a runtime would take them to be equal."""
    dims = [size if isinstance(size, int) else repr(size) if size in named else None for size in shape]
    return helper.make_tensor_value_info(ref.name, element_type(ref.dtype), dims)


class Builder:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.arrays: dict[str, np.ndarray[Any, Any]] = {}
        self.known_sizes: ChainMap[Dim, Ref] = ChainMap()  # each is int64[1]
        self._uses: Counter[str] = Counter()
        self._constants: dict[tuple[Any, ...], Ref] = {}
        # An int64[1] of zero that passes through every check, so that none is dropped as unused.
        self.checked = self.sizes([0])

    def fresh(self, wish: str, dtype: DType) -> Ref:
        """A value named `wish`, or something like it if that is taken."""
        name = wish or "value"
        while self._uses[name]:
            self._uses[wish] += 1
            name = f"{wish}_{self._uses[wish] - 1}"
        self._uses[name] += 1
        return Ref(self, name, dtype)

    def op(self, kind: str, inputs: Sequence[Ref], dtype: DType, **attrs: Any) -> Ref:
        result = self.fresh(f"/{kind}", dtype)
        self.nodes.append(helper.make_node(kind, [x.name for x in inputs], [result.name], **attrs))
        return result

    def stored(self, name: str, array: np.ndarray[Any, Any]) -> Ref:
        result = self.fresh(name, as_dtype(array.dtype))
        self.arrays[result.name] = array
        return result

    def constant(self, value: Any, dtype: DType) -> Ref:
        with np.errstate(over="ignore"):
            array = np.array(value, dtype.numpy)
        key = dtype, array.shape, array.tobytes()
        if key not in self._constants:
            self._constants[key] = self.stored("/constant", array)
        return self._constants[key]

    @contextmanager
    def nested(self, checked: Ref) -> Iterator[list[NodeProto]]:
        outer = self.nodes, self.known_sizes, self.checked
        self.nodes, self.known_sizes, self.checked = [], self.known_sizes.new_child(), checked
        yield self.nodes
        self.nodes, self.known_sizes, self.checked = outer

    def check(self, failed: Ref, message: str) -> None:
        """ONNX has no assertion, but a Gather out of range is an error, and the runtime reports the node's name."""
        label = self.fresh(message, int64).name
        self.checked = self.checked.op("Gather", failed.cast(int64).reshape([1]), name=label)

    # Sizes

    def sizes(self, dims: Sequence[Dim]) -> Ref:
        if sizes.is_static(*dims):
            return self.constant(dims, int64)
        return self.op("Concat", [self.size(dim) for dim in dims], int64, axis=0)

    def size(self, dim: Dim) -> Ref:
        if isinstance(dim, int):
            return self.sizes([dim])
        if dim not in self.known_sizes:
            terms = ([*map(self._atom, atoms), *[self.size(n)] * (n != 1 or not atoms)] for atoms, n in dim.terms)
            self.known_sizes[dim] = functools.reduce(Ref.__add__, (functools.reduce(Ref.__mul__, t) for t in terms))
        return self.known_sizes[dim]

    def scalar(self, dim: Dim) -> Ref:
        return self.constant(dim, int64) if isinstance(dim, int) else self.size(dim).reshape([])

    def iota(self, size: Dim) -> Ref:
        return self.scalar(0).op("Range", self.scalar(size), 1)

    def _atom(self, atom: Atom) -> Ref:
        if atom.dim not in self.known_sizes:
            self.known_sizes[atom.dim] = self._function(atom.kind, *map(self.size, atom.args))
        return self.known_sizes[atom.dim]

    def _function(self, kind: str, *args: Ref) -> Ref:
        match kind:
            case "floordiv":  # the divisor may be zero where the result is not used
                divisor = where(args[1] < 1, 1, args[1])
                return (args[0] - args[0].op("Mod", divisor)) / divisor
            case "relu":
                return where(args[0] < 0, 0, args[0])
            case "nonzero":
                return args[0].cast(bool_).cast(int64)
            case "broadcast":
                return functools.reduce(lambda a, b: where(a.equals(1), b, a), args)
            case "sealed":
                return args[0]
        raise Inexpressible("a size that is found at run time in this way")
