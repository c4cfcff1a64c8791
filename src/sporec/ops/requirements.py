"""Requirements on values, which compiled code checks when it runs."""

from __future__ import annotations

from sporec.tensors.tensor import Tensor, value_of
from sporec.tensors.trace import current
from sporec.typeinfer.shapes import Complaint


def require_all(holds: Tensor, message: str, kind: type[Exception] = ValueError) -> None:
    if trace := current():
        trace.check(value_of(trace, holds), Complaint(kind, message, ()))
    elif not holds.all():
        raise kind(message)
