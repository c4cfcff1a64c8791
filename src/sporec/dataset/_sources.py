"""Datasets over Python objects and arrays."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from sporec._core.checks import unsupported
from sporec.dataset._passes import Pass, seeded_pass
from sporec.dataset._pipeline import Dataset, Names, check_hints, column_list
from sporec.dataset._rows import Row, as_array, as_row
from sporec.dataset._samplers import (
    DistributedSampler,
    RandomSampler,
    Sampler,
    SubsetRandomSampler,
    SubsetSampler,
    sampler_for,
)
from sporec.typeinfer.dtypes import as_dtype


class SourceDataset(Dataset):
    """Rows that are fetched by index, in a sampler's order."""

    _fetch: Callable[[int], Row] | None = None

    def __init__(self, columns: Names, length: int, fetch: Callable[[int], Row], sampler: Sampler) -> None:
        super().__init__(
            columns,
            lambda current: map(fetch, sampler.choose(length, current).tolist()),
            lambda: len(sampler.choose(length, seeded_pass(0, 0))),
        )
        self._length = length
        self._fetch = fetch
        self._sampler = sampler

    def _part(self, positions: Any, frozen: int, randomize: bool) -> Dataset:
        if self._fetch is None:
            return super()._part(positions, frozen, randomize)
        if isinstance(self._sampler, DistributedSampler) and self._sampler.num_shards > 1:
            raise RuntimeError("a dataset cannot be split after it is sharded")
        indices = self._sampler.choose(self._length, seeded_pass(frozen, 0))
        if isinstance(self._sampler, RandomSampler):
            indices = np.sort(indices)
        shuffles = randomize or isinstance(self._sampler, RandomSampler | SubsetRandomSampler)
        sampler = (SubsetRandomSampler if shuffles else SubsetSampler)(indices[positions])
        part = SourceDataset(self._columns, self._length, self._fetch, sampler)
        part._classes = self._classes
        return part


def _restartable(source: Any) -> Callable[[], Iterable[Any]]:
    if isinstance(source, Iterator) and type(source).__module__ in ("builtins", "itertools"):
        (start,) = itertools.tee(source, 1)  # it runs only once, so its rows are kept for later passes
        return lambda: copy.copy(start)
    if isinstance(source, Iterable):
        return lambda: source
    if not callable(source):
        raise TypeError(f"source must be callable, iterable or indexable, got {type(source).__name__}")
    return source  # type: ignore[no-any-return]


class GeneratorDataset(SourceDataset):
    """Rows from an object with `__getitem__` and `__len__`, which is shuffled by default; or from an iterable or a
    generator function, which keeps its order."""

    def __init__(
        self,
        source: Any,
        column_names: Names | None = None,
        column_types: Sequence[Any] | None = None,
        schema: None = None,
        num_samples: int | None = None,
        num_parallel_workers: int = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        num_shards: int | None = None,
        shard_id: int | None = None,
        python_multiprocessing: bool = True,
        max_rowsize: int | None = None,
        batch_sampler: None = None,
        collate_fn: None = None,
    ) -> None:
        unsupported(schema=schema, batch_sampler=batch_sampler, collate_fn=collate_fn)
        check_hints(num_parallel_workers, python_multiprocessing, max_rowsize)
        if column_names is None:
            raise ValueError("GeneratorDataset needs column_names")
        names = column_list("column_names", column_names)
        chosen = sampler_for(num_samples, shuffle, sampler, num_shards, shard_id)
        types = column_types and [as_dtype(kind).numpy for kind in column_types]

        def checked(values: Any) -> Row:
            row = tuple(x.copy() for x in as_row(values, names, "the source"))  # a source may reuse its buffers
            if types and (found := [x.dtype for x in row]) != types:
                raise RuntimeError(f"column_types are {types}, but the source gave {found}")
            return row

        if hasattr(source, "__getitem__") and hasattr(source, "__len__"):
            super().__init__(names, len(source), lambda at: checked(source[at]), chosen)
            return
        if sampler is not None or num_shards is not None:
            raise ValueError("a sampler or shards need a source with __getitem__ and __len__")
        start = _restartable(source)
        most = chosen.num_samples

        def read(current: Pass) -> Iterator[Row]:
            return map(checked, itertools.islice(start(), most))

        count = (lambda: min(len(source), most or len(source))) if hasattr(source, "__len__") else None
        Dataset.__init__(self, names, read, count)


class NumpySlicesDataset(SourceDataset):
    """Slices along the first axis of an array or a list, or of each in a tuple or a dict."""

    def __init__(
        self,
        data: Any,
        column_names: Names | None = None,
        num_samples: int | None = None,
        num_parallel_workers: int = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        num_shards: int | None = None,
        shard_id: int | None = None,
    ) -> None:
        check_hints(num_parallel_workers)
        if not isinstance(data, Mapping | tuple | list | np.ndarray):
            raise TypeError(f"data must be a list, a tuple, a dict or an array, got {type(data).__name__}")
        given = list(data.values()) if isinstance(data, Mapping) else data if isinstance(data, tuple) else [data]
        arrays = [as_array(column) for column in given]
        default = list(data) if isinstance(data, Mapping) else [f"column_{at}" for at in range(len(arrays))]
        names = column_list("column_names", column_names or default)
        if len(names) != len(arrays):
            raise ValueError(f"there are {len(arrays)} columns of data for the names {names}")
        lengths = [len(array) if array.ndim else 0 for array in arrays]
        if len(set(lengths)) > 1 or not lengths[0]:
            raise ValueError(f"the columns must be equally long, and not empty, got the lengths {lengths}")
        chosen = sampler_for(num_samples, shuffle, sampler, num_shards, shard_id)
        super().__init__(names, lengths[0], lambda at: tuple(array[at, ...] for array in arrays), chosen)
