"""`jit`."""

from __future__ import annotations

import functools
import inspect
import time
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any

from sporec.compiler.entry import MISS, Entry, make_entry
from sporec.compiler.misses import describe, why_missed
from sporec.compiler.pipeline import Compiled, compile_call, log
from sporec.errors import CompileError
from sporec.runtime.loader import compile_lock
from sporec.tensors.tensor import Tensor
from sporec.tensors.trace import active, current, transparent
from sporec.tensors.watched import attributes

MOST_SPECIALIZATIONS = 32  # kept for one function; the oldest is dropped


class CompiledFunction:
    """A function that compiles on the first call with each kind of arguments."""

    def __init__(self, function: Callable[..., Any], signature: Sequence[Any] | None = None) -> None:
        functools.update_wrapper(self, function, updated=())
        self.function, self.signature = function, signature
        self.entries: tuple[Entry, ...] = ()
        self.recompiled: str | None = None  # why the newest entry was needed, unless it is the first

    @transparent
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if active and (trace := current()):
            return trace.call(trace.attribute(self, "function"), *args, **kwargs)
        for entry in self.entries:
            if (result := entry(args, kwargs)) is not MISS:
                return result
        return self.compile_and_run(args, kwargs)

    @property
    def body(self) -> Callable[..., Any]:
        """The user's function, which for a cell is its `construct`."""
        inlined = getattr(self.function, "sporec_runs", None)
        return getattr(self.function.__self__, inlined) if inlined else self.function  # type: ignore[attr-defined]

    @property
    def title(self) -> str:
        return getattr(self.body, "__qualname__", type(self.body).__name__)

    def describe_call(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        parts = [*map(describe, args), *(f"{name}={describe(value)}" for name, value in kwargs.items())]
        return f"{self.title.rpartition('<locals>.')[2]}({', '.join(parts)})"

    def compile(self, args: tuple[Any, ...], kwargs: dict[str, Any], explain: bool = False) -> Compiled:
        if self.signature is not None and len(args) + len(kwargs) < len(self.signature):
            raise TypeError(f"{len(self.signature)} inputs were declared, got {len(args) + len(kwargs)}")
        return compile_call(self.title, self.function, args, kwargs, self.signature, explain)

    def compile_and_run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if kwargs and self.signature is not None and len(args) < len(self.signature):  # declared inputs go by position
            bound = inspect.signature(self.body).bind(*args, **kwargs)
            if len(bound.args) > len(args):
                return self(*bound.args, **bound.kwargs)
        with compile_lock:
            started = time.perf_counter()
            reason = why_missed([vars(entry)["checks"] for entry in self.entries], self.body, args, kwargs)
            entry, self.recompiled = make_entry(self.compile(args, kwargs)), reason
            self.entries = (entry, *self.entries[: MOST_SPECIALIZATIONS - 1])
        seconds = time.perf_counter() - started
        log("compiles", f"compiled {self.describe_call(args, kwargs)} in {seconds:.2f} s: {reason or 'first call'}")
        if (result := entry(args, kwargs)) is MISS:
            raise CompileError("something that the function reads from outside changed while it was compiled")
        return result

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if not type(instance).__dictoffset__:
            return MethodType(self, instance)
        return compiled_for(
            instance, self, lambda: CompiledFunction(MethodType(self.function, instance), self.signature)
        )

    def __reduce__(self) -> Any:
        name: str = getattr(self, "__qualname__", "")
        is_global = inspect.isfunction(self.function) and getattr(inspect.getmodule(self.function), name, None) is self
        return name if is_global else (CompiledFunction, (self.function, self.signature))


class _PerInstance(dict[Any, CompiledFunction]):
    """An object's compiled methods. They die with it, and its copies compile their own."""

    def __init__(self, owner: Any = None) -> None:
        self.owner = owner

    def __reduce__(self) -> Any:
        return _PerInstance, ()


def compiled_for(instance: Any, key: Any, make: Callable[[], CompiledFunction]) -> CompiledFunction:
    own = attributes(instance)
    table = own.get("_sporec_compiled")
    if table is None or table.owner is not instance:
        table = own["_sporec_compiled"] = _PerInstance(instance)
    return table.get(key) or table.setdefault(key, make())


def jit(
    fn: Callable[..., Any] | None = None,
    input_signature: Any = None,
    *,
    function: Callable[..., Any] | None = None,
) -> Any:
    """Compile a function or method, in either mode.

    `input_signature` is a Tensor for each argument, other than `self`. Sizes that are None in it stay symbolic, so one
    compile serves them all.
    """
    signature = [input_signature] if isinstance(input_signature, Tensor) else input_signature
    if not isinstance(signature, list | tuple | None):
        raise TypeError(f"input_signature must be a Tensor or a sequence of them, got {type(signature).__name__}")
    target = function if fn is None else fn
    if target is None:
        return functools.partial(jit, input_signature=signature)
    if not callable(target):
        raise TypeError(f"jit needs a function, got {type(target).__name__}")
    return CompiledFunction(target, signature)


def as_compiled(f: Callable[..., Any]) -> CompiledFunction:
    compiled = f._compiled() if hasattr(type(f), "_compiled") else f  # type: ignore[attr-defined]
    return compiled if isinstance(compiled, CompiledFunction) else CompiledFunction(compiled)
