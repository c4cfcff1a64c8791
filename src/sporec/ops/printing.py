"""Printing as an operator."""

from __future__ import annotations

from typing import Any

from sporec.ops.registry import operator
from sporec.tensors.trace import call


@operator("Print", "print_", as_method=False)
def print_(*input_x: Any) -> None:
    """Print each value on a line of its own, at every call."""
    call(print, *input_x, sep="\n")
