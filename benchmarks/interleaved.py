"""Timing several runners in turn within one process, so that all meet the same state of the machine."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from worker import median_seconds

SETTLING = 0.03  # seconds in which the last runner's threads stop spinning


def seconds_in_turn(calls: Mapping[str, Callable[[], Any]], rounds: int, duration: float) -> dict[str, float]:
    """For each runner, the median of its best round. In some rounds the system keeps two threads on one core."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            time.sleep(SETTLING)
            times[name].append(median_seconds(call, duration))
    return {name: min(own) for name, own in times.items()}


def require_same(title: str, ours: Sequence[Any], theirs: Sequence[Any], tolerance: float = 1e-4) -> None:
    for mine, other in zip(ours, theirs, strict=True):
        error = np.linalg.norm(np.asarray(mine) - np.asarray(other)) / np.linalg.norm(np.asarray(other))
        if not error <= tolerance:
            raise SystemExit(f"{title}: the answers differ by {error:.1e} of their size")
