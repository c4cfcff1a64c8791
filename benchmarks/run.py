"""Times each workload under sporec and its peers, and prints a Markdown table. Run nothing else meanwhile."""

from __future__ import annotations

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from machine import CORES, copy_bandwidth
from workloads import WORKLOADS

OURS, SYMBOLIC = "sporec", "sporec, symbolic"
PEERS = {
    "PyTorch": "with_torch",
    "torch.compile": "with_torch",
    "JAX": "with_jax",
    "ONNX Runtime": "with_torch",
    "MindSpore": "with_mindspore",
}


class Worker:
    """A runner's process. It is stopped between requests, so that its spinning threads cannot slow another."""

    def __init__(self, runner: str, python: str, cache: Path) -> None:
        command = [python, str(Path(__file__).with_name("worker.py")), runner, PEERS.get(runner, "with_mindspore")]
        env = {"SPOREC_CACHE_DIR": str(cache / "sporec"), "TORCHINDUCTOR_CACHE_DIR": str(cache / "torch"), **os.environ}
        self.runner, self.log = runner, cache / f"{runner}.log"
        with self.log.open("w") as log:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, text=True, env=env, cwd=cache)

    def ask(self, **request: Any) -> float:
        assert self.process.stdin and self.process.stdout
        self.process.send_signal(signal.SIGCONT)
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        if not reply:
            sys.exit(f"{self.runner} failed:\n{self.log.read_text()[-3000:]}")
        self.process.send_signal(signal.SIGSTOP)
        return float(reply)


def show(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} us" if seconds < 0.9995e-3 else f"{seconds * 1e3:.4g} ms"


def measure(
    name: str, workers: list[Worker], options: argparse.Namespace, folder: Path
) -> tuple[dict[str, float], int]:
    """Each runner's median time, and the bytes of the results."""
    answers = {}
    for worker in workers:
        first = worker.ask(workload=name, odd=options.odd, save=str(folder / "answer.npz"))
        print(f"{name}: first call of {worker.runner}: {first:.2f} s", file=sys.stderr)
        answers[worker.runner] = list(np.load(folder / "answer.npz").values())
        for got, want in zip(answers[worker.runner], answers[OURS], strict=True):
            np.testing.assert_allclose(got, want, rtol=1e-3, atol=1e-3, strict=True, err_msg=f"{name}, {worker.runner}")
    rounds = [[worker.ask(duration=options.duration) for worker in workers] for _ in range(options.rounds)]
    times = {worker.runner: statistics.median(each) for worker, *each in zip(workers, *rounds, strict=True)}
    return times, sum(array.nbytes for array in answers[OURS])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS), help=", ".join(WORKLOADS))
    parser.add_argument("--mindspore", metavar="PYTHON", help="a Python that has MindSpore itself; else it is left out")
    parser.add_argument("--peers", nargs="*", default=list(PEERS), choices=PEERS)
    parser.add_argument("--odd", action="store_true", help="use sizes that no vector width divides")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--duration", type=float, default=0.1, help="seconds for each runner in each round")
    options = parser.parse_args()
    peers = [peer for peer in options.peers if peer != "MindSpore" or options.mindspore]
    bandwidth, ratios = copy_bandwidth(), []
    print(f"{CORES} cores, copy bandwidth {bandwidth / 1e9:.1f} GB/s\n")
    columns = ["workload", "first input", OURS, *peers, "ratio", "goal", "of copy", "symbolic / static"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    with tempfile.TemporaryDirectory() as folder:
        pythons = {
            runner: options.mindspore if runner == "MindSpore" else sys.executable
            for runner in (OURS, SYMBOLIC, *peers)
        }
        workers = [Worker(runner, python, Path(folder)) for runner, python in pythons.items()]
        try:
            for name in options.workloads:
                workload, inputs = WORKLOADS[name], WORKLOADS[name].inputs(options.odd)
                taking_part = [worker for worker in workers if worker.runner != SYMBOLIC or workload.is_large]
                times, written = measure(name, taking_part, options, Path(folder))
                ratios.append(min((times[peer] for peer in peers), default=times[OURS]) / times[OURS])
                share = (written + sum(array.nbytes for array in inputs)) / times[OURS] / bandwidth
                row = [workload.title, str(inputs[0].shape), *(show(times[runner]) for runner in (OURS, *peers))]
                row += [f"**{ratios[-1]:.2f}**", str(workload.goal)]
                row += [f"{share:.0%}", f"{times[SYMBOLIC] / times[OURS]:.2f}"] if workload.is_large else ["", ""]
                print("|", " | ".join(row), "|", flush=True)
        finally:
            for worker in workers:
                worker.process.kill()
    print(f"\ngeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
