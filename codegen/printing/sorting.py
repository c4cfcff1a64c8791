"""The source that sorts one row, for every device: a merge sort that keeps only the head of each run."""

from __future__ import annotations

from sporec.codegen.printing.writer import dtype_name
from sporec.codegen.schedule.loops import Buffer, Sort
from sporec.typeinfer.sizes import Dim

PARAMETERS = ["y_at", "x_at", "keys_at", "places_at", "rows", "length", "count"]

_ROW = """\
y, x, keys, places = buffer(y_at, int64), buffer(x_at, {0}), buffer(keys_at, {0}), buffer(places_at, int64)
source, spare, width = 2 * row * length, (2 * row + 1) * length, as_index(int64(1))
for i in range(length):
    store(keys, source + i, load(x, row * length + i, 1), 1)
    store(places, source + i, int64(i), 1)
while width < length:
    for start in range(0, length, 2 * width):
        middle = minimum(start + width, length)
        i, j = source + start, source + middle
        i_end = i + minimum(middle - start, count)
        j_end = j + minimum(minimum(length - middle, width), count)
        for k in range(minimum(i_end - i + j_end - j, count)):
            # Arithmetic chooses the side, as a branch could not be predicted.
            {1} = load(keys, minimum(i, i_end - 1), 1), load(keys, minimum(j, j_end - 1), 1)
            overtakes = as_index(int64((b < a) | ((a != a) & (b == b))))
            right = (j < j_end) * maximum(overtakes, (i == i_end) * 1)
            at = i + (j - i) * right
            store(keys, spare + start + k, load(keys, at, 1), 1)
            store(places, spare + start + k, load(places, at, 1), 1)
            i, j = i + 1 - right, j + right
    source, spare, width = spare, source, 2 * width
for i in range(count):
    store(y, row * count + i, load(places, source + i, 1), 1)"""


def row_lines(step: Sort) -> list[str]:
    """They read `row` and `PARAMETERS`."""
    return _ROW.format(dtype_name(step.source.dtype), "b, a" if step.descending else "a, b").splitlines()


def arguments(step: Sort) -> list[tuple[Buffer | None, Dim]]:
    return [*((buffer, 0) for buffer in (step.target, step.source, *step.spare)), *((None, n) for n in step.shape)]
