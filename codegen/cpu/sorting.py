"""The CPU's stable sort of rows, whose time grows linearly with their length.

Values become integer keys. If only the first few are wanted, a bound leaves out most of the others. A few keys are then
ranked by counting, and many by a radix sort. A kernel holds only the steps that its sizes can need.
"""

from __future__ import annotations

from textwrap import indent

from sporec.codegen.printing.sorting import PARAMETERS
from sporec.codegen.printing.writer import dtype_name
from sporec.codegen.schedule.loops import Sort
from sporec.codegen.schedule.lowering import SORT_MARGIN
from sporec.typeinfer.sizes import Dim, likely

TASK = 1 << 12  # elements
MOST_RANKED = 128  # ranking compares all pairs
LEAST_SIFTED = 64  # a shorter row is ranked sooner than a bound is found
WIDEST_DIGIT, NARROW_DIGIT = 11, 8  # bits; the first has counters that still fit in the nearest cache
LEAST_FOR_WIDE_DIGITS = 1 << 11  # keys
TOGETHER = 4  # keys in one round of a pass
SCRATCH_BYTES = 8 << WIDEST_DIGIT

# Keys and their places lie from `source` on, and a pass moves them to `spare`. The margin's keys sort last.
_KEYS = """\
source, spare, n = 2 * task * room, (2 * task + 1) * room, length
for j in range(0, length - {lanes} + 1, {lanes}):
    store(keys, source + j, {flip}sort_key(load(x, row * length + j, {lanes})), {lanes})
j = length & -{lanes}
last = {flip}sort_key(load(x, row * length + j, {lanes}, length - j))
store(keys, source + j, select(lanes_below(length - j, {lanes}), last, {key}({largest})), {lanes})"""

_PLACES = """\
for j in range(0, length, {lanes}):
    store(places, source + j, lane_indices(j, {lanes}), {lanes})"""

# If `count` groups have a key within a bound, so many keys are. With twice as many groups, few more keys are.
_SIFTING = """\
groups = (2 * count + 2 * {lanes} - 1) & -{lanes}
lows, highs = fill({key}({largest}), {lanes}), fill({key}(-{largest}), {lanes})
for group in range(0, groups, {lanes}):
    least = fill({key}({largest}), {lanes})
    for j in range(group, length, groups):
        least = minimum(least, load(keys, source + j, {lanes}))
    store(keys, spare + group, least, {lanes})
    lows, highs = minimum(lows, least), maximum(highs, least)
low, bound = as_index(fold_min(lows)), as_index(fold_max(highs))
while low < bound:
    middle, tally = (low >> 1) + (bound >> 1) + (low & bound & 1), fill({key}(0), {lanes})
    for group in range(0, groups, {lanes}):
        tally = tally + {key}(load(keys, spare + group, {lanes}) <= {key}(middle))
    excess = as_index(fold_sum(tally)) - count
    if excess < 0:
        low = middle + 1
    else:
        bound = middle
        if 8 * excess <= count:
            break
n = 0
for j in range(0, length, {lanes}):
    if any_lane(load(keys, source + j, {lanes}) <= {key}(bound)):
        for i in range(j, j + {lanes}):
            own = load(keys, source + i, 1)
            store(keys, source + n, own, 1)
            store(places, source + n, int64(i), 1)
            n += as_index(own <= {key}(bound))"""

_RANKING = """\
for j in range(0, n, {lanes}):
    mine, turns = load(keys, source + j, {lanes}), {key}(lane_indices(j, {lanes}))
    ranks = fill({key}(0), {lanes})
    for i in range(n):
        other = load(keys, source + i, 1)
        ranks = ranks + {key}((other < mine) | ((other == mine) & ({key}(i) < turns)))
    store(keys, spare + j, ranks, {lanes})
for i in range(n):
    store(places, spare + as_index(load(keys, spare + i, 1)), load(places, source + i, 1), 1)
source, spare = spare, source"""

# The digits cover only the bits from `shift` to `top`, in which the keys differ once the least is subtracted.
_BITS = """\
first = fill(load(keys, source, 1), {lanes})
lows, highs, changes = first, first, first ^ first
for j in range(0, n, {lanes}):
    some = load(keys, source + minimum(j, n - {lanes}), {lanes})
    lows, highs, changes = minimum(lows, some), maximum(highs, some), changes | (some ^ first)
low, shift, top = as_index(fold_min(lows)), 0, 0
while top < 64 and (as_index(fold_max(highs)) - low) >> top != 0:
    top += 1
while shift < top and not any_lane(changes & {key}(1 << shift) != {key}(0)):
    shift += 1
widest = {widest} if n >= {many} else {narrow}
for i in range(n, (n + {together} - 1) & -{together}):
    store(keys, source + i, fold_max(highs), 1)
n = (n + {together} - 1) & -{together}"""

