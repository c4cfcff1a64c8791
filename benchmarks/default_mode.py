"""Times plain scripts in the default mode beside eager PyTorch, and prints Markdown tables. Run nothing else meanwhile.

Every process of sporec starts with empty caches. A ratio is PyTorch's time over sporec's.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from plain.batches import NETWORKS
from plain.operators import OPERATORS
from run import Worker, show

HERE = Path(__file__).parent
MODELS = {
    "resnet50": "ResNet-50",
    "mobilenet_v3_large_100": "MobileNetV3",
    "convnext_tiny": "ConvNeXt-T",
    "swin_tiny": "Swin-T",
}
JOB_SECONDS = 20  # for PyTorch
SHORT_SCRIPT = """
import mindspore as ms
x = ms.ops.ones((3, 4))
print(ms.ops.relu(x @ x.T - 1).sum(), ms.grad(lambda x: (x * x).sum())(x))
"""


class PlainWorker(Worker):
    def __init__(self, module: str, folder: Path) -> None:
        self.command = [sys.executable, str(HERE / "plain" / "worker.py"), module]
        self.runner, self.log = module, folder / f"{module}.log"
        self.env = {"SPOREC_CACHE_DIR": str(folder), **os.environ}
        self.start()


@contextmanager
def new_workers() -> Iterator[list[PlainWorker]]:
    """sporec's, and PyTorch's."""
    with tempfile.TemporaryDirectory() as folder:
        workers = [PlainWorker(module, Path(folder)) for module in ("with_mindspore", "with_torch")]
        try:
            yield workers
        finally:
            for worker in workers:
                worker.process.kill()


def steady_times(workers: Sequence[Worker], kind: str, name: str, warm_up: int, duration: float) -> list[float]:
    """The medians of interleaved rounds, after so many calls."""
    for worker in workers:
        worker.ask(kind=kind, workload=name)
    for worker, calls in zip(workers, (warm_up, 3), strict=True):
        worker.ask(calls=calls)
        worker.ask(calls=1, duration=3 * duration)
    rounds = [[worker.ask(calls=2, duration=duration) for worker in workers] for _ in range(5)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*columns: str) -> None:
    print_row(*columns)
    print("|---" * len(columns) + "|")


def compared(title: str, ours: float, theirs: float, *more: str) -> float:
    shown = (f"{seconds:.1f} s" if seconds > 2 else show(seconds) for seconds in (ours, theirs))
    print_row(title, *shown, f"**{theirs / ours:.2f}**", *more)
    return theirs / ours


def steps(names: Sequence[str]) -> Iterator[float]:
    print_head("a steady step", "sporec", "PyTorch", "ratio", "peak memory", "PyTorch's")
    for name in names or NETWORKS:
        with new_workers() as workers:
            times = steady_times(workers, "training", name, 60, 0.4)
            peaks = (f"{worker.ask(memory='peak') / 2**20:.0f} MiB" for worker in workers)
            ratio = compared(NETWORKS[name][0], *times, *peaks)
            yield from [ratio] * (name != "refused")


def jobs(names: Sequence[str]) -> Iterator[float]:
    print_head("a whole job", "sporec", "PyTorch", "ratio", "steps")
    for name in names or [name for name in NETWORKS if name != "refused"]:
        with new_workers() as (ours, theirs):
            making = [worker.ask(kind="training", workload=name) for worker in (ours, theirs)]
            theirs.ask(calls=3)
            calls = round(JOB_SECONDS / theirs.ask(calls=3, duration=1))
            times = [calls * worker.ask(calls=calls) for worker in (ours, theirs)]
            yield compared(NETWORKS[name][0], *np.add(making, times), f"{calls:,}")


def inference(names: Sequence[str]) -> Iterator[float]:
    print_head("one image", "sporec", "PyTorch", "ratio")
    for name in names or MODELS:
        with new_workers() as workers:
            yield compared(MODELS.get(name, name), *steady_times(workers, "inference", name, 30, 0.4))


def require_same_answers(workers: Sequence[Worker], title: str) -> None:
    answers = []
    for worker in workers:
        worker.ask(save=str(path := worker.log.with_suffix(".npz")))
        answers.append(list(np.load(path).values()))
    for got, want in zip(*answers, strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-3, atol=1e-3 * np.abs(want).max(), err_msg=title)


def operators(names: Sequence[str]) -> Iterator[float]:
    print_head("operator", "sporec", "PyTorch", "ratio")
    with new_workers() as workers:
        for name in names or OPERATORS:
            for kind in ("forward", "gradient")[: 1 + OPERATORS[name].has_gradient]:
                title = name + ", with its gradient" * (kind == "gradient")
                times = steady_times(workers, kind, name, 120, 0.03)
                if not OPERATORS[name].is_random:
                    require_same_answers(workers, title)
                yield compared(title, *times)


def memory(names: Sequence[str]) -> Iterator[float]:
    print_head("resident memory", "after 100 steps", "after 10,000")
    for name in names or ("mlp", "lenet"):
        with new_workers() as (ours, _):
            ours.ask(kind="training", workload=name)
            sizes = []
            for calls in (100, 9900):
                ours.ask(calls=calls)
                sizes.append(f"{ours.ask(memory='resident') / 2**20:.1f} MiB")
            print_row(NETWORKS[name][0], *sizes)
    yield from ()


def start(baseline: Path) -> None:
    def seconds(checkout: Path) -> float:
        env, started = {**os.environ, "PYTHONPATH": str(checkout.resolve() / "src")}, time.perf_counter()
        subprocess.run([sys.executable, "-c", SHORT_SCRIPT], env=env, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    rounds = [[seconds(checkout) for checkout in (HERE.parent, baseline)] for _ in range(21)]
    print_head("from the start of the process", "sporec", "baseline", "ratio")
    compared("a few small operations", *map(statistics.median, zip(*rounds, strict=True)))


SUITES = {suite.__name__: suite for suite in (steps, jobs, inference, operators, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="some rows of one suite")
    parser.add_argument("--suite", choices=SUITES, action="append")
    parser.add_argument("--baseline", type=Path, help="only time a short script, beside this checkout of sporec")
    options = parser.parse_args()
    if options.names and len(options.suite or ()) != 1:
        parser.error("names need one --suite")
    if options.baseline:
        start(options.baseline)
    for suite in options.suite or ([] if options.baseline else SUITES):
        if ratios := list(SUITES[suite](options.names)):
            print(
                f"\nThe geometric mean is {statistics.geometric_mean(ratios):.2f}, and the least {min(ratios):.2f}.\n"
            )


if __name__ == "__main__":
    main()
