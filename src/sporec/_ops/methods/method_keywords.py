"""The further ways in which MindSpore 2 lets the arguments of some Tensor methods be passed."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.tensor import Tensor
from sporec._ops.array import shaping
from sporec._ops.linalg import matmuls  # noqa: F401  (they attach the methods)
from sporec._ops.math import formulas  # noqa: F401  (they attach the methods)
from sporec._ops.methods import methods  # noqa: F401  (they attach the methods)
from sporec._ops.operands import unpacked
from sporec._ops.registry import method
from sporec._ops.spellings import renaming
from sporec.typeinfer.dtypes import DType

for _name, _keywords in {
    "float_power": {"other": "exponent"},
    "matmul": {"tensor2": "other"},
    "multiply": {"value": "other"},
    "remainder": {"divisor": "other"},
    "swapdims": {"dim0": "axis0", "dim1": "axis1"},
    "unsqueeze": {"axis": "dim"},
}.items():
    method(_name)(renaming(**_keywords)(vars(Tensor)[_name]))


@method("tile")
@renaming(reps="dims")
def _tile(self: Tensor, *counts: Any, dims: Any = None) -> Tensor:
    """The tensor, repeated along each axis."""
    if counts and dims is not None:
        raise TypeError("tile takes its counts either by position or by name")
    return shaping.tile(self, unpacked(counts) if dims is None else dims)


@method("view")
def _view(self: Tensor, *sizes: Any, **named: Any) -> Any:
    """The same elements in another shape, in which one size may be -1."""
    if "dtype" in named or (sizes and isinstance(sizes[0], DType)):
        raise NotImplementedError("a view of the same bits in another dtype is not supported")
    return self.reshape(*sizes, **named)


def _accept_by_name(name: str, *keywords: str) -> None:
    """For a method that takes any number of arguments by position."""
    plain = vars(Tensor)[name]

    def either(self: Tensor, *args: Any, **named: Any) -> Any:
        if not named:
            return plain(self, *args)
        if set(named) != set(missing := keywords[len(args) :]):
            raise TypeError(f"{name} takes {' and '.join(keywords)}, got {len(args)} by position and {list(named)}")
        return plain(self, *args, *(named[keyword] for keyword in missing))

    either.__name__, either.__doc__ = name, plain.__doc__
    method(name)(either)


_accept_by_name("permute", "dims")
_accept_by_name("reshape", "shape")
_accept_by_name("transpose", "dim0", "dim1")
