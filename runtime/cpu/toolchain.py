"""From `@njit` functions to an object file with plain C entry points. Importing this imports Numba.

Numba types and lowers each function. Its usual set-up also loads its array, string and container support, which takes
longer than compiling a kernel and which kernels never use, so the contexts here leave that out.
"""

from __future__ import annotations

import copy
import importlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import compiler, cpu, targetconfig, typed_passes, types, typing, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager

from sporec.runtime.target import Target, llvm

_WORD = ir.IntType(64)


@cache
def _without_attributes(registry: Any) -> Any:
    """Kernels read no attributes, and setting up their rules would load all that is left out here."""
    view = copy.copy(registry)
    view.attributes = []
    return view


class _TypingContext(typing.BaseContext):
    def init(self) -> None:
        self._resolved: dict[Any, Any] = {}

    def install_registry(self, registry: Any) -> None:
        super().install_registry(_without_attributes(registry))

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        # Inference asks the same few questions many times, and tries every overload of `+` for each.
        if keywords:
            return super().resolve_function_type(function, args, keywords)
        key = (function, *args)
        if key not in self._resolved:
            self._resolved[key] = super().resolve_function_type(function, args, keywords)
        return self._resolved[key]


class _TargetContext(cpu.CPUContext):
    def load_additional_registries(self) -> None:
        for module in ("builtins", "iterators", "numbers", "rangeobj", "tupleobj"):
            importlib.import_module(f"numba.cpython.{module}")

    def post_lowering(self, module: Any, library: Any) -> None:
        """Numba links its memory runtime here; kernels have none."""


class _Library:
    """Receives Numba's LLVM module before Numba would optimise it for the host."""

    recorded_timings = None

    def __init__(self) -> None:
        self._reload_init: set[Any] = set()

    def create_ir_module(self, name: str) -> Any:
        self.module = ir.Module(name)
        return self.module

    def add_ir_module(self, module: Any) -> None:
        assert module is self.module


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = PassManager("sporec")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            typed_passes.NopythonTypeInference,
            typed_passes.NativeLowering,
        ):
            passes.add_pass(step)
        passes.finalize()
        return [passes]

    def _compile_core(self) -> Any:
        with targetconfig.ConfigStack().enter(self.state.flags):
            self.define_pipelines()[0].run(self.state)
        return self.state.cr


@cache
def _context(target: Target) -> Any:
    context = _TargetContext(_TypingContext())
    context.sporec_target = target
    return context


def _lower(name: str, function: Any, context: Any) -> Any:
    """An LLVM module in which `name` is `function`, taking and returning 64-bit integers by the C convention."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    library, arity = _Library(), function.__code__.co_argcount
    arguments = (types.int64,) * arity
    pipeline = _Pipeline(context.typing_context, context, library, arguments, types.int64, flags, {})
    inner = _made_private(library, pipeline.compile_extra(function))
    entry = ir.Function(library.module, ir.FunctionType(_WORD, [_WORD] * arity), name)
    entry.attributes.add("nounwind")
    builder = ir.IRBuilder(entry.append_basic_block())
    builder.ret(context.call_conv.call_function(builder, inner, types.int64, arguments, entry.args)[1])
    return library.module


def _made_private(library: _Library, lowered: Any) -> Any:
    """The function that Numba lowered, made private to its module along with Numba's bookkeeping."""
    for value in library.module.global_values:
        if isinstance(value, ir.GlobalVariable):
            value.linkage = "internal"
    function = library.module.get_global(lowered.fndesc.llvm_func_name)
    function.linkage = "internal"
    function.attributes.add("alwaysinline")
    return function


@global_compiler_lock
def build_object(functions: Mapping[str, Any], target: Target) -> bytes:
    """Compile `@njit` functions into one object file, which exports each under its key."""
    machine, binding = target.machine(), llvm()
    modules = (_lower(name, function.py_func, _context(target)) for name, function in functions.items())
    whole, *others = (binding.parse_assembly(str(module)) for module in modules)
    for module in (whole, *others):
        module.triple, module.data_layout = target.triple, str(machine.target_data)
    for module in others:
        whole.link_in(module)
    whole.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False  # vectors are explicit
    builder = binding.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(whole, builder)
    code: bytes = machine.emit_object(whole)
    return code
