"""How intrinsics are declared to Numba.

`numba.extending.intrinsic` loads all of Numba's array and string support on first use. This does the same job on the
registries beneath it, and serves plain `@njit` just as well.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from sporec.runtime.target import Target, named_target

# A rule takes the Numba types of a call's arguments. It returns the result's type and a function that emits the call,
# `emit(context, builder, *llvm_values)`; or None if it does not accept those types.
Emission: TypeAlias = "tuple[Any, Callable[..., Any]]"
Rule: TypeAlias = "Callable[..., Emission | None]"

# What Numba's other compilers generate code for, by their package. A back end's intrinsics name theirs.
NUMBA_TARGETS: dict[str, Target] = {}

_target: ContextVar[Target | None] = ContextVar("target", default=None)
_functions: dict[tuple[Any, ...], Any] = {}


def define(function: Callable[..., Any], rule: Rule, *pattern: Any) -> None:
    """Give `function` a meaning in compiled code, for the arguments that match `pattern`, or for any."""

    class Template(AbstractTemplate):
        key = function
        prefer_literal = True

        def generic(self, args: Any, keywords: Any) -> Any:
            fits = not pattern or (len(args) == len(pattern) and all(map(isinstance, args, pattern)))
            found = rule(*args) if fits and not keywords else None
            return found and signature(found[0], *args)

    infer_global(function, types.Function(Template))

    @lower_builtin(function, *(pattern or [types.VarArg(types.Any)]))
    def lower(context: Any, builder: Any, call: Any, args: Any) -> Any:
        found = rule(*call.args)
        assert found
        result = found[1](context, builder, *args)
        return context.get_dummy_value() if found[0] is types.void else result


def intrinsic(rule: Rule, name: str = "") -> Callable[..., Any]:
    def stub(*args: Any) -> Any:
        raise TypeError(f"{stub.__name__} can only be called from compiled code")

    stub.__name__ = stub.__qualname__ = name or rule.__name__
    stub.__doc__ = rule.__doc__
    define(stub, rule)
    return stub


def target_of(context: Any) -> Target:
    """What the code is compiled for. Plain Numba compiles for the host."""
    for package, target in NUMBA_TARGETS.items():
        if type(context).__module__.startswith(package):
            return target
    return _target.get() or named_target("host")


@contextmanager
def compiling_for(target: Target) -> Iterator[None]:
    token = _target.set(target)
    try:
        yield
    finally:
        _target.reset(token)


def reused(context: Any, builder: Any, emit: Callable[..., Any], *args: Any) -> Any:
    """`emit(context, builder, *args)`, where the code is long and depends on nothing but the arguments.

    Those are LLVM values, or settings that can be hashed. Where the context allows it, the instructions are built once
    in a process, as a function that LLVM inlines.
    """
    if not getattr(context, "reuses_functions", False):
        return emit(context, builder, *args)
    kinds = tuple(arg.type if isinstance(arg, ir.Value) else arg for arg in args)
    key = (emit, target_of(context), *(str(kind) if isinstance(kind, ir.Type) else kind for kind in kinds))
    if key not in _functions:
        _functions[key] = _as_function(context, emit, kinds)
    function = _functions[key]
    for needed in function.module.global_values:
        if needed.name not in builder.module.globals:
            builder.module.add_global(needed)
    return builder.call(function, [arg for arg in args if isinstance(arg, ir.Value)])


class _Fragment(ir.Module):
    """A module whose functions move into others. Those number their own metadata, so here it is spelled out."""

    def add_metadata(self, operands: Any) -> Any:
        node, text = super().add_metadata(operands), list[str]()
        node.descr(text)
        return SimpleNamespace(get_reference=lambda: "".join(text).strip())


def _as_function(context: Any, emit: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    parameters = [kind for kind in kinds if isinstance(kind, ir.Type)]
    function = ir.Function(
        _Fragment(), ir.FunctionType(ir.VoidType(), parameters), f"{emit.__name__}.{len(_functions)}"
    )
    function.linkage = "internal"
    function.attributes.add("alwaysinline")
    builder, values = ir.IRBuilder(function.append_basic_block()), iter(function.args)
    result = emit(context, builder, *(next(values) if isinstance(kind, ir.Type) else kind for kind in kinds))
    if result is None:
        builder.ret_void()
    else:
        function.ftype.return_type = function.return_value.type = result.type  # known only now
        builder.ret(result)
    return function
