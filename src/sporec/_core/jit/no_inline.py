"""`no_inline`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

from sporec._core.ir.graph import Callee
from sporec._core.tensors.trace import call, current, transparent
from sporec.frontend.source.definitions import keep_source


def no_inline(fn: Callable[..., Any] | None = None) -> Any:
    """Keep each call of a function as one node, with a subgraph, until a back end takes it. No result depends on it."""
    if fn is None:
        return no_inline
    if not isinstance(fn, FunctionType):  # such as a cell, which a wrapper could not stand in for
        return fn
    keep_source(fn)

    @transparent
    @functools.wraps(fn)
    def run(*args: Any, **kwargs: Any) -> Any:
        trace = current()
        if trace is None or trace.is_eager:
            return fn(*args, **kwargs)
        with trace.setting(callee=trace.callee or Callee(fn.__name__)):
            return call(fn, *args, **kwargs)

    return run
