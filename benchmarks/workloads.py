"""What is timed: each workload's inputs and goal. Each framework has a function of the same name in its own file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Arrays = list[np.ndarray[Any, Any]]


def normal(*shapes: tuple[int, ...]) -> Arrays:
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape, np.float32) for shape in shapes]


@dataclass(frozen=True)
class Workload:
    title: str
    goal: float  # for the fastest peer's time over ours
    inputs: Callable[[bool], Arrays]  # takes whether to use sizes that no vector width divides
    is_large: bool = True


def _pick(odd: bool, round_shape: tuple[int, ...], odd_shape: tuple[int, ...]) -> tuple[int, ...]:
    return odd_shape if odd else round_shape


def _casts(odd: bool) -> Arrays:
    x, y, z = normal((1, 16, 1, 1918 + odd), (1, 16, 1, 3840 + odd), (1, 16, 1, 1918 + odd))
    return [(x * 100).astype(np.int32), y * 100, (z * 100).astype(np.int32)]


def _layer_norm(odd: bool) -> Arrays:
    shape = _pick(odd, (2048, 1024), (2501, 771))
    return normal(shape, shape, shape[1:], shape[1:])


WORKLOADS = {
    "reshape": Workload("add, reshape, add", 1.5, lambda odd: normal(*[(6, 1)] * 3), is_large=False),
    "reduce": Workload("nine reductions", 3, lambda odd: normal(_pick(odd, (64, 256, 256), (61, 251, 269)))),
    "cast": Workload("five casts", 1, _casts, is_large=False),
    "max_pool": Workload("2x2 max-pool", 1, lambda odd: normal(_pick(odd, (16, 64, 112, 112), (15, 61, 115, 109)))),
    "gelu": Workload("tanh-GELU times a gate", 1.1, lambda odd: normal(*[_pick(odd, (1024, 2048), (1021, 2053))] * 2)),
    "softmax": Workload("softmax", 1.1, lambda odd: normal(_pick(odd, (2048, 1024), (2501, 771)))),
    "layer_norm": Workload("add + LayerNorm", 1.1, _layer_norm),
    "newton": Workload(
        "Newton's square root", 1.5, lambda odd: [np.linspace(1, 1000, 64 + 3 * odd, dtype=np.float32)], is_large=False
    ),
}
