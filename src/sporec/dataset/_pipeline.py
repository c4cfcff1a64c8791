"""Dataset: named columns, and the operations that make one dataset from another."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from sporec._core.checks import check_bool, check_int, check_number
from sporec.dataset._passes import Pass, fresh_seed, running, seeded_pass
from sporec.dataset._rows import Row, as_outputs, as_row, callables, chained, shuffled, stacked

Names: TypeAlias = str | Sequence[str]
Reader: TypeAlias = Callable[[Pass], Iterator[Row]]


def column_list(name: str, given: Any) -> list[str]:
    names = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(item, str) for item in names):
        raise TypeError(f"{name} must be a string or a list of strings, got {given!r}")
    if not names or not all(names) or len(set(names)) < len(names):
        raise ValueError(f"{name} must be different names, and not empty, got {names}")
    return names


def check_hints(workers: int | None, multiprocessing: bool = False, max_rowsize: Any = None) -> None:
    """These change only MindSpore's speed. Here a pipeline runs on the calling thread."""
    check_int("num_parallel_workers", 1 if workers is None else workers)
    check_bool("python_multiprocessing", multiprocessing)
    for size in max_rowsize if isinstance(max_rowsize, list) else [max_rowsize or -1]:
        check_int("max_rowsize", size, -1)


@dataclass(frozen=True)
class BatchInfo:
    _epoch: int
    _batch: int

    def get_epoch_num(self) -> int:
        return self._epoch

    def get_batch_num(self) -> int:
        return self._batch


class Epochs:
    """An iterator that starts a new pass when it is used again after the end of one."""

    def __init__(self, start: Callable[[], Iterator[Any]], num_epochs: int) -> None:
        self._start = start
        self._left = -1 if num_epochs == -1 else check_int("num_epochs", num_epochs)
        self._rows: Iterator[Any] | None = None

    def __iter__(self) -> Epochs:
        return self

    def __next__(self) -> Any:
        if self._rows is None:
            if not self._left:
                raise RuntimeError("this iterator has given all of its num_epochs passes")
            self._rows, self._left = self._start(), self._left - 1
        try:
            return next(self._rows)
        except StopIteration:
            self._rows = None
            raise


