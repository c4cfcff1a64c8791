"""How intrinsics are declared to Numba.

`numba.extending.intrinsic` loads all of Numba's array and string support on first use. This does the same job on the
registries beneath it, and serves plain `@njit` just as well.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from numba.core import types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature

from sporec.runtime.target import Target, named_target

# A rule takes the Numba types of a call's arguments. It returns the result's type and a function that emits the call,
# `emit(context, builder, *llvm_values)`; or None if it does not accept those types.
Emission: TypeAlias = "tuple[Any, Callable[..., Any]]"
Rule: TypeAlias = "Callable[..., Emission | None]"

# What Numba's other compilers generate code for, by their package. A back end's intrinsics name theirs.
NUMBA_TARGETS: dict[str, Target] = {}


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
    return getattr(context, "sporec_target", None) or named_target("host")
