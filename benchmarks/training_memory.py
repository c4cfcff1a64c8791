"""Resident memory in training, on Linux: over many steps, and with and without recomputation."""

from __future__ import annotations

import re
import statistics
import time
from pathlib import Path
from typing import Any

from models import TRAINING
from with_mindspore import prepare
from workloads import normal

import sporec as ms
from sporec import nn, ops

BLOCKS, ROWS, WIDTH, STEPS = 24, 2048, 256, 10_000


def resident_mebibytes() -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


class Block(nn.Cell):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.up, self.down = nn.LayerNorm((WIDTH,)), nn.Dense(WIDTH, 4 * WIDTH), nn.Dense(4 * WIDTH, WIDTH)

    def construct(self, x: Any) -> Any:
        return x + self.down(ops.gelu(self.up(self.norm(x))))


def compare_recompute() -> None:
    """A plan's workspace holds its activations, and becomes resident in its first call."""
    x, steps, growth = ms.Tensor(normal((ROWS, WIDTH))[0]), [], []
    for recomputes in (False, True):
        net = nn.SequentialCell([Block() for _ in range(BLOCKS)])
        for block in net if recomputes else ():
            block.recompute()
        step = nn.TrainOneStepCell(nn.WithLossCell(net, nn.MSELoss()), nn.SGD(net.trainable_params(), 1e-3))
        step.compile(x, x)
        before = resident_mebibytes()
        step(x, x)
        steps.append(step)
        growth.append(resident_mebibytes() - before)

    def seconds(step: nn.Cell) -> float:
        start = time.perf_counter()
        step(x, x)
        return time.perf_counter() - start

    times = [statistics.median(each) for each in zip(*([*map(seconds, steps)] for _ in range(7)), strict=True)]
    print("| | plain | recomputed | share |\n|---|---|---|---|")
    print(f"| activations | {growth[0]:.0f} MiB | {growth[1]:.0f} MiB | {growth[1] / growth[0]:.2f} |")
    print(f"| a step | {times[0] * 1e3:.0f} ms | {times[1] * 1e3:.0f} ms | {times[1] / times[0]:.2f} |")


def watch_growth() -> None:
    step = prepare("sporec", "train_lenet", TRAINING["train_lenet"].inputs(False))
    for count in range(1, STEPS + 1):
        step()
        if count in (100, STEPS):
            print(f"LeNet-5, after {count} steps: {resident_mebibytes():.1f} MiB")


if __name__ == "__main__":
    ms.set_context(mode=ms.GRAPH_MODE)
    watch_growth()
    compare_recompute()
