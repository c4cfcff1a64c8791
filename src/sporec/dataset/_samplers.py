"""Samplers: which rows of a source a pass reads, and in what order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sporec._core.checks import check_bool, check_int, unsupported
from sporec.dataset import config
from sporec.dataset._passes import Pass, seeded_pass

Indices: TypeAlias = NDArray[np.int64]


def _as_indices(values: Iterable[Any]) -> Indices:
    return np.array([check_int("each index", value, 0) for value in values], np.int64)


class Sampler:
    """A subclass defines `__iter__`, which yields indices below `self.dataset_size`."""

    num_samples: int | None = None
    dataset_size = 0

    def __init__(self, num_samples: int | None = None) -> None:
        self.num_samples = None if num_samples is None else check_int("num_samples", num_samples, 0) or None

    def __iter__(self) -> Iterator[int]:
        raise NotImplementedError(f"{type(self).__name__} does not define __iter__")

    def _order(self, size: int, current: Pass) -> Indices:
        self.dataset_size = size
        return _as_indices(self)

    def choose(self, size: int, current: Pass) -> Indices:
        order = self._order(size, current)[: self.num_samples]
        if order.size and order.max() >= size:
            raise RuntimeError(f"the sampler asks for row {order.max()}, but the dataset has {size} rows")
        return order

    def get_num_samples(self) -> int | None:
        return self.num_samples


class SequentialSampler(Sampler):
    def __init__(self, start_index: int | None = None, num_samples: int | None = None) -> None:
        super().__init__(num_samples)
        self.start_index = check_int("start_index", start_index or 0, 0)

    def _order(self, size: int, current: Pass) -> Indices:
        return np.arange(self.start_index, size)


class RandomSampler(Sampler):
    def __init__(self, replacement: bool = False, num_samples: int | None = None) -> None:
        super().__init__(num_samples)
        self.replacement = check_bool("replacement", replacement)

    def _order(self, size: int, current: Pass) -> Indices:
        if self.replacement:
            return current.random.integers(size, size=self.num_samples or size)
        return current.random.permutation(size)


class SubsetSampler(Sampler):
    def __init__(self, indices: Iterable[int], num_samples: int | None = None) -> None:
        super().__init__(num_samples)
        self.indices = _as_indices(indices)

    def _order(self, size: int, current: Pass) -> Indices:
        return self.indices


class SubsetRandomSampler(SubsetSampler):
    def _order(self, size: int, current: Pass) -> Indices:
        return current.random.permutation(self.indices)


class WeightedRandomSampler(Sampler):
    def __init__(self, weights: Iterable[float], num_samples: int | None = None, replacement: bool = True) -> None:
        super().__init__(num_samples)
        self.weights = np.array(list(weights), np.float64)
        self.replacement = check_bool("replacement", replacement)
        if not (self.weights >= 0).all() or not 0 < self.weights.sum() < np.inf:
            raise ValueError("weights must be finite and not negative, and one must be above 0")

    def _order(self, size: int, current: Pass) -> Indices:
        count = self.num_samples or size
        count = count if self.replacement else min(count, int(np.count_nonzero(self.weights)))
        return current.random.choice(len(self.weights), count, self.replacement, self.weights / self.weights.sum())


class DistributedSampler(Sampler):
    """Every `num_shards`-th row. Short shards start over, so that all have the same length."""

    def __init__(
        self, num_shards: int, shard_id: int, shuffle: bool = True, num_samples: int | None = None, offset: int = -1
    ) -> None:
        super().__init__(num_samples)
        unsupported(offset=offset != -1)
        self.num_shards = check_int("num_shards", num_shards)
        self.shard_id = check_int("shard_id", shard_id, 0)
        self.shuffle = check_bool("shuffle", shuffle)
        if shard_id >= num_shards:
            raise ValueError(f"shard_id must be below num_shards={num_shards}, got {shard_id}")

    def _order(self, size: int, current: Pass) -> Indices:
        shared = seeded_pass(config.get_seed(), current.number).random
        order = shared.permutation(size) if self.shuffle else np.arange(size)
        return np.resize(order, size + -size % self.num_shards)[self.shard_id :: self.num_shards]


class _Listed(Sampler):
    """Any iterable of indices, read again for each pass where it can be."""

    def __init__(self, indices: Iterable[int], num_samples: int | None) -> None:
        super().__init__(num_samples)
        self.indices = list(indices) if isinstance(indices, Iterator) else indices

    def __iter__(self) -> Iterator[int]:
        return iter(self.indices)


def sampler_for(
    num_samples: int | None, shuffle: bool | None, sampler: Any, num_shards: int | None, shard_id: int | None
) -> Sampler:
    """The sampler that a source's arguments ask for."""
    if (num_shards is None) != (shard_id is None):
        raise ValueError("num_shards and shard_id go together")
    if sampler is not None:
        if shuffle is not None or num_shards is not None:
            raise RuntimeError("a sampler decides the order, so shuffle and num_shards cannot be given with it")
        if not isinstance(sampler, Sampler):
            return _Listed(sampler if isinstance(sampler, Iterable) else [sampler], num_samples)
        if num_samples is not None:
            raise ValueError("give num_samples to the sampler, and not to the dataset")
        return sampler
    shuffle = shuffle is None or check_bool("shuffle", shuffle)
    if num_shards is not None and shard_id is not None:
        return DistributedSampler(num_shards, shard_id, shuffle, num_samples)
    return RandomSampler(num_samples=num_samples) if shuffle else SequentialSampler(num_samples=num_samples)
