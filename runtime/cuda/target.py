"""NVIDIA's GPUs as targets."""

from __future__ import annotations

from sporec.runtime.target import Target

ARCHITECTURES = tuple(f"sm_{number}" for number in (75, 80, 86, 87, 89, 90, 100, 103, 110, 120, 121))
TRIPLE = "nvptx64-nvidia-cuda"

# Of every kernel's blocks.
BLOCK_THREADS = 256
SHARED_BYTES = 48 << 10


def gpu_target(arch: str, has_cublas: bool = False) -> Target:
    return Target(TRIPLE, arch, "+cublas" if has_cublas else "")
