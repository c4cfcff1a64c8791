"""Operators that users define: a `__call__` written with other operators, and perhaps a gradient of its own."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from sporec._core.autodiff.hooks import with_bprop
from sporec._core.tensors.custom_vjp import differentiating
from sporec._core.tensors.trace import F, attribute, call, transparent
from sporec._ops.registry import Primitive


def _with_registered_gradient(body: Callable[..., Any]) -> Callable[..., Any]:
    @transparent
    @functools.wraps(body)
    def run(self: PrimitiveWithInfer, *args: Any) -> Any:
        trace, make_bprop = differentiating(), attribute(self, "_make_bprop")
        if trace is None or make_bprop is None:
            return call(body, self, *args)
        return with_bprop(trace, functools.partial(call, body, self), call(make_bprop), args)

    return run


class PrimitiveWithInfer(Primitive):
    """The base of such an operator. Shapes and dtypes follow from `__call__`, so it needs no `infer_` methods."""

    _make_bprop: Any = None

    def __init__(self, name: str) -> None:
        self.name = name

    def __init_subclass__(cls) -> None:
        if "__call__" in vars(cls):
            cls.__call__ = _with_registered_gradient(vars(cls)["__call__"])  # type: ignore[method-assign]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no kernel; define its __call__ with other operators")


def prim_attr_register(fn: F) -> F:
    """For an operator's `__init__`: its arguments become attributes before it runs."""

    @functools.wraps(fn)
    def initialise(self: Any, *args: Any, **kwargs: Any) -> None:
        bound = inspect.signature(fn).bind(self, *args, **kwargs)
        bound.apply_defaults()
        self.name = type(self).__name__
        for name, value in list(bound.arguments.items())[1:]:
            setattr(self, name, value)
        fn(self, *args, **kwargs)

    return initialise  # type: ignore[return-value]


def _register(cls: type) -> Callable[[F], F]:
    """A decorator for `get_bprop(operator)`, which returns `bprop(*inputs, output, cotangent)`."""
    if not (isinstance(cls, type) and issubclass(cls, PrimitiveWithInfer)):
        raise TypeError(f"only a subclass of PrimitiveWithInfer can be given a gradient, got {cls!r}")

    def register(get_bprop: F) -> F:
        cls._make_bprop = get_bprop
        return get_bprop

    return register


bprop_getters = SimpleNamespace(register=_register)
