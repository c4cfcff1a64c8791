"""What compiling for any device shares: one lock, and a line of progress."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Collection, Iterator

PROGRESS_AFTER_SECONDS = 1.0

# Held across `fork`, so that a child never inherits LLVM or Numba in the middle of another thread's compile.
compile_lock = threading.RLock()
os.register_at_fork(
    before=compile_lock.acquire, after_in_parent=compile_lock.release, after_in_child=compile_lock.release
)


def with_progress(kernels: Collection[int]) -> Iterator[int]:
    """Count the kernels off on a terminal, once compiling them has taken a while."""
    show_from, shown = time.monotonic() + PROGRESS_AFTER_SECONDS, ""
    try:
        for done, kernel in enumerate(kernels):
            if time.monotonic() >= show_from and sys.stderr and sys.stderr.isatty():
                shown = f"sporec: compiling kernel {done + 1} of {len(kernels)}"
                print("\r" + shown, end="", file=sys.stderr, flush=True)
            yield kernel
    finally:
        if shown:
            print("\r" + " " * len(shown), end="\r", file=sys.stderr, flush=True)
