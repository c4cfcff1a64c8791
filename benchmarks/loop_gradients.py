"""Time and peak memory of a loop's gradient, by input and weights, at a length and at ten times it. On Linux."""

from __future__ import annotations

import argparse
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import sporec as ms
from sporec import nn, ops

BATCH, WIDTH, REPEATS = 32, 64, 3


class Reading(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.recall = nn.Dense(WIDTH, WIDTH)

    def construct(self, xs: Any) -> Any:
        h = ops.zeros_like(xs[0])
        for x in xs:
            h = ops.tanh(self.recall(h) + x)
        return (h,)


class Rereading(Reading):
    def construct(self, xs: Any) -> Any:
        out = ops.zeros_like(xs)
        for t in range(1, xs.shape[0]):
            out[t] = ops.tanh(self.recall(out[t - 1]) + xs[t])
        return (out,)


class Gathering(Reading):
    def construct(self, xs: Any) -> Any:
        columns, t = xs.swapaxes(0, 1), ms.Tensor(0)
        out = ops.zeros_like(columns)
        while t < xs.shape[0]:
            out[:, t] += ops.tanh(self.recall(columns[:, t]))
            t = t + 1
        return (out,)


NETS: dict[str, Callable[[], nn.Cell]] = {
    "LSTM": lambda: nn.LSTM(WIDTH, WIDTH),
    "GRU, both ways": lambda: nn.GRU(WIDTH, WIDTH, bidirectional=True),
    "for x in xs": Reading,
    "out[t] = f(out[t - 1])": Rereading,
    "while: out[:, t] += f(xs[:, t])": Gathering,
}


def mebibytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(name: str, length: int, compiles: bool) -> tuple[float, float]:
    """The seconds of the quickest call, and how far the calls raise resident memory."""
    ms.set_context(promotion="never")
    net = NETS[name]()
    xs = ops.randn(length, BATCH, WIDTH)
    gradient: Any = ms.grad(lambda xs: net(xs)[0].sum(), 0, net.trainable_params())
    if compiles:
        gradient = ms.jit(gradient)
        ms.jit(ops.erf)(ops.randn(3))  # loads LLVM and the runner, whose memory is not the gradient's
    Path("/proc/self/clear_refs").write_text("5")  # starts the peak afresh
    before, seconds = mebibytes("VmRSS"), []
    for _ in range(REPEATS):
        start = time.perf_counter()
        gradient(xs)
        seconds.append(time.perf_counter() - start)
    return min(seconds), mebibytes("VmHWM") - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=200)
    length = parser.parse_args().length
    print(f"| loop | mode | ms at {length} | ms at {10 * length} | MiB at {length} | MiB at {10 * length} |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_processes:
        for name in NETS:
            for mode in ("compiled", "eager"):
                for n in (length, 10 * length) if mode == "compiled" else ():
                    fresh_processes.submit(measure, name, n, True)  # fills the cache, to keep Numba's memory out
                runs = [fresh_processes.submit(measure, name, n, mode == "compiled") for n in (length, 10 * length)]
                seconds, peaks = zip(*(run.result() for run in runs), strict=True)
                figures = [f"{1000 * one:.1f}" for one in seconds] + [f"{peak:.0f}" for peak in peaks]
                print(f"| {name} | {mode} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
