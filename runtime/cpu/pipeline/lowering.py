"""Numba's lowering, for functions that count no references and raise nothing.

Building and printing an instruction in llvmlite costs more than anything LLVM does with it, so this emits few.
"""

from __future__ import annotations

import operator
from functools import lru_cache
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, debuginfo, ir, lowering, types

from sporec.runtime.cpu.pipeline.indices import WORD, RangeLoop, floor_divide, remainder
from sporec.runtime.cpu.pipeline.inference import function_type

_DIVISIONS = {operator.floordiv: floor_divide, operator.mod: remainder}


@lru_cache(1 << 14)
def _implementation(context: Any, callee: Any, signature: Any) -> Any:
    return context.get_function(callee, signature)


@lru_cache(1 << 14)
def _only_value(context: Any, kind: Any) -> Any:
    """Of a literal or a function."""
    if isinstance(kind, types.Function):
        return context.get_dummy_value()
    return context.get_constant(kind.literal_type, kind.literal_value)


class KernelLowering(lowering.Lower):
    def __init__(self, context: Any, module: Any, description: Any, func_ir: Any) -> None:
        """Numba's own set-up is for Python objects, debuggers and its analysis of variables, and none is needed."""
        self.context, self.module, self.fndesc, self.func_ir = context, module, description, func_ir
        self.debuginfo = debuginfo.DummyDIBuilder(module, "", context, False)
        self.generator_info = None
        self._loc_notify_registry = ()
        self._values: dict[str, Any] = {}  # what the variables hold at this point of this block
        self._slots: dict[str, Any] = {}  # for those that a block reads before it assigns them
        self._lasting: dict[str, Any] = {}  # those that have one value wherever they are read

    def lower_as(self, name: str) -> None:
        self.function = llvm.Function(self.module, llvm.FunctionType(WORD, [WORD] * self.func_ir.arg_count), name)
        self.function.attributes.add("nounwind")
        self.fnargs = self.function.args
        self.builder = llvm.IRBuilder(self.function.append_basic_block("entry"))
        offsets = sorted(self.func_ir.blocks)
        self.blkmap = {offset: self.function.append_basic_block(f"B{offset}") for offset in offsets}
        self.builder.branch(self.blkmap[offsets[0]])
        endings = []
        for offset in offsets:
            endings.append(self._lower_block(offset))
            if offset == offsets[0]:
                definitions = self.func_ir._definitions
                self._lasting |= {name: x for name, x in self._values.items() if len(definitions[name]) == 1}
        for last, assigned in endings:  # only now is it known which variables outlive their block
            self.builder.position_before(last.terminator)
            for variable, value in assigned.items():
                if variable in self._slots:
                    self.builder.store(value, self._slots[variable])

    def _lower_block(self, offset: int) -> tuple[Any, dict[str, Any]]:
        """Returns the LLVM block in which it ends, and the last value of each variable that it assigns."""
        self.builder.position_at_end(self.blkmap[offset])
        self._values, assigned = {}, {}
        for statement in self.func_ir.blocks[offset].body:
            self.loc = statement.loc
            if isinstance(statement, ir.Assign):
                name = statement.target.name
                value = self._values[name] = assigned[name] = self.lower_assign(self.typeof(name), statement)
                if isinstance(self.typeof(name), types.RangeIteratorType):
                    self._lasting[name] = value
            elif isinstance(statement, ir.Return):
                self.builder.ret(self.loadvar(statement.value.name))
            else:
                self.lower_inst(statement)
        return self.builder.block, assigned

    def loadvar(self, name: str) -> Any:
        if name in self._lasting:
            return self._lasting[name]
        if name not in self._values:
            if name not in self._slots:
                self._slots[name] = cgutils.alloca_once(self.builder, self.context.get_value_type(self.typeof(name)))
            self._values[name] = self.builder.load(self._slots[name])
        return self._values[name]

    def _arguments(self, variables: Any, signature: Any) -> list[Any]:
        return [self._read_as(variable, kind) for variable, kind in zip(variables, signature.args, strict=True)]

    def _read_as(self, variable: Any, wanted: Any) -> Any:
        kind, value = self.typeof(variable.name), self.loadvar(variable.name)
        if kind is wanted or (isinstance(kind, types.IntegerLiteral) and kind.literal_type is wanted):
            return value
        return self.context.cast(self.builder, value, kind, wanted)

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        source = statement.value
        if isinstance(source, ir.Expr):
            return self.lower_expr(kind, source)
        if isinstance(source, ir.Var):
            return self._read_as(source, kind)
        if isinstance(kind, types.IntegerLiteral | types.Function):
            return _only_value(self.context, kind)
        return super().lower_assign(kind, statement)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        signature = self.fndesc.calltypes.get(expression)
        match expression.op:
            case "binop" | "inplace_binop" if expression.fn is not operator.pow:  # Numba unrolls a constant power
                function = expression.fn if expression.op == "binop" else expression.immutable_fn
                arguments = self._arguments([expression.lhs, expression.rhs], signature)
                if function in _DIVISIONS and signature.args == (types.int64, types.int64):
                    result = _DIVISIONS[function](self.context, self.builder, *arguments)
                else:
                    result = self._call(function_type(self.context.typing_context, function), signature, arguments)
            case "getitem" | "static_getitem" if isinstance(self.typeof(expression.value.name), types.CPointer):
                index = expression.index if expression.op == "getitem" else expression.index_var
                callee = function_type(self.context.typing_context, operator.getitem)
                result = self._call(callee, signature, self._arguments([expression.value, index], signature))
            case "call" if isinstance(kind, types.RangeType):
                return RangeLoop(*(self._read_as(bound, types.int64) for bound in expression.args))
            case "call" if not expression.kws and not expression.vararg and signature.pysig is None:
                callee = self.typeof(expression.func.name)
                result = self._call(callee, signature, self._arguments(expression.args, signature))
            case "getiter" if isinstance(kind, types.RangeIteratorType):
                return self.loadvar(expression.value.name).enter(self.builder)
            case "iternext" if isinstance(self.typeof(expression.value.name), types.RangeIteratorType):
                return self.loadvar(expression.value.name).advance(self.builder)
            case "pair_first" | "pair_second" if isinstance(pair := self.loadvar(expression.value.name), tuple):
                return pair[expression.op == "pair_second"]
            case _:
                return super().lower_expr(kind, expression)
        return self.context.cast(self.builder, result, signature.return_type, kind)

    def _call(self, callee: Any, signature: Any, arguments: list[Any]) -> Any:
        return _implementation(self.context, callee, signature)(self.builder, arguments)
