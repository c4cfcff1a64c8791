"""The settings that all pipelines share."""

import random

import numpy as np

from sporec._core.checks import check_int

_settings = {"seed": 5489, "num_parallel_workers": 8, "prefetch_size": 16}


def set_seed(seed: int) -> None:
    """Fix shuffling and augmentation, by seeding NumPy's and Python's global generators."""
    np.random.seed(check_int("seed", seed, 0))
    random.seed(int(seed))
    _settings["seed"] = int(seed)


def get_seed() -> int:
    return _settings["seed"]


def set_num_parallel_workers(num: int) -> None:
    """A hint about speed. Pipelines run on the calling thread."""
    _settings["num_parallel_workers"] = check_int("num", num)


def get_num_parallel_workers() -> int:
    return _settings["num_parallel_workers"]


def set_prefetch_size(size: int) -> None:
    """A hint about speed. Pipelines compute a row when it is asked for."""
    _settings["prefetch_size"] = check_int("size", size)


def get_prefetch_size() -> int:
    return _settings["prefetch_size"]
