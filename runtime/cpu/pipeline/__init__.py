"""Numba's stages, driven directly: from bytecode to Numba's IR, to types, to an LLVM module.

These are Numba's private classes, so this package is imported only under the release that it was written for. Kernels
hold no arrays, strings or other objects, and all the work that Numba does for those is left out.
"""

from __future__ import annotations

import copy
import importlib
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import bytecode, callconv, compiler, cpu, funcdesc, interpreter, targetconfig, types, typing
from numba.core.compiler_lock import global_compiler_lock

from sporec.runtime.cpu.pipeline.inference import infer_types
from sporec.runtime.cpu.pipeline.lowering import KernelLowering
from sporec.runtime.target import llvm


@cache
def _without_attributes(registry: Any) -> Any:
    """Kernels read no attributes, and setting up their rules would load all that is left out here."""
    view = copy.copy(registry)
    view.attributes = []
    return view


class _TypingContext(typing.BaseContext):
    def install_registry(self, registry: Any) -> None:
        super().install_registry(_without_attributes(registry))


class _TargetContext(cpu.CPUContext):
    reuses_functions = True  # see `extending.reused`

    def load_additional_registries(self) -> None:
        for module in ("builtins", "iterators", "numbers", "rangeobj", "tupleobj"):
            importlib.import_module(f"numba.cpython.{module}")

    def add_linking_libs(self, libraries: Any) -> None:
        if libraries:
            raise NotImplementedError("a kernel cannot call a function that Numba compiles on its own")


@cache
def _context() -> Any:
    return _TargetContext(_TypingContext()).subtarget(enable_nrt=False, error_model=callconv.NumpyErrorModel(None))


def _instructions(identity: Any) -> Any:
    """Python 3.11 pads its bytecode to twice the length with cache slots, and Numba would interpret each."""
    code = bytecode.ByteCode(identity)
    last, *rest = code.table.values()
    for instruction in rest:
        if instruction.opname == "CACHE":
            last.next = code.table.pop(instruction.offset).next
        else:
            last = instruction
    return code


class _Interpreter(interpreter.Interpreter):
    def post_process(self, peepholes: Any, func_ir: Any) -> Any:
        """Numba's rewrites concern `with`, dicts and lists. Python builds a list for a call of over 30 arguments."""
        builds_list = any(step.opname == "BUILD_LIST" for step in self.bytecode)
        return super().post_process(peepholes, func_ir) if builds_list else func_ir


@global_compiler_lock
def lower(name: str, function: Any) -> str:
    """LLVM assembly in which `name` is `function`, taking and returning 64-bit integers by the C convention."""
    context = _context()
    context.typing_context.refresh()
    context.refresh()
    identity = bytecode.FunctionIdentity.from_function(function)
    func_ir = _Interpreter(identity).interpret(_instructions(identity))
    with targetconfig.ConfigStack().enter(compiler.Flags()):
        typemap, calltypes = infer_types(context, func_ir)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            func_ir, typemap, types.int64, calltypes, mangler=None, inline=False, noalias=False, abi_tags=()
        )
        module = ir.Module(name)
        KernelLowering(context, module, description, func_ir).lower_as(name)
    return str(module)


def passes(builder: Any) -> Any:
    """Kernels come vectorised and tiled, and LLVM's code generator hoists and merges what is left of their indices.

    The usual list takes five times as long as this one, and its code runs no faster.
    """
    manager = llvm().create_new_module_pass_manager()
    manager.add_always_inliner_pass()
    manager.add_sroa_pass()
    manager.add_simplify_cfg_pass()
    manager.add_loop_rotate_pass()
    manager.add_instruction_combine_pass()
    manager.add_simplify_cfg_pass()
    return manager
