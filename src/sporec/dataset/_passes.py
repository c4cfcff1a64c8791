"""One pass over a dataset, and where its random choices come from."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Pass:
    """The same Pass gives the same rows, which is what lets a resumed run see the same data."""

    random: np.random.Generator  # for the order of rows
    augmentation: np.random.Generator  # apart, because `split` must fix the order and nothing else
    number: int  # how many came before; shards in different processes agree on their order through it


running: ContextVar[Pass | None] = ContextVar("running", default=None)


def fresh_seed() -> int:
    return int(np.random.randint(1 << 63, dtype=np.int64))


def seeded_pass(seed: int, number: int) -> Pass:
    return Pass(np.random.default_rng([seed, number, 0]), np.random.default_rng([seed, number, 1]), number)


def generator() -> np.random.Generator:
    """What a random transform draws from, in a pipeline or called on its own."""
    current = running.get()
    return current.augmentation if current else np.random.default_rng(fresh_seed())
