"""How long a first call takes, in new processes, beside another checkout of sporec and JAX. On Linux.

Prints Markdown tables of medians.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from first_call import DEPTH, PUBLISHED
from models import MODELS, TRAINING
from workloads import WORKLOADS

HERE = Path(__file__).parent
TITLES = {name: workload.title for name, workload in (WORKLOADS | MODELS | TRAINING).items()}
TITLES |= {f"mindcv:{name}": title for name, title in PUBLISHED.items()}
TITLES["dense"] = f"{DEPTH:,} Dense layers"
# What is timed, and whether an earlier process has filled the cache.
SUITES = {
    "models": ([*(f"mindcv:{name}" for name in PUBLISHED), "minilm", "train_resnet", "train_encoder"], False),
    "operators": (list(WORKLOADS), False),
    "warm": (["mindcv:densenet121"], True),
    "deep": (["dense"], False),
}
SAMPLE_SECONDS = 0.1


def resident_bytes(process: psutil.Process) -> int:
    """With its compile workers."""
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in (process, *process.children()))
    return 0


def first_call(runner: str, name: str, checkout: Path, cache: str) -> tuple[float, int]:
    """Its seconds, and the process's peak memory."""
    env = {**os.environ, "MS_COMPILER_CACHE_PATH": cache, "PYTHONPATH": str(checkout.resolve() / "src")}
    command = [sys.executable, "first_call.py", runner, name]
    peak = 0
    with psutil.Popen(command, cwd=HERE, env=env, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process))
            time.sleep(SAMPLE_SECONDS)
        if process.returncode:
            raise SystemExit(f"{name} failed for {runner}")
        return float(process.stdout.read().split()[-1]), peak


def measure(runner: str, name: str, checkout: Path, is_warm: bool) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as cache:
        if is_warm:
            first_call(runner, name, checkout, cache)
        return first_call(runner, name, checkout, cache)


def print_suite(names: list[str], is_warm: bool, options: argparse.Namespace) -> None:
    print("| first call | sporec | baseline | ratio | JAX | peak memory |\n|---|---|---|---|---|---|")
    ratios = []
    for name in names:
        runners = {"sporec": HERE.parent, "baseline": options.baseline}
        runners["JAX"] = HERE if options.jax and name in WORKLOADS | MODELS | TRAINING else None
        rounds: dict[str, list[tuple[float, int]]] = {runner: [] for runner in runners if runners[runner]}
        for _ in range(options.rounds):
            for runner, results in rounds.items():
                results.append(measure(runner.replace("baseline", "sporec"), name, runners[runner], is_warm))
        seconds = {runner: statistics.median(taken for taken, _ in results) for runner, results in rounds.items()}
        ours, baseline, jax = (f"{seconds[runner]:.2f} s" if runner in seconds else "" for runner in runners)
        ratios += [seconds["baseline"] / seconds["sporec"]] if options.baseline else []
        ratio = f"**{ratios[-1]:.2f}**" if ratios else ""
        peak = max(size for _, size in rounds["sporec"]) >> 20
        print(f"| {TITLES.get(name, name)} | {ours} | {baseline} | {ratio} | {jax} | {peak} MiB |", flush=True)
    print(f"\nThe geometric mean is {statistics.geometric_mean(ratios):.2f}.\n" if len(ratios) > 1 else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="workloads, or mindcv:MODEL, to time in place of the suites")
    parser.add_argument("--suite", choices=SUITES, action="append")
    parser.add_argument("--baseline", type=Path, help="another checkout of sporec")
    parser.add_argument("--jax", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if options.names:
        print_suite(options.names, False, options)
    for suite in options.suite or ([] if options.names else SUITES):
        print(f"### {suite}\n")
        print_suite(*SUITES[suite], options)


if __name__ == "__main__":
    main()
