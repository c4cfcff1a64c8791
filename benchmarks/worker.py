"""One runner's process. It answers requests from run.py, a line of JSON each."""

from __future__ import annotations

import importlib
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from models import CHECKED_STEPS, MODELS, TRAINING
from workloads import WORKLOADS


def median_seconds(call: Callable[[], Any], duration: float) -> float:
    """The median over batches of calls. A batch takes about a millisecond, so that the clock's own time is lost."""
    start = time.perf_counter()
    call()  # wakes the threads
    call()
    batch, times = max(1, int(2e-3 / (time.perf_counter() - start))), []
    while time.perf_counter() < start + duration or len(times) < 3:
        before = time.perf_counter()
        for _ in range(batch):
            call()
        times.append((time.perf_counter() - before) / batch)
    return statistics.median(times)


def main(runner: str, module: str) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # frameworks print
    framework = importlib.import_module(module)
    for request in map(json.loads, sys.stdin):
        if "workload" in request:
            name = request["workload"]
            call = framework.prepare(runner, name, (WORKLOADS | MODELS | TRAINING)[name].inputs(request["odd"]))
            start = time.perf_counter()
            result = call()
            seconds = time.perf_counter() - start
            if name in TRAINING:
                result = np.array([result, *(call() for _ in range(CHECKED_STEPS - 1))])
            np.savez(request["save"], *(result if isinstance(result, list) else [result]))
        else:
            seconds = median_seconds(call, request["duration"])
        print(seconds, file=replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
