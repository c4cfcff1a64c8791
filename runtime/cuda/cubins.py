"""A kernel's machine code for one GPU architecture: from the disk cache, or else from numba-cuda."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from sporec.runtime import cache as disk
from sporec.runtime import compile_pool
from sporec.runtime.compile_pool import Job
from sporec.runtime.plan import KernelSource

TOOLCHAIN = "sporec.runtime.cuda.toolchain"


@cache
def _toolchain_key() -> tuple[str, ...]:
    from importlib import metadata  # slow to import

    here = Path(__file__).parent
    ours = disk.digest_of_files([here / "toolchain.py", here / "target.py", here.parent / "extending.py"])
    try:
        return ours, disk.version_of("numba"), metadata.version("numba-cuda")
    except metadata.PackageNotFoundError:
        raise RuntimeError("compiling for a GPU needs sporec's `cuda` extra") from None


def _build(kernel: KernelSource, arch: str) -> bytes:
    built = import_module(TOOLCHAIN).build(kernel, arch)
    code: bytes = built.entry.encode() + b"\0" + built.cubin
    return code


def _job(kernel: KernelSource, arch: str) -> Job:
    entry = disk.Entry("cubin", (kernel.key, arch, *_toolchain_key()))
    return Job(entry, TOOLCHAIN, partial(_build, kernel, arch), len(kernel.source))


def cubins(kernels: Sequence[KernelSource], arch: str) -> list[tuple[str, bytes]]:
    """The name of each one's entry point, and its code."""
    results = compile_pool.build([_job(kernel, arch) for kernel in kernels if not kernel.code])
    built = ((name.decode(), code) for name, _, code in (result.partition(b"\0") for result in results))
    return [(kernel.entry, kernel.code) if kernel.code else next(built) for kernel in kernels]
