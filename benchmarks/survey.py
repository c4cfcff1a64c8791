"""Times operators and their gradients under `jit` beside eager PyTorch, and prints a Markdown table, the worst first.

A ratio is PyTorch's time over sporec's. A row with a gradient is the result and the gradients for a random cotangent.
"Of the machine" is the share of the FMA peak, or of the speed of reading as many bytes as the row reads and writes.
Run nothing else meanwhile.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from default_mode import PlainWorker, print_head, print_row
from machine import CORES, fma_peak, read_bandwidth
from plain.survey_rows import ROWS, Row, inputs_of
from run import show

LEAST_RATIO, ENOUGH_OF_MACHINE = 0.8, 0.9  # a row passes with either
TOLERANCES = {"float32": 1e-3, "float16": 4e-3, "bfloat16": 3e-2}  # the last two round after every step
FEWEST_BYTES = 1 << 16  # of a measurement of bandwidth

peak = cache(fma_peak)
bandwidth = cache(read_bandwidth)


class Timing(NamedTuple):
    title: str
    ours: float
    theirs: float
    share: float
    limit: str  # what `share` is a share of

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def answers_of(worker: PlainWorker) -> list[Any]:
    worker.ask(save=str(path := worker.log.with_suffix(".npz")))
    return list(np.load(path).values())


def require_same(row: Row, ours: Sequence[Any], theirs: Sequence[Any], title: str) -> None:
    """Random results only have to be spread alike."""
    for got, want in zip(ours, theirs, strict=True):
        np.testing.assert_equal(got.shape, want.shape, err_msg=title)
        if row.is_random:
            for power in (1, 2):
                a, b = (x.astype(np.float64) ** power for x in (got, want))
                noise = 6 * np.sqrt((a.var() + b.var()) / b.size)  # and some more, as whole channels may be dropped
                np.testing.assert_allclose(a.mean(), b.mean(), rtol=0.05, atol=noise, err_msg=title)
        elif want.dtype.kind == "f":
            tolerance = TOLERANCES[row.dtype]
            np.testing.assert_allclose(got, want, rtol=tolerance, atol=tolerance * np.abs(want).max(), err_msg=title)
        else:
            np.testing.assert_array_equal(got, want, err_msg=title)


def moved_bytes(row: Row, results: Sequence[Any], has_gradient: bool) -> int:
    """Of the inputs and the results."""

    def size(array: Any) -> int:
        return int(array.nbytes // 2 if array.dtype == np.float32 and row.dtype != "float32" else array.nbytes)

    read = [] if row.is_random else list(map(size, inputs_of(row)))  # which may only give the result's shape
    if row.reads_part:
        read[0] = size(results[0])
    cotangent = size(results[0]) if has_gradient else 0
    return sum(read) + cotangent + sum(map(size, results))


def share_of_machine(row: Row, results: Sequence[Any], has_gradient: bool, seconds: float) -> tuple[float, str]:
    moved = moved_bytes(row, results, has_gradient)
    rounded = max(1 << (moved.bit_length() - 1), FEWEST_BYTES)  # down, where the caches can only be quicker
    shares = [(moved / seconds / bandwidth(rounded), "reading")]
    if row.multiply_adds:
        products = 3 if has_gradient else 1
        shares.append((2 * products * row.multiply_adds / seconds / peak(), "FMA peak"))
    return max(shares)


def timings(workers: Sequence[PlainWorker], options: argparse.Namespace) -> Iterator[Timing]:
    for name, row in ROWS.items():
        for kind in ("forward", "gradient")[: 1 + row.has_gradient]:
            title = name + ", with its gradient" * (kind == "gradient")
            if options.rows and not any(re.search(pattern, title) for pattern in options.rows):
                continue
            for worker in workers:
                worker.ask(kind=kind, workload=name)
            ours, theirs = map(answers_of, workers)
            require_same(row, ours, theirs, title)
            rounds = [
                [worker.ask(calls=1, duration=options.duration) for worker in workers]
                for _ in range(1 + options.rounds)  # the first warms up
            ]
            our_time, their_time = map(statistics.median, zip(*rounds[1:], strict=True))
            print(f"{title}: {their_time / our_time:.2f}", file=sys.stderr)
            yield Timing(title, our_time, their_time, *share_of_machine(row, ours, kind == "gradient", our_time))


def report(rows: Sequence[Timing]) -> None:
    print_head("operator", "sporec", "PyTorch", "ratio", "of the machine")
    for row in sorted(rows, key=lambda row: row.ratio):
        print_row(
            row.title, show(row.ours), show(row.theirs), f"**{row.ratio:.2f}**", f"{row.share:.0%} of {row.limit}"
        )
    ratios = [row.ratio for row in rows]
    short = [row.title for row in rows if row.ratio < LEAST_RATIO and row.share < ENOUGH_OF_MACHINE]
    print(f"\n{len(rows)} rows, on {CORES} cores.", end=" ")
    print(f"The geometric mean is {statistics.geometric_mean(ratios):.2f}, and the least {min(ratios):.2f}.")
    print(f"Under {LEAST_RATIO}, and under {ENOUGH_OF_MACHINE:.0%} of the machine: {'; '.join(short) or 'none'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="regular expressions, of which a row's title has to contain one")
    parser.add_argument("--rounds", type=int, default=3, help="the two take turns, and the median round counts")
    parser.add_argument("--duration", type=float, default=0.02, help="the least seconds of a round")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workers = [PlainWorker(module, Path(folder)) for module in ("survey_mindspore", "survey_torch")]
        try:
            rows = list(timings(workers, options))
        finally:
            for worker in workers:
                worker.process.kill()
    if not rows:
        parser.error("no row has such a title")
    report(rows)


if __name__ == "__main__":
    main()
