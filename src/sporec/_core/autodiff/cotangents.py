"""The sum of what flows back into one value."""

from __future__ import annotations

from dataclasses import dataclass

from sporec._core.tensors.tensor import Tensor
from sporec._ops.math.arithmetic import where
from sporec._ops.operands import as_tensor, dims, expanded, unbroadcast
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType


@dataclass(frozen=True)
class Cotangent:
    """With a mask, it is zero wherever that is false, whatever `value` holds there.

    The mask of a `where` travels back like this, so that an infinite slope in a lane that was not selected never
    meets a zero, which would give NaN.
    """

    value: Tensor
    mask: Tensor | None = None  # it broadcasts to `value`

    def plain(self) -> Tensor:
        return self.value if self.mask is None else where(self.mask, self.value, 0)

    def only(self, mask: Tensor) -> Cotangent:
        return Cotangent(self.value, mask if self.mask is None else self.mask & mask)

    def fitted(self, kind: TensorType) -> Cotangent:
        """For an input of this type, which was broadcast."""
        if dims(self.value) == kind.shape:
            return Cotangent(as_tensor(self.value, kind.dtype), self.mask)
        total = as_tensor(unbroadcast(self.plain(), kind.shape), kind.dtype)
        if self.mask is None or not sizes.is_static(kind.shape):
            return Cotangent(total)
        return Cotangent(total, unbroadcast(expanded(self.mask, dims(self.value)), kind.shape))

    def __add__(self, other: Cotangent) -> Cotangent:
        if self.mask is other.mask:
            return Cotangent(self.value + other.value, self.mask)
        either = None if self.mask is None or other.mask is None else self.mask | other.mask
        return Cotangent(self.plain() + other.plain(), either)
