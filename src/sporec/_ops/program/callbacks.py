"""The user's NumPy function as an operator."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sporec._core.tensors.host import on_host
from sporec._core.tensors.tensor import Tensor
from sporec._ops.operands import as_shape, require_shape
from sporec._ops.registry import operator_class
from sporec.errors import DTypeError
from sporec.typeinfer.dtypes import as_dtype
from sporec.typeinfer.shapes import TensorType


def _types(dtypes: Sequence[Any], shapes: Sequence[Any]) -> list[TensorType]:
    if len(dtypes) != len(shapes):
        raise ValueError(f"PyFunc needs a shape for each dtype, got {len(shapes)} for {len(dtypes)}")
    return [TensorType(as_dtype(dtype), as_shape(shape)) for dtype, shape in zip(dtypes, shapes, strict=True)]


@operator_class("PyFunc")
def _py_func(
    input_x: Sequence[Tensor],
    *,
    fn: Callable[..., Any],
    in_types: Sequence[Any],
    in_shapes: Sequence[Any],
    out_types: Sequence[Any],
    out_shapes: Sequence[Any],
    stateful: bool = True,
) -> tuple[Tensor, ...]:
    """Call `fn` on the host, with an array for each tensor. It runs in program order even if not `stateful`."""
    expected, results = _types(in_types, in_shapes), _types(out_types, out_shapes)
    if len(input_x) != len(expected):
        raise ValueError(f"PyFunc expects {len(expected)} inputs, got {len(input_x)}")
    for x, kind in zip(input_x, expected, strict=True):
        if require_shape(x, kind.shape, "an input of PyFunc").dtype is not kind.dtype:
            raise DTypeError(f"PyFunc expects {kind}, got {x._type}")

    def step(*arrays: Any) -> list[Any]:
        given = fn(*arrays)
        return [np.asarray(x) for x in (given if isinstance(given, tuple | list) else [] if given is None else [given])]

    step.__name__ = getattr(fn, "__name__", "PyFunc")
    return tuple(on_host(step, input_x, results))
