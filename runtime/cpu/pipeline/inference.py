"""Numba's type inference, with its answers remembered from one kernel to the next."""

from __future__ import annotations

from functools import lru_cache
from types import FunctionType
from typing import Any

from numba.core import errors, typeinfer, types

_REMEMBERED = 1 << 14

# Making a literal's type costs more than all else that is done with a constant.
_literal = lru_cache(_REMEMBERED, typed=True)(types.maybe_literal)
_plain = lru_cache(_REMEMBERED)(types.unliteral)


def function_type(context: Any, function: Any) -> Any:
    """Not to be remembered: an operator's type changes with each overload. Steps such as "getiter" go by name."""
    if isinstance(function, str):
        return function
    # Asking in the usual way about a class, such as `range`, would import Numba's containers.
    return context._get_global_type(function) or context.resolve_value_type(function)


@lru_cache(_REMEMBERED)
def _signature(context: Any, callee: Any, *arguments: Any) -> Any:
    return context.resolve_function_type(callee, arguments, {})


class _Inferer(typeinfer.TypeInferer):
    def typeof_const(self, inst: Any, target: Any, const: Any) -> None:
        if type(const) is int and inst.value.use_literal_type:
            self.add_type(target.name, _literal(const), loc=inst.loc)
        else:
            super().typeof_const(inst, target, const)

    def typeof_global(self, inst: Any, target: Any, gvar: Any) -> None:
        if isinstance(gvar.value, FunctionType) or gvar.value is range or gvar.value is bool:
            self.add_type(target.name, function_type(self.context, gvar.value), loc=inst.loc)
        elif type(gvar.value) is int:
            self.add_type(target.name, _literal(gvar.value), loc=inst.loc)
        else:
            super().typeof_global(inst, target, gvar)


class _Constraints(typeinfer.ConstraintNetwork):
    def propagate(self, inferer: Any) -> list[Exception]:
        failures: list[Exception] = []
        for constraint in self.constraints:
            try:
                if not (isinstance(constraint, typeinfer.CallConstraint) and _apply_plain_call(constraint, inferer)):
                    constraint(inferer)
            except errors.TypingError as failure:  # a later round may know more
                failures.append(failure)
        return failures


def _apply_plain_call(call: Any, inferer: Any) -> bool:
    """Type a call or an operator whose arguments are positional, and have types that it accepts."""
    variables = inferer.typevars
    arguments = [variables[argument.name].type for argument in call.args]
    if call.kws or call.vararg or not all(isinstance(argument, types.Type) for argument in arguments):
        return False
    is_operator = isinstance(call, typeinfer.IntrinsicCallConstraint)
    callee = function_type(inferer.context, call.func) if is_operator else variables[call.func].type
    if not isinstance(callee, str | types.Function):
        return False
    is_range = isinstance(callee, types.Function) and callee.typing_key is range
    if (is_operator or is_range) and not isinstance(arguments[0], types.BaseTuple):
        arguments = [_plain(argument) for argument in arguments]  # so that `i + 1` and `i + 2` are one question
    call.signature = _signature(inferer.context, callee, *arguments)
    if call.signature is not None:
        inferer.add_type(call.target, call.signature.return_type, loc=call.loc)
    return call.signature is not None


def infer_types(context: Any, func_ir: Any) -> tuple[Any, Any]:
    """The type of each variable and the signature of each call, in a function from 64-bit integers to one."""
    inferer = _Inferer(context.typing_context, func_ir, errors.WarningsFixer(errors.NumbaWarning))
    inferer.constraints = _Constraints()
    for at, name in enumerate(func_ir.arg_names):
        inferer.seed_argument(name, at, types.int64)
    inferer.seed_return(types.int64)
    inferer.build_constraint()
    inferer.propagate()
    typemap, _, calltypes = inferer.unify()
    return typemap, calltypes
