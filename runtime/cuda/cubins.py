"""A kernel's machine code for one GPU architecture: from the disk cache, or else from numba-cuda."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from sporec.runtime import cache as disk
from sporec.runtime.compiling import compile_lock
from sporec.runtime.plan import KernelSource


@cache
def _toolchain_key() -> tuple[str, ...]:
    from importlib import metadata  # slow to import

    here = Path(__file__).parent
    ours = disk.digest_of_files([here / "toolchain.py", here / "target.py", here.parent / "extending.py"])
    try:
        return ours, disk.version_of("numba"), metadata.version("numba-cuda")
    except metadata.PackageNotFoundError:
        raise RuntimeError("compiling for a GPU needs sporec's `cuda` extra") from None


def cubin(kernel: KernelSource, arch: str) -> tuple[str, bytes]:
    """The name of the entry point, and the code."""
    if kernel.code:
        return kernel.entry, kernel.code

    def make() -> bytes:
        from sporec.runtime.cuda.toolchain import build

        with compile_lock:
            built = build(kernel, arch)
        return built.entry.encode() + b"\0" + built.cubin

    name, _, code = disk.fetch("cubin", (kernel.key, arch, *_toolchain_key()), make).partition(b"\0")
    return name.decode(), code
