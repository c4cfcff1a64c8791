"""Requirements on values, which compiled code checks when it runs."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.tensor import Tensor, value_of
from sporec._core.tensors.trace import current
from sporec.typeinfer.shapes import ErrorTemplate


def check_all(holds: Tensor, kind: type[Exception], template: str, *facts: Any) -> None:
    """Raise `kind` unless every element is true. Compiled code finds that out when it runs."""
    error_template = ErrorTemplate(kind, template, facts)
    if trace := current():
        trace.check(value_of(trace, holds), error_template)
    elif not holds.all():
        raise kind(error_template.message())
