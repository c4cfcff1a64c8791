"""One process of default_mode.py or survey.py. It answers each line of JSON with a number."""

from __future__ import annotations

import importlib
import json
import resource
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np


def as_array(x: Any) -> Any:
    """NumPy has no bfloat16, so a tensor of floats is widened."""
    if isinstance(x, np.ndarray):
        return x
    return (x.float() if x.is_floating_point() else x).numpy()


def serve(module: str) -> None:
    framework, replies = importlib.import_module(f"plain.{module}"), sys.stdout
    sys.stdout = sys.stderr
    for request in map(json.loads, sys.stdin):
        started = time.perf_counter()
        if "workload" in request:
            call = getattr(framework, request["kind"])(request["workload"])
            reply = time.perf_counter() - started
        elif "save" in request:
            np.savez(request["save"], *map(as_array, call()))
            reply = 0
        elif "memory" in request:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
            reply = peak if request["memory"] == "peak" else resident
        else:
            calls = 0
            while calls < request["calls"] or time.perf_counter() - started < request.get("duration", 0):
                call()
                calls += 1
            reply = (time.perf_counter() - started) / calls
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    serve(sys.argv[1])