# A line with `@` stands for one for each of a few keys. A load may have to wait for the address of any earlier store,
# so their loads go first.
_PASSES = """\
passes = (top - shift + widest - 1) // widest
width = (top - shift + passes - 1) // maximum(passes, 1)
mask = (1 << width) - 1
for _ in range(passes):
    for digit in range(0, mask + 1, {lanes}):
        store(counts, digit, {place}(0), {lanes})
    for i in range(source, source + n, {together}):
        digit@ = (as_index(load(keys, i + @, 1)) - low) >> shift & mask
        store(counts, digit@, load(counts, digit@, 1) + {place}(1), 1)
    start = {place}(0)
    for digit in range(mask + 1):
        size = load(counts, digit, 1)
        store(counts, digit, start, 1)
        start = start + size
    for i in range(source, source + n, {together}):
        key@, place@ = load(keys, i + @, 1), load(places, i + @, 1)
        digit@ = (as_index(key@) - low) >> shift & mask
        slot@ = as_index(load(counts, digit@, 1)); store(counts, digit@, {place}(slot@ + 1), 1)
        store(keys, spare + slot@, key@, 1)
        store(places, spare + slot@, place@, 1)
    source, spare, shift = spare, source, shift + width"""

# The leading bits of long keys mostly tell them apart, and insertion does the rest. If not, all digits are sorted.
_LEADING_BITS = """\
lowest, telling = shift, {slack}
while n >> (telling - {slack}) > 0:
    telling += 1
shift = maximum(top - (telling + widest - 1) // widest * widest, lowest)
while True:
    moves_left = n if shift > lowest else 0
{passes}
    if moves_left == 0:
        break
    for i in range(source + 1, source + n):
        if any_lane(load(keys, i - 1, 1) <= load(keys, i, 1)):
            continue
        own, place, at = load(keys, i, 1), load(places, i, 1), i
        while at > source and any_lane(own < load(keys, at - 1, 1)):
            store(keys, at, load(keys, at - 1, 1), 1)
            store(places, at, load(places, at - 1, 1), 1)
            at -= 1
        store(keys, at, own, 1)
        store(places, at, place, 1)
        moves_left -= i - at
        if moves_left < 0:
            break
    if moves_left >= 0:
        break
    shift = lowest"""
_SPARE_BITS = 5  # beyond those that number the keys, so that few keys share theirs
_EXPONENT_BITS = 12  # of a float64, with its sign; they tell few keys apart

_KERNEL = """\
y, x, keys = buffer(y_at, int64), buffer(x_at, {dtype}), buffer(keys_at, {key})
places, counts, room = buffer(places_at, {place}), buffer(scratch, {place}), length + {margin}
for row in range(task * each, minimum((task + 1) * each, rows)):
{row}
    for i in range(count):
        store(y, row * count + i, load(places, source + i, 1), 1)"""


def _nested(lines: str) -> str:
    return indent(lines, "    ")


def _unrolled(lines: str) -> str:
    copies = (dict.fromkeys(line.replace("@", str(at)) for at in range(TOGETHER)) for line in lines.splitlines())
    return "\n".join(line for each in copies for line in each)


def _either(condition: str, answer: bool | None, if_so: str, if_not: str) -> str:
    """`answer` is the condition's value, if that is known now."""
    if answer is None:
        return f"if {condition}:\n{_nested(if_so)}\nelse:\n{_nested(if_not)}"
    return if_so if answer else if_not


def _row(length: Dim, count: Dim, has_long_keys: bool) -> str:
    passes = _unrolled(_PASSES)
    radix = _BITS + "\n" + (_LEADING_BITS.replace("{passes}", _nested(passes)) if has_long_keys else passes)
    sifts = False if count == length else None
    is_few = None
    if isinstance(length, int) and isinstance(count, int):
        sifts = length >= max(LEAST_SIFTED, 4 * count) and count > 0
    if isinstance(length, int) and (sifts is False or length + SORT_MARGIN <= MOST_RANKED):
        is_few = length <= MOST_RANKED
    choosing = _either(f"length >= maximum({LEAST_SIFTED}, 4 * count) and count > 0", sifts, _SIFTING, _PLACES)
    return "\n".join([_KEYS, choosing, _either(f"n <= {MOST_RANKED}", is_few, _RANKING, radix)])


def rows_per_task(step: Sort) -> int:
    return TASK // (likely(step.shape[1]) + SORT_MARGIN) + 1


def kernel_lines(step: Sort) -> list[str]:
    """Its arguments are `PARAMETERS`, and then the rows of a task."""
    (_, length, count), dtype = step.shape, step.source.dtype
    key_bits = 64 if dtype.itemsize == 8 else 32
    text = _KERNEL.replace("{row}", _nested(_row(length, count, key_bits == 64))).format(
        dtype=dtype_name(dtype),
        key=f"int{key_bits}",
        largest=(1 << (key_bits - 1)) - 1,
        place="int32" if isinstance(length, int) and length < 1 << 30 else "int64",
        flip="~" if step.descending else "",
        lanes=SORT_MARGIN // 2 if key_bits == 64 or likely(length) < SORT_MARGIN else SORT_MARGIN,
        margin=SORT_MARGIN,
        widest=WIDEST_DIGIT,
        narrow=NARROW_DIGIT,
        together=TOGETHER,
        many=LEAST_FOR_WIDE_DIGITS,
        slack=_SPARE_BITS + (_EXPONENT_BITS if dtype.is_float else 0),
    )
    return [*(f"{name} = args[{at}]" for at, name in enumerate([*PARAMETERS, "each"])), *text.splitlines()]
