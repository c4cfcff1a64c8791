"""A call of a kernel that the compiler did not write. A back end launches it as it is, so it has no decomposition."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sporec._core.ir.graph import Primitive
from sporec.typeinfer.shapes import TensorType


@lru_cache(maxsize=256)
def _reference(body: str, inputs: int, sizes: int) -> Callable[..., None]:
    names = ["y", *(f"x{at}" for at in range(inputs)), *(f"n{at}" for at in range(sizes))]
    source = f"def reference({', '.join(names)}):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    scope: dict[str, Any] = {"np": np}
    exec(compile(source, "<kernel>", "exec"), scope)
    function: Callable[..., None] = scope["reference"]
    return function


def _evaluate(*inputs: NDArray[Any], reference: str, result: TensorType, sizes: tuple[int, ...], **_: Any) -> Any:
    output = np.empty(result.shape, result.dtype.numpy)  # type: ignore[type-var]
    _reference(reference, len(inputs), len(sizes))(output, *inputs, *sizes)
    return output


# The attributes are plain data, so that a bundle can store them:
#   name       of the kernel
#   result     its type
#   sizes      the ints that it takes
#   bodies     pairs of a back end's name and the statements of the kernel, in that back end's own terms. They see the
#              dense buffers `y` and `x0`, `x1`..., and the ints `n0`, `n1`...
#   tasks      how many tasks each of those is launched with
#   reference  statements that fill `y` from NumPy arrays under the same names
kernel_call = Primitive("kernel_call", lambda require, *inputs, result, **_: result, _evaluate)
