"""Internal: running plans on a GPU, or on the emulator where there is none."""

from __future__ import annotations

import ctypes
import os
import warnings
from typing import TYPE_CHECKING

from sporec.runtime.cpu.loader import compile_lock

if TYPE_CHECKING:
    from sporec.runtime.cuda.device import Device


def why_no_gpu() -> str | None:
    try:
        status = ctypes.CDLL("libcuda.so.1").cuInit(0)
    except OSError:
        return "no NVIDIA driver is installed"
    return f"the NVIDIA driver found no usable GPU (its error {status})" if status else None


def current_device() -> Device:
    return _opened[0] if _opened else _open()


_opened: list[Device] = []


def _open() -> Device:
    with compile_lock:
        if not _opened:
            _opened.append(_emulator(reason) if (reason := why_no_gpu()) else _gpu())
    return _opened[0]


def _emulator(reason: str) -> Device:
    from sporec.runtime.cuda.emulator import Emulator

    if os.environ.get("SPOREC_REQUIRE_GPU", "").strip() not in ("", "0"):
        raise RuntimeError(f"SPOREC_REQUIRE_GPU is set, but {reason}")
    advice = "SPOREC_REQUIRE_GPU=1 makes this an error"
    warnings.warn(f"{reason}, so CUDA kernels are emulated on the CPU, slowly; {advice}", RuntimeWarning, stacklevel=1)
    return Emulator()


def _gpu() -> Device:
    try:
        from sporec.runtime.cuda.driver import Gpu
    except ImportError as error:
        raise RuntimeError(f"using the GPU needs sporec's `cuda` extra ({error})") from None
    return Gpu()
