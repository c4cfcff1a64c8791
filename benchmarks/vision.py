"""Times MindCV's models at batch 1 beside timm's under the peers, and prints a Markdown table. Run nothing else."""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from machine import CORES, fma_peak
from run import BASELINE, OURS, Worker, show
from vision_models import PUBLISHED
from vision_worker import PEERS

TOLERANCE = 1e-3  # of the largest logit


class VisionWorker(Worker):
    def start(self) -> None:
        self.command[1:] = [str(Path(__file__).with_name("vision_worker.py")), self.runner, str(self.log.parent)]
        super().start()


def export_missing(names: list[str], folder: Path) -> None:
    if missing := [name for name in names if not (folder / f"{PUBLISHED[name].timm}.npz").exists()]:
        exporter = VisionWorker("PyTorch", sys.executable, folder)
        try:
            for name in missing:
                exporter.ask(export=name)
        finally:
            exporter.process.kill()


def measure(name: str, workers: list[VisionWorker], options: argparse.Namespace, folder: Path) -> dict[str, float]:
    """The median time of each runner, once its answer has been held against eager PyTorch's."""
    references = np.load(folder / f"{PUBLISHED[name].timm}.npz")
    for worker in workers:
        first = worker.ask(model=name, save=str(folder / "answer.npy"))
        got, want = np.load(folder / "answer.npy"), references["timm" if worker.runner in PEERS else "mindcv"]
        error = np.abs(got - want).max() / np.abs(want).max()
        print(f"{name}: first call of {worker.runner}: {first:.2f} s, off by {error:.0e}", file=sys.stderr)
        if not error < TOLERANCE:
            sys.exit(f"{name}: the answer of {worker.runner} is not PyTorch's")
    rounds = [[worker.ask(duration=options.duration) for worker in workers] for _ in range(options.rounds)]
    return {worker.runner: statistics.median(each) for worker, *each in zip(workers, *rounds, strict=True)}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=", ".join(PUBLISHED))
    parser.add_argument("--peers", nargs="*", default=list(PEERS), choices=PEERS)
    parser.add_argument("--cache", metavar="FOLDER", type=Path, help="keeps exported models and compiled code")
    parser.add_argument("--baseline", metavar="CHECKOUT", type=Path, help="also time the sporec of another checkout")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--duration", type=float, default=0.1, help="seconds for each runner in each round")
    options = parser.parse_args()
    if unknown := [name for name in options.models if name not in PUBLISHED]:
        parser.error(f"there is no model {', '.join(unknown)}")
    if options.baseline and not (options.baseline / "src" / "sporec").is_dir():
        parser.error(f"{options.baseline} is no checkout of sporec")
    return options


def main() -> None:
    options, ratios = parse_options(), []
    names = options.models or list(PUBLISHED)
    with ExitStack() as stack:
        folder = (options.cache or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        export_missing(names, folder)
        peak = fma_peak()
        print(f"{CORES} cores, FMA peak {peak / 1e9:.0f} GFLOP/s\n")
        columns = ["model", OURS, *options.peers, "ratio", "of FMA peak"]
        workers = [VisionWorker(runner, sys.executable, folder) for runner in (OURS, *options.peers)]
        if options.baseline:
            columns.append("baseline / ours")
            workers.append(VisionWorker(BASELINE, sys.executable, folder, options.baseline))
        for worker in workers:
            stack.callback(worker.process.kill)
        print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
        for name in names:
            times = measure(name, workers, options, folder)
            flops = np.load(folder / f"{PUBLISHED[name].timm}.npz")["flops"]
            row = [PUBLISHED[name].title, *(show(times[runner]) for runner in (OURS, *options.peers))]
            if options.peers:
                ratios.append(min(times[peer] for peer in options.peers) / times[OURS])
            row += [f"**{ratios[-1]:.2f}**" if ratios else "", f"{flops / times[OURS] / peak:.0%}"]
            if options.baseline:
                row.append(f"{times[BASELINE] / times[OURS]:.2f}")
            print("|", " | ".join(row), "|", flush=True)
    if ratios:
        print(f"\ngeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
