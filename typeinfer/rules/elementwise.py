"""Type rules of the primitives that work element by element."""

from __future__ import annotations

from collections.abc import Callable

from sporec.errors import DTypeError
from sporec.typeinfer.dtypes import DType
from sporec.typeinfer.shapes import Requirements, TensorType, broadcast_shapes


def broadcasting(name: str, accepts: tuple[DType, ...], result: DType | None = None) -> Callable[..., TensorType]:
    """The rule for inputs that broadcast. Without `result`, the result has their dtype."""

    def rule(require: Requirements, *inputs: TensorType) -> TensorType:
        dtype = inputs[-1].dtype  # the first input of `select` is its condition
        if dtype not in accepts:
            raise DTypeError(f"{name} does not accept {' and '.join(map(str, inputs))}")
        return TensorType(result or dtype, broadcast_shapes(require, name, inputs))

    return rule


def cast(require: Requirements, x: TensorType, dtype: DType) -> TensorType:
    return TensorType(dtype, x.shape)
