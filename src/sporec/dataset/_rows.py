"""Rows, which are tuples of arrays, and what a pipeline does to a stream of them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sporec._core.tensors.tensor import Tensor

Array: TypeAlias = NDArray[Any]
Row: TypeAlias = tuple[Array, ...]


def as_array(value: Any) -> Array:
    array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.asarray(value)
    if array.dtype.kind == "O":
        raise RuntimeError(f"a column holds arrays, numbers or strings, got {type(value).__name__}")
    return array


def as_row(values: Any, columns: Sequence[str], origin: str) -> Row:
    is_row = isinstance(values, tuple) or (isinstance(values, list) and len(columns) > 1)
    row = tuple(map(as_array, values if is_row else (values,)))
    if len(row) != len(columns):
        raise RuntimeError(f"{origin} gave {len(row)} values for the columns {list(columns)}")
    return row


def as_outputs(row: Row, output_numpy: bool) -> list[Any]:
    """Copies, so that writing to a result cannot change the source. Tensors hold no strings."""
    return [np.array(x) if output_numpy or x.dtype.kind in "SU" else Tensor(x) for x in row]


def callables(operations: Any) -> list[Callable[..., Any]]:
    listed = list(operations) if isinstance(operations, list | tuple) else [operations]
    if not listed:
        raise ValueError("the list of operations is empty")
    if wrong := [operation for operation in listed if not callable(operation)]:
        raise TypeError(f"each operation must be callable, got {type(wrong[0]).__name__}")
    return listed


def chained(operations: Iterable[Callable[..., Any]], values: tuple[Any, ...]) -> tuple[Any, ...]:
    for operation in operations:
        result = operation(*values)
        values = result if isinstance(result, tuple) else (result,)
    return values


def shuffled(rows: Iterator[Row], buffer_size: int, random: np.random.Generator) -> Iterator[Row]:
    buffer = list(itertools.islice(rows, buffer_size))
    for row in rows:
        at = random.integers(buffer_size)
        yield buffer[at]
        buffer[at] = row
    yield from (buffer[at] for at in random.permutation(len(buffer)))


def stacked(name: str, values: Sequence[Any]) -> Array:
    arrays = [as_array(value) for value in values]
    if len(shapes := {array.shape for array in arrays}) > 1:
        raise RuntimeError(f"the rows of a batch need one shape, but the column {name!r} has {sorted(shapes)}")
    return np.array(arrays)
