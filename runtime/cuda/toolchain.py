"""From `@cuda.jit` source to a cubin, with no GPU or driver. Every use of numba-cuda is here."""

from __future__ import annotations

import re
from dataclasses import dataclass
from types import SimpleNamespace
from unittest import mock

import numpy as np

from sporec.runtime.cpu.loader import defined
from sporec.runtime.cuda.target import BLOCK_THREADS
from sporec.runtime.plan import KernelSource


@dataclass(frozen=True)
class Built:
    entry: str
    ptx: str
    cubin: bytes
    log: str  # the registers, spills and shared memory


def build(kernel: KernelSource, arch: str) -> Built:
    vars(np).setdefault("row_stack", np.vstack)  # numba-cuda still asks for it, and NumPy 2.5 has dropped it
    from cuda.core import Linker, LinkerOptions, ObjectCode
    from numba import cuda
    from numba.cuda import dispatcher, types

    capability = divmod(int(arch.removeprefix("sm_")), 10)
    function = defined(kernel.name, kernel.prelude + kernel.source).py_func
    signature = (types.int64,) * function.__code__.co_argcount
    # Compiling one of Numba's own helpers asks the driver which GPU there is.
    with mock.patch.object(dispatcher, "get_current_device", lambda: SimpleNamespace(compute_capability=capability)):
        ptx, _ = cuda.compile_ptx(function, signature, cc=capability, launch_bounds=BLOCK_THREADS)
    # The driver may be older than the PTX, so it is given machine code.
    options = LinkerOptions(arch=arch, verbose=True, no_cache=True, ptxas_options=["-v"])
    linker = Linker(ObjectCode.from_ptx(ptx.encode()), options=options)
    code = bytes(linker.link("cubin").code)
    return Built(re.findall(r"\.entry (\w+)", ptx)[0], ptx, code, linker.get_info_log())
