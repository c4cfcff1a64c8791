"""Times examples/chat.py beside llama.cpp, with weights of the same width. Run nothing else meanwhile.

Prints a Markdown table. llama.cpp runs in each of its formats of that width, with and without its flash attention, and
the best counts.
"""

from __future__ import annotations

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from language_worker import PROMPT_TOKENS
from machine import fma_peak, read_bandwidth
from run import Worker, show

WEIGHTS, EMBEDDING = 134_479_872, 49152 * 576  # the matrices' elements
# sporec's dtype, the bytes of a weight, llama.cpp's formats, and how far the logits may be from those in float32.
WIDTHS = {"bfloat16": (2, ("F16", "BF16"), 0.02), "int8": (1, ("Q8_0",), 0.2)}


class ModelWorker(Worker):
    def __init__(self, folder: Path, *arguments: str) -> None:
        self.command = [sys.executable, str(Path(__file__).with_name("language_worker.py")), *arguments]
        self.runner = " ".join(arguments)
        self.log = folder / f"{self.runner}.log"
        self.env = {"SPOREC_CACHE_DIR": str(folder), **os.environ}
        self.start()

    def logits(self) -> np.ndarray:
        """After the prompt, and after each further token."""
        self.ask(save=str(path := self.log.with_suffix(".npy")))
        return np.load(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtype", choices=WIDTHS, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    peak = fma_peak()
    print("| weights | work | sporec | llama.cpp | its best setting | ratio | of the machine |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        reference = ModelWorker(folder, "sporec", "float32")
        exact = reference.logits()
        reference.process.kill()
        for dtype in options.dtype or WIDTHS:
            width, formats, tolerance = WIDTHS[dtype]
            workers = [ModelWorker(folder, "sporec", dtype)]
            workers += [ModelWorker(folder, "llama.cpp", form, way) for form in formats for way in ("flash", "plain")]
            try:
                for worker in workers:
                    error = np.linalg.norm(worker.logits() - exact) / np.linalg.norm(exact)
                    print(f"{worker.runner}: the logits are off by {error:.2g}", file=sys.stderr)
                    assert error < tolerance
                bandwidth = read_bandwidth(WEIGHTS * width)
                for work, title in (("prompt", f"a prompt of {PROMPT_TOKENS}"), ("token", "each further token")):
                    rounds = [[worker.ask(time=work) for worker in workers] for _ in range(options.rounds)]
                    ours, *peers = map(statistics.median, zip(*rounds, strict=True))
                    best = workers[1 + peers.index(min(peers))].runner.removeprefix("llama.cpp ")
                    if work == "prompt":
                        share = f"{2 * (WEIGHTS - EMBEDDING) * PROMPT_TOKENS / ours / peak:.0%} of FMA peak"
                    else:
                        share = f"{WEIGHTS * width / ours / bandwidth:.0%} of reading at {bandwidth / 1e9:.0f} GB/s"
                    cells = dtype, title, show(ours), show(min(peers)), best, f"**{min(peers) / ours:.2f}**", share
                    print("|", " | ".join(cells), "|", flush=True)
            finally:
                for worker in workers:
                    worker.process.kill()


if __name__ == "__main__":
    main()
