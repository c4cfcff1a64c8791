"""Samples a second on one and on two ranks of one core each, beside PyTorch's DistributedDataParallel."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from models import TRAINING

STEPS = {"train_lenet": 300, "train_mlp": 200, "train_encoder": 6}  # each rank has the whole batch of the workload
RUNNERS, ROUNDS = ("sporec", "PyTorch"), 5


def join(runner: str, folder: str) -> Callable[..., Any]:
    rank, ranks = int(os.environ["PMI_RANK"]), int(os.environ["PMI_SIZE"])
    os.sched_setaffinity(0, [sorted(os.sched_getaffinity(0))[rank]])
    if runner == "sporec":
        from with_mindspore import ms, prepare

        ms.communication.init()
        ms.set_auto_parallel_context(parallel_mode=ms.ParallelMode.DATA_PARALLEL, gradients_mean=True)
        return prepare
    from with_torch import prepare, torch

    torch.set_num_threads(1)
    if ranks > 1:
        torch.distributed.init_process_group("gloo", f"file://{folder}/meeting", rank=rank, world_size=ranks)
    return prepare


def work(runner: str, folder: str) -> None:
    """One rank. The first prints the median seconds of a step, for each workload."""
    prepare = join(runner, folder)
    for name, steps in STEPS.items():
        step, times = prepare(runner, name, TRAINING[name].inputs(False)), []
        for _ in range(steps + 2):
            start = time.perf_counter()
            step()
            times.append(time.perf_counter() - start)
        if os.environ["PMI_RANK"] == "0":
            print(statistics.median(times[2:]), flush=True)


def seconds(runner: str, ranks: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        launcher = [Path(sys.executable).with_name("mpiexec"), "-n", str(ranks)]
        return list(map(float, subprocess.check_output([*launcher, sys.executable, __file__, runner, folder]).split()))


def main() -> None:
    jobs = [(runner, ranks) for runner in RUNNERS for ranks in (1, 2)]
    rounds = [{job: seconds(*job) for job in jobs} for _ in range(ROUNDS)]
    print("| workload | runner | one rank | two ranks | scaling |\n|---|---|---|---|---|")
    for at, name in enumerate(STEPS):
        batch = len(TRAINING[name].inputs(False)[0])
        for runner in RUNNERS:
            one, two = (batch * n / statistics.median(each[runner, n][at] for each in rounds) for n in (1, 2))
            print(f"| {TRAINING[name].title} | {runner} | {one:,.0f} | {two:,.0f} | **{two / one:.2f}** |")


if __name__ == "__main__":
    work(*sys.argv[1:]) if sys.argv[1:] else main()
