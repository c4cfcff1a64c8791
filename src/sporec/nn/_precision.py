"""The hooks by which a cell works in another float dtype. Its Parameters keep theirs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from sporec._core.tensors.trace import transparent
from sporec._ops.program.mapping import mixed_precision_cast
from sporec.typeinfer.dtypes import DType


def cast_floats(tree: Any, dtype: DType) -> Any:
    return mixed_precision_cast(dtype, tree)


@dataclass(frozen=True)
class Cast:
    """As a forward pre-hook with keywords it casts the arguments, and as a forward hook the result."""

    dtype: DType
    of_result: bool = False

    @transparent
    def __call__(self, cell: Any, args: tuple[Any, ...], keywords_or_result: Any) -> Any:
        return cast_floats(keywords_or_result if self.of_result else (args, keywords_or_result), self.dtype)
