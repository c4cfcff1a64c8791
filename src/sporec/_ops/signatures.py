"""Lets a method that takes `*args, **kwargs` show `inspect.signature` and `help` what it really takes."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any


class _Deferred:
    """Stands as `__wrapped__`, which `inspect` follows. Reading a thousand signatures at import would slow it."""

    def __init__(self, method: Callable[..., Any], read: Callable[[], inspect.Signature]) -> None:
        self._method = method
        self._read = read

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._method(*args, **kwargs)

    @property
    def __signature__(self) -> inspect.Signature:
        signature = self._read()
        name = "_self" if "self" in signature.parameters else "self"
        owner = inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY)
        return signature.replace(parameters=[owner, *signature.parameters.values()])


def showing(method: Callable[..., Any], read: Callable[[], inspect.Signature]) -> Callable[..., Any]:
    """A copy of the method that shows the parameters that `read` gives. Unlike a wrapper, it costs a call nothing."""
    twin = FunctionType(method.__code__, method.__globals__, None, method.__defaults__, method.__closure__)
    vars(twin)["__wrapped__"] = _Deferred(method, read)
    return twin
