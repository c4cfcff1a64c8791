"""What this machine can do, measured with all its cores."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from worker import median_seconds

CORES = len(os.sched_getaffinity(0))


def copy_bandwidth() -> float:
    """Bytes read and written in a second, by memcpy on arrays far larger than the caches."""
    sources = [np.ones((256 << 20) // CORES, np.uint8) for _ in range(CORES)]
    targets = [source.copy() for source in sources]
    with ThreadPoolExecutor(CORES) as pool:
        seconds = median_seconds(lambda: list(pool.map(np.copyto, targets, sources)), 0.3)
    return 2 * sum(source.nbytes for source in sources) / seconds
