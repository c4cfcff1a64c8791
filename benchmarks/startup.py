"""How long sporec takes to its first result, in new processes. Prints a Markdown table of medians."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from models import MODELS
from workloads import WORKLOADS

# Making the random inputs is no part of starting up, so its time is reported to be taken off.
PROGRAM = """
import sys, time
import models, with_mindspore, workloads
start = time.time()
arrays = (workloads.WORKLOADS | models.MODELS)[sys.argv[1]].inputs(False)
making_inputs = time.time() - start
call = with_mindspore.prepare("sporec", sys.argv[1], arrays)
start = time.time()
call()
print(time.time() - start, time.time() - making_inputs)
"""
ONLY_THE_RUNNER = "from sporec.runtime.cpu.loader import runner_code; runner_code()"


def run(program: str, cache: str, *args: str) -> list[float]:
    env = {**os.environ, "MS_COMPILER_CACHE_PATH": cache}
    output = subprocess.check_output([sys.executable, "-c", program, *args], env=env, cwd=Path(__file__).parent)
    return [float(word) for word in output.split()]


def measure(name: str) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as with_runner:
        run(ONLY_THE_RUNNER, with_runner)
        cold, runner_cached = run(PROGRAM, empty, name)[0], run(PROGRAM, with_runner, name)[0]
        start = time.time()
        return cold, runner_cached, run(PROGRAM, empty, name)[1] - start


if __name__ == "__main__":
    print("| workload | first call, empty caches | first call, runner cached | new process, warm cache |")
    print("|---|---|---|---|")
    for name in sys.argv[1:] or [*WORKLOADS, "resnet18"]:
        medians = map(statistics.median, zip(*(measure(name) for _ in range(3)), strict=True))
        print(
            f"| {(WORKLOADS | MODELS)[name].title} |",
            " | ".join(f"{seconds:.2f} s" for seconds in medians),
            "|",
            flush=True,
        )
