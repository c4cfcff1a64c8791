"""Causal attention with grouped heads beside PyTorch's: time and peak memory at a length and at four times it.

A token reads a cache that has room for the longer length. Memory is measured in fresh processes, on Linux.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from interleaved import require_same, seconds_in_turn
from loop_gradients import mebibytes

import sporec as ms
from sporec import ops

HEADS, KEY_HEADS, SIZE = 9, 3, 64
WORK = ("prompt", "gradient", "token")
Call = Callable[[], list[Any]]


def operands(work: str, length: int, capacity: int) -> list[Any]:
    queries, keys = (1, capacity) if work == "token" else (length, length)
    shapes = (1, HEADS, queries, SIZE), (1, KEY_HEADS, keys, SIZE), (1, KEY_HEADS, keys, SIZE)
    return [np.random.default_rng(seed).standard_normal(shape, np.float32) for seed, shape in enumerate(shapes)]


def with_sporec(work: str, length: int, capacity: int) -> Call:
    args = [ms.Tensor(x) for x in operands(work, length, capacity)]
    heads: Any = {
        "num_heads": HEADS,
        "num_key_value_heads": KEY_HEADS,
        "scale_value": SIZE**-0.5,
        "input_layout": "BNSD",
    }

    def prompt(query: Any, key: Any, value: Any) -> Any:
        return (ops.prompt_flash_attention(query, key, value, sparse_mode=2, **heads),)

    def token(query: Any, key: Any, value: Any, filled: Any) -> Any:
        return (ops.incre_flash_attention(query, [key], [value], actual_seq_lengths=filled, **heads),)

    gradient = ms.grad(lambda *args: prompt(*args)[0].square().sum(), (0, 1, 2))
    compiled = ms.jit({"prompt": prompt, "gradient": gradient, "token": token}[work])
    args += [ms.Tensor([length])] if work == "token" else []
    return lambda: [x.asnumpy() for x in compiled(*args)]


def with_torch(work: str, length: int, capacity: int) -> Call:
    import torch  # here, to keep it out of the processes that measure sporec

    args = [torch.from_numpy(x).requires_grad_(work == "gradient") for x in operands(work, length, capacity)]

    def call() -> list[Any]:
        filled = (x[:, :, :length] if work == "token" else x for x in args)
        y = torch.nn.functional.scaled_dot_product_attention(*filled, is_causal=work != "token", enable_gqa=True)
        return [x.numpy() for x in (torch.autograd.grad(y.square().sum(), args) if work == "gradient" else [y])]

    return call


RUNNERS = {"sporec": with_sporec, "PyTorch": with_torch}


def peak_memory(runner: str, *case: Any) -> float:
    """How far a call raises resident memory, in MiB."""
    RUNNERS[runner](case[0], 8, 8)()  # loads the libraries and starts the threads
    call = RUNNERS[runner](*case)
    Path("/proc/self/clear_refs").write_text("5")  # starts the peak afresh
    before = mebibytes("VmRSS")
    call()
    return mebibytes("VmHWM") - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=1024)
    parser.add_argument("--work", nargs="+", choices=WORK, default=WORK)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-memory", action="store_true")
    args = parser.parse_args()
    print("| work | length | sporec, ms | PyTorch | PyTorch / sporec | sporec, MiB | PyTorch |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_processes:
        for work in args.work:
            for length in (args.length, 4 * args.length):
                case = work, length, 4 * args.length
                calls = {name: prepare(*case) for name, prepare in RUNNERS.items()}
                require_same(f"{work} at {length}", *(call() for call in calls.values()))
                own, peer = seconds_in_turn(calls, args.rounds, 0.1).values()
                peaks = ["", ""]
                if work != "token" and not args.no_memory:
                    with_sporec(work, 8, 8)()  # fills the cache, to keep Numba's memory out
                    peaks = [f"{fresh_processes.submit(peak_memory, name, *case).result():.0f}" for name in RUNNERS]
                figures = [f"{1000 * own:.3f}", f"{1000 * peer:.3f}", f"{peer / own:.2f}", *peaks]
                print(f"| {work} | {length} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
