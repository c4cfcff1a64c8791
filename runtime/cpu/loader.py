"""Machine code for generated source: from memory, from the disk cache or from Numba, in that order."""

from __future__ import annotations

import ctypes
import itertools
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from sporec.runtime import cache as disk
from sporec.runtime.compiling import compile_lock
from sporec.runtime.plan import KernelSource
from sporec.runtime.target import Target, llvm, named_target

_serials = itertools.count()
_loaded: weakref.WeakValueDictionary[tuple[str, Target], Library] = weakref.WeakValueDictionary()


@cache
def _linker() -> Any:
    # JITLink keeps an object's sections together. LLVM's older linker maps each on its own, and aborts the process
    # when large arrays have pushed two of them further apart than a 32-bit relocation reaches.
    linker = llvm().create_lljit_compiler(use_jit_link=True)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(linker))  # threads may still run its code while Python exits
    return linker


class Library:
    """An object file in memory. Its code stays there for as long as this object lives."""

    def __init__(self, code: bytes, names: Sequence[str]) -> None:
        builder = llvm().JITLibraryBuilder().add_object_img(code).add_current_process()
        for name in names:
            builder.export_symbol(name)
        with compile_lock:
            self._tracker = builder.link(_linker(), f"sporec{next(_serials)}")
        self.addresses: dict[str, int] = {name: self._tracker[name] for name in names}


@cache
def _toolchain_key() -> tuple[str, ...]:
    here = Path(__file__).parent
    ours = [here / "toolchain.py", *(here / "native").glob("*.py")]
    ours += [here.parent / name for name in ("extending.py", "target.py", "plan.py")]
    return disk.digest_of_files(ours), disk.version_of("numba"), disk.version_of("llvmlite")


def object_code(key: Sequence[str], functions: Callable[[], Mapping[str, Any]], target: Target) -> bytes:
    def build() -> bytes:
        from sporec.runtime.cpu.toolchain import build_object

        with compile_lock:
            code: bytes = build_object(functions(), target)
        return code

    return disk.fetch("o", (*key, *_toolchain_key(), repr(target)), build)


def runner_code() -> bytes:
    def functions() -> Mapping[str, Any]:
        from sporec.runtime.cpu.native.runner import EXPORTS

        return EXPORTS

    return object_code(["runner"], functions, named_target("generic"))


def defined(name: str, source: str) -> Any:
    """The function `name` of some generated source."""
    scope: dict[str, Any] = {"__name__": "sporec_kernel"}
    exec(compile(source, f"<{name}>", "exec"), scope)
    return scope[name]


def kernel_code(kernel: KernelSource, target: Target, symbol: str = "kernel") -> bytes:
    def functions() -> Mapping[str, Any]:
        return {symbol: defined(kernel.name, kernel.prelude + kernel.source)}

    return kernel.code or object_code([kernel.key, symbol], functions, target)


def load_kernel(kernel: KernelSource, target: Target) -> Library:
    library = _loaded.get((kernel.key, target))
    if library is None:
        library = _loaded[kernel.key, target] = Library(kernel_code(kernel, target), ["kernel"])
    return library
