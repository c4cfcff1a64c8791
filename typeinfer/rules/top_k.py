"""The type of top-k."""

from __future__ import annotations

from sporec.typeinfer.dtypes import int64
from sporec.typeinfer.shapes import Requirements, TensorType
from sporec.typeinfer.sizes import Dim


def top_k(require: Requirements, x: TensorType, count: Dim, largest: bool) -> TensorType:
    return TensorType(int64, (*x.shape[:-1], count))