class Dataset:
    """Rows of named columns, computed as they are asked for. Operations return a new dataset."""

    def __init__(
        self, columns: Names, read: Reader, count: Callable[[], int] | None, parent: Dataset | None = None
    ) -> None:
        self._columns = column_list("the columns", columns)
        self._read = read
        self._count = count
        self._passes = itertools.count()
        self._batch_size: int = parent._batch_size if parent is not None else 1
        self._repeats: int = parent._repeats if parent is not None else 1
        self._classes: dict[str, int] = parent._classes if parent is not None else {}

    def _positions(self, names: list[str]) -> list[int]:
        if missing := [name for name in names if name not in self._columns]:
            raise RuntimeError(f"there is no column {missing[0]!r}; the columns are {self._columns}")
        return [self._columns.index(name) for name in names]

    def _replacing(self, inputs: list[str], outputs: list[str]) -> tuple[list[str], Callable[[Any, Any], Any]]:
        """Outputs take their inputs' places if there are as many, and otherwise go first."""
        taken = self._positions(inputs)
        width = len(self._columns)
        if len(inputs) == len(outputs):
            order = [width + taken.index(at) if at in taken else at for at in range(width)]
        else:
            order = [*range(width, width + len(outputs)), *(at for at in range(width) if at not in taken)]

        def merge(old: Sequence[Any], new: Sequence[Any]) -> tuple[Any, ...]:
            both = (*old, *new)
            return tuple(both[at] for at in order)

        return list(merge(self._columns, outputs)), merge

    # Operations

    def map(
        self,
        operations: Any,
        input_columns: Names | None = None,
        output_columns: Names | None = None,
        num_parallel_workers: int | None = None,
        *,
        column_order: Names | None = None,
        python_multiprocessing: bool = False,
        max_rowsize: Any = None,
    ) -> Dataset:
        """Apply `operations` in turn to the input columns, by default the first, of each row."""
        check_hints(num_parallel_workers, python_multiprocessing, max_rowsize)
        steps = callables(operations)
        inputs = column_list("input_columns", input_columns or self._columns[0])
        outputs = column_list("output_columns", output_columns or inputs)
        taken = self._positions(inputs)
        columns, merge = self._replacing(inputs, outputs)

        def read(current: Pass) -> Iterator[Row]:
            for row in self._read(current):
                token = running.set(current)
                try:  # on copies, since an operation that writes in place would change the source for later passes
                    results = chained(steps, tuple(row[at].copy() for at in taken))
                finally:
                    running.reset(token)
                yield merge(row, as_row(results, outputs, "map"))

        mapped = Dataset(columns, read, self.get_dataset_size, self)
        return mapped if column_order is None else mapped.project(column_order)

    def batch(
        self,
        batch_size: int,
        drop_remainder: bool = False,
        num_parallel_workers: int | None = None,
        per_batch_map: Callable[..., Any] | None = None,
        input_columns: Names | None = None,
        output_columns: Names | None = None,
        *,
        python_multiprocessing: bool = False,
        max_rowsize: Any = None,
    ) -> Dataset:
        """Stack rows. `per_batch_map` first gets a list for each input column and a BatchInfo, and returns lists."""
        check_hints(num_parallel_workers, python_multiprocessing, max_rowsize)
        size = check_int("batch_size", batch_size)
        drop = check_bool("drop_remainder", drop_remainder)
        if per_batch_map is None and (input_columns or output_columns):
            raise ValueError("input_columns and output_columns are those of per_batch_map, which is missing")
        inputs = column_list("input_columns", input_columns or self._columns)
        outputs = column_list("output_columns", output_columns or inputs)
        taken = self._positions(inputs)
        columns, merge = self._replacing(inputs, outputs)

        def read(current: Pass) -> Iterator[Row]:
            rows = self._read(current)
            for number, group in enumerate(iter(lambda: list(itertools.islice(rows, size)), [])):
                if drop and len(group) < size:
                    return
                lists = list(zip(*group, strict=True))
                if per_batch_map is not None:
                    copies = [[value.copy() for value in lists[at]] for at in taken]
                    results = chained([per_batch_map], (*copies, BatchInfo(current.number, number)))
                    if len(results) != len(outputs):
                        raise RuntimeError(f"per_batch_map gave {len(results)} values for the columns {outputs}")
                    lists = merge(lists, results)
                yield tuple(map(stacked, columns, lists))

        batched = Dataset(columns, read, lambda: (self._size + (0 if drop else size - 1)) // size, self)
        batched._batch_size = size
        return batched

    def shuffle(self, buffer_size: int) -> Dataset:
        """Give a random row of the next `buffer_size`, in a new order for each pass."""
        size = check_int("buffer_size", buffer_size, 2)
        return self._like(lambda current: shuffled(self._read(current), size, current.random), self.get_dataset_size)

    def repeat(self, count: int | None = None) -> Dataset:
        """`count` passes as one. None or -1 has no end, and reports the size of one pass."""
        times = None if count in (None, -1) else check_int("count", count)

        def read(current: Pass) -> Iterator[Row]:
            for turn in itertools.islice(itertools.count(), times):
                rows = self._read(replace(current, number=current.number * (times or 1) + turn))
                if (first := next(rows, None)) is None:
                    return
                yield from itertools.chain([first], rows)

        repeated = self._like(read, lambda: self._size * (times or 1))
        repeated._repeats = times or -1
        return repeated

    def _like(self, read: Reader, count: Callable[[], int] | None) -> Dataset:
        return Dataset(self._columns, read, count, self)

    def take(self, count: int = -1) -> Dataset:
        if count == -1:
            return self
        most = check_int("count", count)
        endless = self._repeats == -1
        taken = self._like(
            lambda current: itertools.islice(self._read(current), most),
            None if endless or self._count is None else lambda: min(most, self._size),
        )
        taken._repeats = abs(self._repeats)
        return taken

    def skip(self, count: int) -> Dataset:
        first = check_int("count", count, 0)
        return self._like(
            lambda current: itertools.islice(self._read(current), first, None), lambda: max(self._size - first, 0)
        )

    def filter(
        self, predicate: Callable[..., Any], input_columns: Names | None = None, num_parallel_workers: int | None = None
    ) -> Dataset:
        check_hints(num_parallel_workers)
        (keeps,) = callables(predicate)
        taken = self._positions(column_list("input_columns", input_columns or self._columns))
        return self._like(lambda current: (r for r in self._read(current) if keeps(*(r[at] for at in taken))), None)

    def project(self, columns: Names) -> Dataset:
        taken = self._positions(column_list("columns", columns))

        def read(current: Pass) -> Iterator[Row]:
            return (tuple(row[at] for at in taken) for row in self._read(current))

        return Dataset(columns, read, self.get_dataset_size, self)

    def rename(self, input_columns: Names, output_columns: Names) -> Dataset:
        old, new = column_list("input_columns", input_columns), column_list("output_columns", output_columns)
        if len(old) != len(new):
            raise ValueError(f"rename needs a new name for each old one, got {old} and {new}")
        return Dataset(self._replacing(old, new)[0], self._read, self.get_dataset_size, self)

    def split(self, sizes: Sequence[float], randomize: bool = True) -> tuple[Dataset, ...]:
        """Parts of these sizes or fractions. No row is ever in two, even if this dataset shuffles."""
        total = self._size
        frozen = fresh_seed()
        if all(isinstance(size, int) for size in sizes):
            counts = [check_int("each size", size) for size in sizes]
            if sum(counts) != total:
                raise RuntimeError(f"the sizes add up to {sum(counts)}, but the dataset has {total} rows")
        else:
            if not math.isclose(sum(check_number("each fraction", size, 0, 1) for size in sizes), 1, abs_tol=1e-5):
                raise ValueError(f"the fractions must add up to 1, got {list(sizes)}")
            counts = [round(size * total) for size in sizes]
            counts[0] += total - sum(counts)
            if min(counts) < 1:
                raise RuntimeError(f"{total} rows are too few for the fractions {list(sizes)}")
        order = (
            np.random.default_rng(frozen).permutation(total) if check_bool("randomize", randomize) else np.arange(total)
        )
        return tuple(self._part(part, frozen, randomize) for part in np.split(order, np.cumsum(counts)[:-1]))

    def _part(self, positions: Any, frozen: int, randomize: bool) -> Dataset:
        wanted = set(positions.tolist())

        def read(current: Pass) -> Iterator[Row]:  # always in the same order, or the parts would trade rows
            rows = itertools.islice(
                self._read(replace(seeded_pass(frozen, 0), augmentation=current.augmentation)), max(wanted) + 1
            )
            own = (row for at, row in enumerate(rows) if at in wanted)
            return shuffled(own, min(len(wanted), 10_000), current.random) if randomize else own

        return self._like(read, lambda: len(wanted))

    def _with(self, others: Any) -> list[Dataset]:
        parts = [self, *(others if isinstance(others, list | tuple) else [others])]
        if wrong := [part for part in parts if not isinstance(part, Dataset)]:
            raise TypeError(f"only datasets can be joined, got {type(wrong[0]).__name__}")
        return parts

    def zip(self, datasets: Dataset | Sequence[Dataset]) -> Dataset:
        """All columns side by side, as long as the shortest."""
        parts = self._with(datasets)
        return Dataset(
            [name for part in parts for name in part._columns],
            lambda current: (sum(rows, ()) for rows in zip(*(part._read(current) for part in parts), strict=False)),
            lambda: min(part._size for part in parts),
            self,
        )

    def concat(self, datasets: Dataset | Sequence[Dataset]) -> Dataset:
        parts = self._with(datasets)
        if wrong := [part for part in parts if part._columns != self._columns]:
            raise RuntimeError(f"concat needs the same columns, got {self._columns} and {wrong[0]._columns}")
        return self._like(
            lambda current: (row for part in parts for row in part._read(current)),
            lambda: sum(part._size for part in parts),
        )

    __add__ = concat

    def apply(self, apply_func: Callable[[Dataset], Dataset]) -> Dataset:
        if not isinstance(result := apply_func(self), Dataset):
            raise TypeError(f"apply_func must return a dataset, got {type(result).__name__}")
        return result

    def set_dynamic_columns(self, columns: dict[str, Sequence[int | None]]) -> None:
        """Declare shapes, with None for a size that varies, and hold each row to them. This is from MindSpore 1.x.

        Compiled code needs no such notice, as it leaves a size open once that has changed.
        """
        if not isinstance(columns, dict):
            raise TypeError(f"columns must be a dict of shapes, got {type(columns).__name__}")
        declared = dict(zip(self._positions(list(columns)), map(list, columns.values()), strict=True))
        read = self._read

        def checked(row: Row) -> Row:
            for at, shape in declared.items():
                pairs = zip(shape, row[at].shape, strict=False)
                if len(shape) != row[at].ndim or any(wanted not in (None, size) for wanted, size in pairs):
                    raise RuntimeError(f"column {self._columns[at]!r} is declared as {shape}, got {row[at].shape}")
            return row

        self._read = lambda current: map(checked, read(current))

    # Reading

    def _next_pass(self) -> Iterator[Row]:
        return self._read(replace(seeded_pass(fresh_seed(), 0), number=next(self._passes)))

    def create_tuple_iterator(
        self, columns: Names | None = None, num_epochs: int = -1, output_numpy: bool = False, do_copy: bool = False
    ) -> Epochs:
        """Each row as a list. The values are copies, whatever `do_copy` says."""
        check_bool("output_numpy", output_numpy), check_bool("do_copy", do_copy)
        taken = self._positions(column_list("columns", columns or self._columns))
        return Epochs(
            lambda: (as_outputs(tuple(row[at] for at in taken), output_numpy) for row in self._next_pass()), num_epochs
        )

    def create_dict_iterator(self, num_epochs: int = -1, output_numpy: bool = False, do_copy: bool = False) -> Epochs:
        rows = self.create_tuple_iterator(None, -1, output_numpy, do_copy)
        return Epochs(lambda: (dict(zip(self._columns, row, strict=True)) for row in rows), num_epochs)

    def reset(self) -> None:
        """Each iterator has its own place in the data, so a new one starts at the first row without this."""

    def __iter__(self) -> Epochs:
        return self.create_tuple_iterator(num_epochs=1)

    # Questions. They use a pass of their own, so that asking does not change the order of later ones.

    @cached_property
    def _size(self) -> int:
        if self._count:
            return self._count()
        if self._repeats == -1:
            raise RuntimeError("a filter after an endless repeat has no size; filter first")
        return sum(1 for _ in self._read(seeded_pass(0, 0)))

    def get_dataset_size(self) -> int:
        """The rows of one pass, which after `batch` are batches."""
        return self._size

    __len__ = get_dataset_size

    def output_shapes(self) -> list[list[int]]:
        return [list(value.shape) for value in next(self._read(seeded_pass(0, 0)), ())]

    def output_types(self) -> list[np.dtype[Any]]:
        return [value.dtype for value in next(self._read(seeded_pass(0, 0)), ())]

    def get_col_names(self) -> list[str]:
        return list(self._columns)

    def get_batch_size(self) -> int:
        return self._batch_size

    def get_repeat_count(self) -> int:
        return self._repeats

    def get_class_indexing(self) -> dict[str, int]:
        return dict(self._classes)

    def num_classes(self) -> int | None:
        return len(self._classes) or None


def zipped(datasets: Sequence[Dataset]) -> Dataset:
    """The columns of all `datasets` side by side."""
    if len(datasets) < 2 or not isinstance(datasets[0], Dataset):
        raise ValueError("zip needs two or more datasets")
    return datasets[0].zip(datasets[1:])
