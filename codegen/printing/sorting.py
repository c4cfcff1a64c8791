"""The source with which one thread of a GPU sorts a row, and the arguments of every sort.

It is a merge sort that keeps only the head of each run; or for the first few of many, insertion into a short list.
"""

from __future__ import annotations

from sporec.codegen.printing.writer import dtype_name
from sporec.codegen.schedule.loops import Buffer, Sort
from sporec.typeinfer.sizes import Dim, likely

PARAMETERS = ["y_at", "x_at", "keys_at", "places_at", "rows", "length", "count"]

MOST_INSERTED = 32  # a row in the worst order moves so many for each of its elements
LEAST_LENGTH_PER_INSERTED = 8

_MERGING = """\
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
            {0} = load(keys, minimum(i, i_end - 1), 1), load(keys, minimum(j, j_end - 1), 1)
            overtakes = as_index(int64((b < a) | ((a != a) & (b == b))))
            right = (j < j_end) * maximum(overtakes, (i == i_end) * 1)
            at = i + (j - i) * right
            store(keys, spare + start + k, load(keys, at, 1), 1)
            store(places, spare + start + k, load(places, at, 1), 1)
            i, j = i + 1 - right, j + right
    source, spare, width = spare, source, 2 * width"""

# The list has one place more than `count`, for what drops out of it.
_INSERTING = """\
source = 2 * row * length
for i in range(length):
    new, at = load(x, row * length + i, 1), source + minimum(i, count)
    while at > source:
        old = load(keys, at - 1, 1)
        {0} = old, new
        if as_index(int64((b < a) | ((a != a) & (b == b)))) == 0:
            break
        store(keys, at, old, 1)
        store(places, at, load(places, at - 1, 1), 1)
        at -= 1
    store(keys, at, new, 1)
    store(places, at, int64(i), 1)"""

_ROW = """\
y, x, keys, places = buffer(y_at, int64), buffer(x_at, {0}), buffer(keys_at, {0}), buffer(places_at, int64)
{1}
for i in range(count):
    store(y, row * count + i, load(places, source + i, 1), 1)"""


def row_lines(step: Sort) -> list[str]:
    """They read `row` and `PARAMETERS`."""
    _, length, count = step.shape
    is_few = isinstance(count, int) and count <= min(MOST_INSERTED, likely(length) // LEAST_LENGTH_PER_INSERTED)
    ordering = (_INSERTING if is_few else _MERGING).format("b, a" if step.descending else "a, b")
    return _ROW.format(dtype_name(step.source.dtype), ordering).splitlines()


def arguments(step: Sort) -> list[tuple[Buffer | None, Dim]]:
    return [*((buffer, 0) for buffer in (step.target, step.source, *step.spare)), *((None, n) for n in step.shape)]
