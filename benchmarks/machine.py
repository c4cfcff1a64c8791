"""What this machine can do, measured with all its cores."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from worker import median_seconds

CORES = len(os.sched_getaffinity(0))
CHAINS = 12  # enough to hide an FMA's latency, and few enough for 16 registers


def copy_bandwidth() -> float:
    """Bytes read and written in a second, by memcpy on arrays far larger than the caches."""
    sources = [np.ones((256 << 20) // CORES, np.uint8) for _ in range(CORES)]
    targets = [source.copy() for source in sources]
    with ThreadPoolExecutor(CORES) as pool:
        seconds = median_seconds(lambda: list(pool.map(np.copyto, targets, sources)), 0.3)
    return 2 * sum(source.nbytes for source in sources) / seconds


def _best_seconds(work: Callable[[Any], Any], shares: Sequence[Any]) -> float:
    """The time of one thread, on a core of its own, for each share. A peak is wanted, so the best try counts."""
    cores = os.sched_getaffinity(0)
    with ThreadPoolExecutor(CORES, initializer=lambda: os.sched_setaffinity(0, {cores.pop()})) as pool:
        return min(median_seconds(lambda: list(pool.map(work, shares)), 0) for _ in range(3))


@numba.njit(nogil=True)
def _read(streams: Any, repeats: int) -> int:
    total = 0
    for repeat in range(repeats):
        for at in range(streams.shape[1]):
            total += (streams[0, at] + streams[1, at] + streams[2, at] + streams[3, at]) ^ repeat
    return total


def read_bandwidth(size: int) -> float:
    """Bytes read in a second, going again and again over `size` bytes, which may fit in a cache."""
    parts = [np.ones((4, size // CORES // 32), np.int64) for _ in range(CORES)]
    repeats = max(1, (1 << 30) // size)
    return repeats * sum(part.nbytes for part in parts) / _best_seconds(lambda part: _read(part, repeats), parts)


def _fma_loop(lanes: int) -> Callable[[int], float]:
    """Rounds of CHAINS independent FMAs on vectors of float32, in LLVM's terms since Numba has no vector type."""
    vector = ir.VectorType(ir.FloatType(), lanes)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(vector, [vector] * 3)
        fma = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{lanes}f32")
        starts = np.arange(CHAINS * lanes, dtype=float).reshape(CHAINS, lanes).tolist()  # all differ, so none merge
        chains = [cgutils.alloca_once_value(builder, vector(start)) for start in starts]
        factor, addend = vector([0.75] * lanes), vector([1.5] * lanes)
        with cgutils.for_range(builder, args[0]):
            for chain in chains:
                builder.store(builder.call(fma, [builder.load(chain), factor, addend]), chain)
        total = ir.FloatType()(0)
        for chain in chains:
            for lane in range(lanes):
                total = builder.fadd(total, builder.extract_element(builder.load(chain), ir.IntType(32)(lane)))
        return total

    loop = intrinsic(lambda typing, rounds: (numba.float32(rounds), generate))
    return numba.njit(nogil=True)(lambda rounds: loop(rounds))


def fma_peak() -> float:
    """Float32 operations in a second, two for each multiply-add, at the best vector width."""
    rounds = 10_000_000
    rates = (lanes / _best_seconds(_fma_loop(lanes), [rounds] * CORES) for lanes in (4, 8, 16))
    return 2 * CORES * CHAINS * rounds * max(rates)
