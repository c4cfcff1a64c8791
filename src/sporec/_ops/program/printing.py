"""Printing as an operator."""

from __future__ import annotations

from typing import Any

from sporec._core.tensors.trace import call
from sporec._ops.registry import operator


@operator("Print", "print_", as_method=False)
def print_(*input_x: Any) -> None:
    """Print each value on a line of its own, at every call."""
    call(print, *input_x, sep="\n")
